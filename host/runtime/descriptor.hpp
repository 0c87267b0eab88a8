// Reads a plugin's static descriptor.
#pragma once

#include "plugins/plugin_info.hpp"

namespace bni {

/// Checks it and adds the host's own parameters. Throws std::runtime_error.
[[nodiscard]] PluginInfo read_descriptor(const bni_plugin& plugin);

/// Whether a name is non-empty, and of letters, digits, '_' and `also`. Such names are safe as
/// keys, columns and file names.
[[nodiscard]] bool is_plain_name(std::string_view name, std::string_view also);

}  // namespace bni
