// Expression data as a value. plugin.h documents the fields that it shares with the C interface.
#pragma once

#include <bni/plugin.h>

#include <algorithm>
#include <bni/bits.hpp>
#include <limits>
#include <string>

namespace bni {

using GeneIndex = std::uint32_t;
using SampleIndex = std::uint32_t;
using Series = bni_series;
using Perturbation = bni_perturbation;
using Split = bni_split;

inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// A perturbation that acts throughout its series. A knockdown halves transcription.
[[nodiscard]] constexpr Perturbation lasting_perturbation(GeneIndex gene, std::uint32_t kind) {
    const double level = kind == BNI_KNOCKDOWN ? 0.5 : static_cast<double>(kind != BNI_KNOCKOUT);
    return {gene, kind, level, -infinity, infinity};
}

[[nodiscard]] constexpr bool acts_at(const Perturbation& perturbation, double time) {
    return perturbation.start <= time && time < perturbation.end;
}

[[nodiscard]] constexpr bool is_steady(const Series& series) {
    return series.kind == BNI_SERIES_STEADY;
}

/// Inference methods and metrics always get both `values` and `bits`.
struct Data {
    std::vector<std::string> genes;
    std::vector<std::string> samples;  ///< names; may be empty
    std::vector<Series> series;
    std::vector<Perturbation> perturbations;
    std::vector<double> times;    ///< one per sample
    std::vector<double> weights;  ///< one per sample, or empty if all are 1
    std::vector<double> values;   ///< gene by gene, NaN where missing; may be empty
    BitMatrix bits;               ///< a column per gene; may be empty
    BitMatrix known;
    bool was_binary = false;

    [[nodiscard]] GeneIndex gene_count() const { return static_cast<GeneIndex>(genes.size()); }
    [[nodiscard]] SampleIndex sample_count() const {
        return static_cast<SampleIndex>(times.size());
    }

    [[nodiscard]] std::span<const double> levels(GeneIndex gene) const {
        return std::span(values).subspan(gene * times.size(), times.size());
    }
    [[nodiscard]] std::span<double> levels(GeneIndex gene) {
        return std::span(values).subspan(gene * times.size(), times.size());
    }
    [[nodiscard]] std::span<const Perturbation> perturbations_of(const Series& one) const {
        return std::span(perturbations).subspan(one.first_perturbation, one.perturbation_count);
    }

    /// Extends the design and returns the new series' index. Size `values` and `bits` afterwards.
    std::uint32_t add_series(std::uint32_t kind, std::span<const double> sample_times,
                             std::span<const Perturbation> applied = {},
                             std::uint32_t base = BNI_NONE) {
        series.push_back({sample_count(), static_cast<std::uint32_t>(sample_times.size()), kind,
                          base, static_cast<std::uint32_t>(perturbations.size()),
                          static_cast<std::uint32_t>(applied.size()), BNI_NONE, 0});
        times.insert(times.end(), sample_times.begin(), sample_times.end());
        perturbations.insert(perturbations.end(), applied.begin(), applied.end());
        return static_cast<std::uint32_t>(series.size() - 1);
    }

    /// An unperturbed steady state has no base.
    std::uint32_t add_steady_state(std::span<const Perturbation> applied = {},
                                   std::uint32_t base = BNI_NONE) {
        constexpr double time = 0;
        return add_series(BNI_SERIES_STEADY, {&time, 1}, applied, base);
    }
};

/// The gene's more frequent 0/1 value; 0 on a tie.
[[nodiscard]] inline bool majority_value(const Data& data, GeneIndex gene) {
    return 2 * count_ones(data.bits[gene]) > count_ones(data.known[gene]);
}

/// Whether a gene has two different known levels.
[[nodiscard]] inline bool varies(std::span<const double> levels) {
    double low = infinity;
    double high = -infinity;
    for (const double level : levels) {
        // A NaN loses both comparisons.
        low = std::min(low, level);
        high = std::max(high, level);
        if (low < high) return true;
    }
    return false;
}

}  // namespace bni
