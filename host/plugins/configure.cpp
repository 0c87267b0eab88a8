#include "plugins/configure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

constexpr std::size_t deepest_slot = 4;

std::optional<double> parse_setting_number(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return number;
}

std::optional<double> parse_truth(const std::string& word) {
    if (word == "true" || word == "yes" || word == "on" || word == "1") return 1;
    if (word == "false" || word == "no" || word == "off" || word == "0") return 0;
    return std::nullopt;
}

std::string range_text(double minimum, double maximum) {
    if (std::isinf(minimum))
        return std::isinf(maximum) ? "" : fmt::format(" of at most {}", maximum);
    return std::isinf(maximum) ? fmt::format(" of at least {}", minimum)
                               : fmt::format(" from {} to {}", minimum, maximum);
}

const std::string* last_value(std::span<const Setting> settings, std::string_view key) {
    const auto found = std::find_if(settings.rbegin(), settings.rend(),
                                    [&](const Setting& setting) { return setting.key == key; });
    return found == settings.rend() ? nullptr : &found->value;
}

std::vector<Setting> settings_below(std::span<const Setting> settings, const std::string& slot) {
    std::vector<Setting> below;
    for (const Setting& setting : settings) {
        if (setting.key.starts_with(slot + ".")) {
            below.push_back({setting.key.substr(slot.size() + 1), setting.value});
        }
    }
    return below;
}

void reject_unknown_keys(const PluginInfo& plugin, std::span<const Setting> settings) {
    std::vector<std::string> names;
    for (const ParameterInfo& parameter : plugin.parameters) names.push_back(parameter.name);
    for (const Setting& setting : settings) {
        const auto matches = [&](const ParameterInfo& parameter) {
            return setting.key == parameter.name || (parameter.type == BNI_PARAMETER_PLUGIN &&
                                                     setting.key.starts_with(parameter.name + "."));
        };
        if (std::none_of(plugin.parameters.begin(), plugin.parameters.end(), matches)) {
            throw InputError(fmt::format("'{}' has no parameter '{}'. {}", plugin.id, setting.key,
                                         suggestion(setting.key, names)));
        }
    }
}

/// Puts the chosen preset's settings before the others, which so override them.
std::vector<Setting> with_preset(const PluginInfo& plugin, std::vector<Setting> settings) {
    const std::string* chosen = last_value(settings, preset_parameter);
    const std::string name = chosen == nullptr ? "" : lower_case(trim(*chosen));
    for (const PresetInfo& preset : plugin.presets) {
        if (lower_case(preset.name) != name) continue;
        const std::vector<Setting> first = parse_settings(split_words(preset.settings));
        settings.insert(settings.begin(), first.begin(), first.end());
    }
    return settings;
}

void require_fitter(const PluginInfo& fitter) {
    if (!fitter.gives(BNI_YIELDS_RULES) || !fitter.honours(BNI_NEEDS_STRUCTURE)) {
        throw InputError(fmt::format("'{}' cannot fit rules on a given structure", fitter.id));
    }
}

Configured configure_at(std::size_t depth, const Catalogue& catalogue, std::string_view kind,
                        std::string_view choice, std::span<const Setting> given) {
    const std::vector<std::string> words = split_words(choice);
    Configured configured{catalogue.find(words.empty() ? "" : words[0], kind)};
    const PluginInfo& plugin = configured.plugin;
    if (depth > deepest_slot) {
        throw InputError(fmt::format("plugins invoke each other more than {} deep, down to '{}'",
                                     deepest_slot, plugin.id));
    }
    std::vector<Setting> settings = parse_settings(std::span(words).subspan(1));
    settings.insert(settings.end(), given.begin(), given.end());
    settings = with_preset(plugin, std::move(settings));
    reject_unknown_keys(plugin, settings);

    for (const ParameterInfo& parameter : plugin.parameters) {
        const std::string* set = last_value(settings, parameter.name);
        std::string value = set == nullptr ? parameter.default_value : *set;
        const bool is_fitter = plugin.needs_fitter() && parameter.name == fitter_parameter;
        // Only a pipeline runs the fitter; a plugin that invokes a ranking wants the ranking.
        if (is_fitter && depth > 0) continue;
        try {
            if (parameter.type == BNI_PARAMETER_PLUGIN && !(is_fitter && value == no_choice)) {
                // Naming the default plugin keeps the settings that the default gives it.
                if (parameter.default_value.starts_with(value + " "))
                    value = parameter.default_value;
                Configured child = configure_at(depth + 1, catalogue, parameter.choices[0], value,
                                                settings_below(settings, parameter.name));
                if (is_fitter) require_fitter(child.plugin);
                child.slot_name = parameter.name;
                value = child.plugin.id;
                configured.slots.push_back(std::move(child));
            }
            configured.arguments.push_back(parse_argument(parameter, value));
        } catch (const InputError& error) {
            throw InputError(
                fmt::format("parameter '{}' of '{}': {}", parameter.name, plugin.id, error.what()));
        }
    }
    return configured;
}

}  // namespace

std::vector<Setting> parse_settings(std::span<const std::string> texts) {
    std::vector<Setting> settings;
    for (const std::string& text : texts) {
        const std::size_t equals = text.find('=');
        if (equals == std::string::npos) {
            throw InputError(fmt::format("the setting '{}' is not of the form KEY=VALUE", text));
        }
        settings.push_back({std::string(trim(text.substr(0, equals))), text.substr(equals + 1)});
    }
    return settings;
}

std::string allowed_values(const ParameterInfo& parameter) {
    const std::string range = range_text(parameter.minimum, parameter.maximum);
    switch (parameter.type) {
        case BNI_PARAMETER_INTEGER: return "a whole number" + range;
        case BNI_PARAMETER_REAL: return "a number" + range;
        case BNI_PARAMETER_BOOLEAN: return "true or false";
        case BNI_PARAMETER_CHOICE: return "one of " + join(parameter.choices, ", ");
        case BNI_PARAMETER_PLUGIN: return "a plugin of the kind " + parameter.choices[0];
        default: return "text";
    }
}

Argument parse_argument(const ParameterInfo& parameter, std::string_view value) {
    Argument argument{parameter.name, parameter.type, std::string(value)};
    if (parameter.type == BNI_PARAMETER_TEXT || parameter.type == BNI_PARAMETER_PLUGIN)
        return argument;
    const std::string word = lower_case(trim(value));
    if (parameter.type == BNI_PARAMETER_CHOICE) {
        for (const std::string& choice : parameter.choices) {
            if (lower_case(choice) == word) return {parameter.name, parameter.type, choice};
        }
        throw InputError(
            fmt::format("'{}' is not a choice. {}", value, suggestion(value, parameter.choices)));
    }
    const bool is_boolean = parameter.type == BNI_PARAMETER_BOOLEAN;
    argument.number = (is_boolean ? parse_truth(word) : parse_setting_number(word)).value_or(NAN);
    // Whole numbers beyond 2^53 would be rounded on the way.
    const bool whole =
        std::trunc(argument.number) == argument.number && std::abs(argument.number) <= 0x1p53;
    const bool in_range =
        argument.number >= parameter.minimum && argument.number <= parameter.maximum;
    if (!in_range || (parameter.type != BNI_PARAMETER_REAL && !whole)) {
        throw InputError(fmt::format("'{}' is not {}", value, allowed_values(parameter)));
    }
    argument.text =
        is_boolean ? fmt::format("{}", argument.number != 0) : fmt::format("{}", argument.number);
    return argument;
}

Configured configure(const Catalogue& catalogue, std::string_view kind, std::string_view choice,
                     std::span<const Setting> settings) {
    return configure_at(0, catalogue, kind, choice, settings);
}

}  // namespace bni
