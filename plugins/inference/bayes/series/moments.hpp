// The sums of products from which every model of one target is scored.
#pragma once

#include "filter.hpp"

namespace bni::bayes::series {

/// The log evidence is multiplied by this, because the model is only approximate.
inline constexpr double tempering = 0.55;

/// The share of a target's sum of squares that no model can explain. Were that left to explain,
/// precise data would patch the model's errors with false parents.
inline constexpr float model_error = 0.01F;

// The first columns of every regression. The filter supplies them.
inline constexpr std::uint32_t outcome_column = 0;
inline constexpr std::uint32_t own_column = 1;
inline constexpr std::uint32_t baseline_column = 2;
inline constexpr std::uint32_t common_columns = 3;

/// Rows are padded to a whole number of the widest vectors in use.
inline constexpr std::size_t column_block = 8;
[[nodiscard]] constexpr std::size_t padded(std::size_t columns) {
    return (columns + column_block - 1) / column_block * column_block;
}

/// Columns are scaled so that each weight has a prior variance equal to that of the noise.
struct Moments {
    std::size_t width = 0;
    AlignedVector<float> products;  ///< of the leading columns with all columns, row by row
    AlignedVector<float> squares;   ///< of each column, plus the prior's 1

    /// A row per perturbation. No two of them share a point, so taking one into the model just
    /// subtracts the outer product of its row from the products.
    AlignedVector<float> hidden;
    std::vector<double> hidden_norms;
    std::vector<double> hidden_log_odds;  ///< the prior's, less the cost of one more weight
    double log_prior_of_none = 0;         ///< that no perturbation hit the target

    double observations = 0;
    double log_determinant = 0;
    /// The power of the likelihood by which a further parent is judged. The model's errors do not
    /// average out as noise does, so on very many points they would pass for edges.
    double trusted_share = 1;

    [[nodiscard]] const float* row(std::size_t column) const { return &products[column * width]; }
    [[nodiscard]] const float* hidden_row(std::size_t index) const {
        return &hidden[index * width];
    }
};

/// `inputs` holds a value per point for each column, or null for zeros. Only the `leading` columns
/// can be in a model; the others can be scored as its extensions.
[[nodiscard]] Moments make_moments(const Filter& filter, std::span<const float* const> inputs,
                                   std::size_t leading);

}  // namespace bni::bayes::series
