// From a plugin's id and a user's settings to a plugin that is ready to run.
#pragma once

#include <span>

#include "plugins/catalogue.hpp"

namespace bni {

/// "slot.key" reaches a parameter of the plugin in a slot.
struct Setting {
    std::string key;
    std::string value;
};

/// From "key=value" each. Throws InputError.
[[nodiscard]] std::vector<Setting> parse_settings(std::span<const std::string> texts);

/// Checks a value against its type and range. Throws InputError.
[[nodiscard]] Argument parse_argument(const ParameterInfo& parameter, std::string_view value);

/// `choice` is an id, which settings may follow: "best-fit max_regulators=2". A preset's come
/// first, then those, then `settings`; the last value wins. An empty kind admits any.
/// Throws InputError.
[[nodiscard]] Configured configure(const Catalogue& catalogue, std::string_view kind,
                                   std::string_view choice, std::span<const Setting> settings = {});

/// "a whole number from 1 to 8", "one of first, random", ...
[[nodiscard]] std::string allowed_values(const ParameterInfo& parameter);

}  // namespace bni
