// What the values of a table tell about their unit, and about the depth of each sample.
#pragma once

#include <bni/call.hpp>

namespace bni::bayes {

/// The lowest and the highest of some levels.
struct Extent {
    double low = infinity;
    double high = -infinity;

    /// Skips a missing level.
    void include(double level) {
        low = std::min(low, level);
        high = std::max(high, level);
    }
    [[nodiscard]] double range() const { return high > low ? high - low : 0; }
};

[[nodiscard]] Extent extent_of(std::span<const double> levels);

enum class Magnitude : std::uint8_t {
    both_signs,  ///< logarithms, or centred values
    shares,      ///< small amounts
    moderate,    ///< most likely logarithms
    large,       ///< counts or intensities
};

/// Of the levels of all genes together.
[[nodiscard]] Magnitude magnitude_of(const Extent& extent);

/// With fewer genes, a response of most of them is as likely as a difference in depth.
inline constexpr std::size_t genes_to_normalise_counts = 30;

/// Whether the genes are so many that a rise of most of them shows a deeper sample.
[[nodiscard]] bool shows_depth(const Data& data);

/// The same, of counts and intensities alone. Other values have usually been normalised.
[[nodiscard]] bool shows_raw_depth(const Data& data);

/// For each of `samples`, the logarithm of its depth: the median of ratios (Anders and Huber 2010)
/// over the genes that it detects. It is 0 for the data's other samples.
[[nodiscard]] std::vector<double> log_depths(const Call& call, std::span<const SampleIndex> samples,
                                             bool are_logarithms);

/// The same from each sample's sum of amounts, for cells, whose counts are too low for ratios.
[[nodiscard]] std::vector<double> log_totals(const Data& data,
                                             std::span<const SampleIndex> samples);

[[nodiscard]] bool has_cells_in_pseudotime(const Data& data);

/// 0 for no values.
[[nodiscard]] double median_of(std::vector<double> values);

}  // namespace bni::bayes
