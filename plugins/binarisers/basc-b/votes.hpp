// The scales of BASC B: the gaps between the sorted levels, smoothed more and more.
#pragma once

#include <bni/basc.hpp>

namespace bni::basc_b {

/// The gaps under the discrete Gaussian kernel exp(-2 sigma) I_k(2 sigma). Two such smoothings add
/// their sigmas, so each scale comes from the last by one short kernel.
class ScaleSpace {
public:
    static constexpr double sigma_step = 0.1;
    static constexpr int scales = 200;

    explicit ScaleSpace(SortedLevels levels)
        : gaps_(levels.size() - 1 + 2 * margin), next_(gaps_.size()) {
        const double range = levels.back() - levels.front();
        for (std::size_t i = 1; i < levels.size(); ++i) {
            gaps_[margin + i - 1] = (levels[i] - levels[i - 1]) / range;
        }
    }

    /// The gaps at the next sigma.
    std::span<const double> smooth() {
        // Far tails would become subnormal numbers, which are slow.
        constexpr double negligible = 1e-100;
        for (std::size_t i = radius; i + radius < gaps_.size(); ++i) {
            double sum = 0;
            for (std::size_t k = radius; k > 0; --k) {
                sum += kernel_[k] * (gaps_[i - k] + gaps_[i + k]);
            }
            sum += kernel_[0] * gaps_[i];
            next_[i] = sum < negligible ? 0 : sum;
        }
        gaps_.swap(next_);
        return std::span(gaps_).subspan(margin, gaps_.size() - 2 * margin);
    }

private:
    /// The short kernel is below 1e-18 past `radius`, and next to nothing that spreads past
    /// `margin` ever comes back.
    static constexpr std::size_t radius = 10;
    static constexpr std::size_t margin = 50;

    // Made once, as the Bessel function writes a global variable, which threads would race for.
    static inline const std::array<double, radius + 1> kernel_ = [] {
        std::array<double, radius + 1> weights{};
        for (std::size_t k = 0; k <= radius; ++k) {
            weights[k] = std::exp(-2 * sigma_step) *
                         std::cyl_bessel_i(static_cast<double>(k), 2 * sigma_step);
        }
        return weights;
    }();
    std::vector<double> gaps_;
    std::vector<double> next_;
};

/// The cuts at strict local maxima of the gaps; without any, the lower half of all cuts.
[[nodiscard]] inline std::vector<std::size_t> peak_cuts(std::span<const double> gaps) {
    // Rounding must not raise peaks on a plateau.
    constexpr double nearly = 1 - 1e-12;
    std::vector<std::size_t> cuts;
    for (std::size_t i = 0; i < gaps.size(); ++i) {
        if ((i == 0 || nearly * gaps[i] > gaps[i - 1]) &&
            (i + 1 == gaps.size() || nearly * gaps[i] > gaps[i + 1])) {
            cuts.push_back(i + 1);
        }
    }
    if (cuts.empty()) {
        cuts.resize(gaps.size() / 2 + 1);
        std::iota(cuts.begin(), cuts.end(), 1);
    }
    return cuts;
}

[[nodiscard]] inline std::size_t strongest_of(std::span<const std::size_t> cuts,
                                              std::span<const double> gaps) {
    std::vector<double> smoothed(gaps.size() + 1);
    std::partial_sum(gaps.begin(), gaps.end(), smoothed.begin() + 1);
    const StepStrength strength(centred(smoothed));
    StrongestCut strongest;
    for (std::size_t i = cuts.size(); i-- > 0;) {
        const std::size_t after = i + 1 < cuts.size() ? cuts[i + 1] : smoothed.size();
        strongest.offer(cuts[i], strength(i == 0 ? 0 : cuts[i - 1], cuts[i], after));
    }
    return strongest.cut;
}

/// The strongest cut of each scale at which the peaks change, from coarse to fine.
[[nodiscard]] inline std::vector<std::size_t> strongest_cuts(SortedLevels levels) {
    ScaleSpace space(levels);
    std::vector<std::size_t> strongest;
    std::vector<std::size_t> last;
    for (int scale = 0; scale < ScaleSpace::scales && last.size() != 1; ++scale) {
        const std::span<const double> gaps = space.smooth();
        std::vector<std::size_t> cuts = peak_cuts(gaps);
        if (cuts != last) strongest.push_back(strongest_of(cuts, gaps));
        last = std::move(cuts);
    }
    std::reverse(strongest.begin(), strongest.end());
    return strongest;
}

}  // namespace bni::basc_b
