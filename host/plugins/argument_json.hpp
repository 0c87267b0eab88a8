// A parameter's value in JSON.
#pragma once

#include "plugins/plugin_info.hpp"
#include "support/json.hpp"

namespace bni {

/// A number, a boolean or text, by the parameter's type.
[[nodiscard]] Json argument_json(const Argument& argument);

/// What the external plugin is told in place of a manifest's own arguments.
[[nodiscard]] std::vector<Argument> external_arguments(const Configured& configured);

}  // namespace bni
