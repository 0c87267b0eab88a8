// Loads plugin libraries into this process. They are never unloaded.
#pragma once

#include "plugins/plugin_info.hpp"

namespace bni {

/// The library's plugins, checked. Throws std::runtime_error, without naming the library.
[[nodiscard]] std::vector<PluginInfo> describe_library(const std::string& library);

/// The descriptor of a plugin that describe_library() has reported.
[[nodiscard]] bni_plugin load_plugin(const PluginInfo& plugin);

}  // namespace bni
