// Tests that a library keeps the promises of plugin.h.
#pragma once

#include <span>

#include "plugins/configure.hpp"
#include "support/errors.hpp"

namespace bni {

struct Finding {
    std::string subject;  ///< a plugin's id, or the library
    std::string check;
    bool passed = true;
    std::string detail;  ///< what went wrong, or a remark
    std::string advice;  ///< for a failure
};

/// `installed` fills the plugins' slots. `settings` apply to every run.
[[nodiscard]] std::vector<Finding> check_library(const Path& library, Catalogue installed,
                                                 std::span<const Setting> settings);

}  // namespace bni
