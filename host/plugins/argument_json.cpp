#include "plugins/argument_json.hpp"

#include <nlohmann/json.hpp>

namespace bni {

Json argument_json(const Argument& argument) {
    switch (argument.type) {
        case BNI_PARAMETER_INTEGER: return static_cast<std::int64_t>(argument.number);
        case BNI_PARAMETER_BOOLEAN: return argument.number != 0;
        // JSON has no infinity.
        case BNI_PARAMETER_REAL:
            return std::isfinite(argument.number) ? Json(argument.number) : Json(argument.text);
        default: return argument.text;
    }
}

std::vector<Argument> external_arguments(const Configured& configured) {
    Json parameters = Json::object();
    for (const Argument& argument : configured.arguments) {
        if (argument.type != BNI_PARAMETER_PLUGIN)
            parameters[argument.name] = argument_json(argument);
    }
    return {{"command", BNI_PARAMETER_TEXT, configured.plugin.command},
            {"parameters", BNI_PARAMETER_TEXT, json_text(parameters, -1)}};
}

}  // namespace bni
