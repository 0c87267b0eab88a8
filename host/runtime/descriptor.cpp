#include "runtime/descriptor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plugins/configure.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

constexpr const char* default_fitter = "rule-search";

std::string text_or_empty(const char* text) { return text == nullptr ? "" : text; }

ParameterInfo read_parameter(const bni_parameter& source) {
    ParameterInfo parameter{text_or_empty(source.name),
                            text_or_empty(source.help),
                            source.type,
                            text_or_empty(source.default_text),
                            source.minimum,
                            source.maximum,
                            split_words(text_or_empty(source.choices))};
    try {
        if (!is_plain_name(parameter.name, "")) throw InputError("use letters, digits and '_'");
        if (source.type > BNI_PARAMETER_PLUGIN) throw InputError("its type is unknown");
        if (source.type == BNI_PARAMETER_PLUGIN && parameter.choices.size() != 1) {
            throw InputError("its choices must name one kind of plugin");
        }
        if (source.type == BNI_PARAMETER_BOOLEAN) {
            parameter.minimum = 0;
            parameter.maximum = 1;
        }
        if (source.type <= BNI_PARAMETER_BOOLEAN) {
            parameter.default_value = fmt::format("{}", source.default_number);
        }
        parameter.default_value = parse_argument(parameter, parameter.default_value).text;
    } catch (const InputError& error) {
        throw std::runtime_error(
            fmt::format("it declares a faulty parameter '{}': {}", parameter.name, error.what()));
    }
    return parameter;
}

void add_host_parameters(PluginInfo& info) {
    if (!info.presets.empty()) {
        std::vector<std::string> names{std::string(no_choice)};
        for (const PresetInfo& preset : info.presets) names.push_back(preset.name);
        info.parameters.push_back({std::string(preset_parameter), "A named set of settings",
                                   BNI_PARAMETER_CHOICE, names[0], 0, 0, names});
    }
    if (info.needs_fitter()) {
        info.parameters.push_back({std::string(fitter_parameter),
                                   "The method that fits rules on these edges, or none",
                                   BNI_PARAMETER_PLUGIN,
                                   default_fitter,
                                   0,
                                   0,
                                   {BNI_KIND_INFERENCE}});
    }
}

}  // namespace

bool is_plain_name(std::string_view name, std::string_view also) {
    const auto allowed = [&](char letter) {
        return std::isalnum(letter & 0xFF) != 0 || letter == '_' ||
               also.find(letter) != std::string_view::npos;
    };
    return !name.empty() && also.find(name[0]) == std::string_view::npos &&
           std::all_of(name.begin(), name.end(), allowed);
}

PluginInfo read_descriptor(const bni_plugin& plugin) {
    if (plugin.abi >> 16U != BNI_ABI_MAJOR || plugin.abi > BNI_ABI) {
        throw std::runtime_error(fmt::format("it needs ABI version {}, and this bni has {}",
                                             installation::abi_text(plugin.abi),
                                             installation::abi_text(BNI_ABI)));
    }
    PluginInfo info{text_or_empty(plugin.id),
                    text_or_empty(plugin.version),
                    text_or_empty(plugin.kind),
                    text_or_empty(plugin.summary),
                    text_or_empty(plugin.citation),
                    plugin.needs,
                    plugin.uses,
                    plugin.yields};
    if (!is_plain_name(info.id, "-") || !is_plain_name(info.kind, "-")) {
        throw std::runtime_error(
            fmt::format("its id '{}' and kind '{}' must be of letters, digits, '-' and '_'",
                        info.id, info.kind));
    }
    for (const bni_parameter& parameter : std::span(plugin.parameters, plugin.parameter_count)) {
        info.parameters.push_back(read_parameter(parameter));
    }
    for (const bni_preset& preset : std::span(plugin.presets, plugin.preset_count)) {
        info.presets.push_back({text_or_empty(preset.name), text_or_empty(preset.help),
                                text_or_empty(preset.settings)});
    }
    add_host_parameters(info);
    for (auto parameter = info.parameters.begin(); parameter != info.parameters.end();
         ++parameter) {
        const auto same = [&](const ParameterInfo& other) { return other.name == parameter->name; };
        if (std::any_of(info.parameters.begin(), parameter, same)) {
            throw std::runtime_error(
                fmt::format("the parameter name '{}' is taken", parameter->name));
        }
    }
    return info;
}

}  // namespace bni
