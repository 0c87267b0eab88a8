// For a method that says how long it will take before it starts.
#pragma once

#include <array>
#include <cmath>
#include <string>

namespace bni {

/// A shorter run goes unannounced.
inline constexpr double seconds_worth_telling = 120;

[[nodiscard]] inline std::string rough_duration(double seconds) {
    constexpr std::array<std::pair<double, const char*>, 4> units{
        {{31557600, " years"}, {86400, " days"}, {3600, " hours"}, {60, " minutes"}}};
    const auto whole = [](double count) {
        const std::string text = std::to_string(std::round(count));
        return text.substr(0, text.find('.'));
    };
    for (const auto& [length, name] : units) {
        if (seconds >= 2 * length) return whole(seconds / length) + name;
    }
    return whole(seconds) + " seconds";
}

}  // namespace bni
