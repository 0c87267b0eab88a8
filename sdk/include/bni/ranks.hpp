// The order of values with gaps.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace bni {

/// Rising, without NaN.
[[nodiscard]] inline std::vector<double> sorted_known(std::span<const double> levels) {
    std::vector<double> sorted(levels.begin(), levels.end());
    std::erase_if(sorted, [](double level) { return std::isnan(level); });
    std::sort(sorted.begin(), sorted.end());
    return sorted;
}

/// Levels below minus levels above, and 0 for NaN. These whole numbers make products exact, so ties
/// are kept.
inline void to_centred_ranks(std::span<double> levels) {
    const std::vector<double> sorted = sorted_known(levels);
    for (double& level : levels) {
        // A NaN is neither below nor above any level.
        const auto [first, end] = std::equal_range(sorted.begin(), sorted.end(), level);
        level = static_cast<double>((first - sorted.begin()) - (sorted.end() - end));
    }
}

}  // namespace bni
