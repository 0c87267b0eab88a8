// Matches what plugins need against what there is.
#pragma once

#include <bni/result.hpp>

#include "plugins/plugin_info.hpp"

namespace bni {

/// The BNI_NEEDS_* flags that the inputs satisfy.
[[nodiscard]] std::uint32_t offered_by(const Inputs& inputs);

/// What the plugin needs beyond `offered`, in words for a message; empty if nothing.
[[nodiscard]] std::string unmet_needs(const PluginInfo& plugin, std::uint32_t offered);

/// Short names of BNI_NEEDS_* and of BNI_YIELDS_* flags.
[[nodiscard]] std::vector<std::string> need_names(std::uint32_t needs);
[[nodiscard]] std::vector<std::string> yield_names(std::uint32_t yields);

}  // namespace bni
