// The small inputs on which `bni plugins check` tries a plugin.
#pragma once

#include <bni/boundary.hpp>

#include "plugins/plugin_info.hpp"

namespace bni {

enum class Trial { usual, tiny, constant, gaps };

/// Inputs that the plugin may get, the richest first, since it may take only some designs.
[[nodiscard]] std::vector<boundary::OwnedInputs> trial_inputs(const PluginInfo& plugin,
                                                              Trial trial);

}  // namespace bni
