// A metric gives the trivial baseline of a score under the score's name with a suffix.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace bni {

struct Baseline {
    std::string_view suffix;
    std::string_view label;
};

inline constexpr std::array<Baseline, 3> baselines{
    {{"_chance", "chance"}, {"_no_change", "nothing changes"}, {"_majority", "majority value"}}};

[[nodiscard]] inline bool is_baseline(std::string_view name) {
    return std::any_of(baselines.begin(), baselines.end(),
                       [&](const Baseline& baseline) { return name.ends_with(baseline.suffix); });
}

}  // namespace bni
