// The plugins that were found, and the libraries that could not be used.
#pragma once

#include "plugins/plugin_info.hpp"

namespace bni {

struct Catalogue {
    std::vector<PluginInfo> plugins;  ///< by kind and id
    std::vector<std::string> faults;  ///< each names its library

    /// Throws InputError if the id is unknown, taken twice, or of another kind than a given one.
    [[nodiscard]] const PluginInfo& find(std::string_view id, std::string_view kind = {}) const;
};

}  // namespace bni
