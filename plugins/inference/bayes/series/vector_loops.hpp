// The two loops in which the time-series term spends its time.
#pragma once

#include "fit.hpp"

namespace bni::bayes::series {

/// The response curves that a regulator may act through. Each is a column.
inline constexpr std::size_t curve_count = 3;

inline constexpr std::size_t rows_at_once = 4;

/// Filters the inputs and adds up the squares, the hidden rows, and the products from the diagonal
/// on, for as many rows as `moments` has room for: a multiple of rows_at_once.
void accumulate_moments(std::span<const FilterStep> steps, std::span<const float* const> inputs,
                        Moments& moments);

/// Where the candidates' columns stand: all of the first curve, then all of the second, and so on.
struct CandidateLayout {
    std::size_t first = 0;   ///< a multiple of column_block
    std::size_t stride = 0;  ///< the candidates, padded

    [[nodiscard]] std::uint32_t column(std::size_t candidate, std::size_t curve) const {
        return static_cast<std::uint32_t>(first + curve * stride + candidate);
    }
    [[nodiscard]] std::size_t candidate(std::uint32_t column) const {
        return (column - first) % stride;
    }
    [[nodiscard]] std::size_t width() const { return first + curve_count * stride; }
};

/// gains[c] += the gain in log evidence from adding candidate c to the fit, averaged over the
/// curves. `activator_bias` is 2 P(activator) - 1 for each candidate, padded.
void add_candidate_gains(const Fit& fit, const CandidateLayout& layout,
                         std::span<const float> activator_bias, std::span<float> gains);

}  // namespace bni::bayes::series
