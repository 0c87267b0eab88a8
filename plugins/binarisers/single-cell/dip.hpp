// The dip test of unimodality (Hartigan and Hartigan 1985).
#pragma once

#include <bni/binarise.hpp>

namespace bni::single_cell {

/// The greatest convex function below some points or, with a `side` of -1, the least concave one
/// above them.
struct Envelope {
    std::vector<std::size_t> corners;
    std::vector<double> heights;  ///< at every point

    Envelope(std::span<const double> x, std::span<const double> y, double side)
        : heights(x.size()) {
        for (std::size_t c = 0; c < x.size(); ++c) {
            while (corners.size() >= 2) {
                const std::size_t a = corners[corners.size() - 2];
                const std::size_t b = corners.back();
                const double turn = (x[b] - x[a]) * (y[c] - y[b]) - (y[b] - y[a]) * (x[c] - x[b]);
                if (side * turn > 0) break;
                corners.pop_back();
            }
            corners.push_back(c);
        }
        heights[0] = y[0];
        for (std::size_t k = 1; k < corners.size(); ++k) {
            const std::size_t a = corners[k - 1];
            const std::size_t b = corners[k];
            for (std::size_t i = a + 1; i <= b; ++i) {
                heights[i] = y[a] + (y[b] - y[a]) * ((x[i] - x[a]) / (x[b] - x[a]));
            }
        }
    }
};

/// The distance from the levels' distribution function to the nearest unimodal one. That is convex
/// up to its mode and concave after it, so each round narrows down where the mode lies and measures
/// the misfit of what falls outside.
[[nodiscard]] inline double dip_statistic(SortedLevels levels) {
    std::vector<double> distinct;
    std::vector<double> counts_before;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        if (i > 0 && levels[i] == levels[i - 1]) continue;
        distinct.push_back(levels[i]);
        counts_before.push_back(static_cast<double>(i));
    }
    counts_before.push_back(static_cast<double>(levels.size()));

    double misfit = 1;
    for (std::size_t first = 0, size = distinct.size();;) {
        const auto x = std::span(distinct).subspan(first, size);
        const auto feet = std::span(counts_before).subspan(first, size);
        const auto tops = std::span(counts_before).subspan(first + 1, size);
        const Envelope convex(x, feet, 1);
        const Envelope concave(x, tops, -1);
        const auto gap = [&](std::size_t i) { return concave.heights[i] - convex.heights[i]; };
        std::size_t widest = 0;
        for (std::size_t i = 1; i < size; ++i) widest = gap(i) >= gap(widest) ? i : widest;
        const std::size_t low =
            *(std::upper_bound(convex.corners.begin(), convex.corners.end(), widest) - 1);
        const std::size_t high =
            *std::lower_bound(concave.corners.begin(), concave.corners.end(), widest);
        if (gap(widest) < misfit || high - low + 1 == size) break;
        for (std::size_t i = 0; i < size; ++i) {
            if (i < low) misfit = std::max(misfit, tops[i] - convex.heights[i]);
            if (i > high) misfit = std::max(misfit, concave.heights[i] - feet[i]);
        }
        first += low;
        size = high - low + 1;
    }
    return misfit / static_cast<double>(2 * levels.size());
}

/// The dip that 5% of uniform samples of this size exceed.
[[nodiscard]] inline double critical_dip(std::size_t size) {
    // Sizes, and the quantile times the root of the size, from 100,000 simulated samples each
    // (20,000 from size 1000 on).
    constexpr auto simulated = std::to_array<std::array<double, 2>>({{4, 0.415},
                                                                     {5, 0.416},
                                                                     {6, 0.403},
                                                                     {7, 0.424},
                                                                     {8, 0.436},
                                                                     {10, 0.441},
                                                                     {15, 0.459},
                                                                     {20, 0.470},
                                                                     {30, 0.483},
                                                                     {50, 0.497},
                                                                     {100, 0.510},
                                                                     {200, 0.521},
                                                                     {1000, 0.534},
                                                                     {5000, 0.542}});
    const double n = std::clamp<double>(size, simulated.front()[0], simulated.back()[0]);
    std::size_t upper = 1;
    while (simulated[upper][0] < n) ++upper;
    const auto& [low_size, low] = simulated[upper - 1];
    const auto& [high_size, high] = simulated[upper];
    return std::lerp(low, high, std::log(n / low_size) / std::log(high_size / low_size)) /
           std::sqrt(static_cast<double>(size));
}

}  // namespace bni::single_cell
