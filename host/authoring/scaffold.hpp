// Starts a plugin from one of the examples.
#pragma once

#include "plugins/catalogue.hpp"
#include "support/errors.hpp"

namespace bni {

/// Writes CMakeLists.txt and the source into a new or empty folder, and returns the plugin's id,
/// which is the folder's name. `language` is "c" or "cpp". Throws InputError.
std::string write_new_plugin(const Path& folder, const std::string& kind,
                             const std::string& language, const Catalogue& catalogue);

}  // namespace bni
