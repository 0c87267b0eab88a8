// One linear model of a target, with its weights and noise integrated out.
#pragma once

#include <array>

#include "moments.hpp"

namespace bni::bayes::series {

inline constexpr std::size_t max_series_parents = 12;
inline constexpr std::size_t max_model_columns = common_columns + max_series_parents;

/// The columns and perturbations that a model holds.
struct Choice {
    std::vector<std::uint32_t> columns;  ///< without the outcome
    std::vector<std::uint32_t> hidden;

    [[nodiscard]] bool has_hidden(std::uint32_t row) const {
        return std::ranges::find(hidden, row) != hidden.end();
    }
    void toggle_hidden(std::uint32_t row) {
        if (std::erase(hidden, row) == 0) hidden.push_back(row);
    }
};

/// The Cholesky factor of a choice's products. It borrows both arguments.
class Fit {
public:
    Fit(const Moments& moments, const Choice& choice);

    /// Factors again, after the choice has changed.
    void update();

    /// Tempered, with the prior of the perturbations.
    [[nodiscard]] double log_evidence() const;

    /// The log odds that a perturbation hit the target, all else being as it is.
    [[nodiscard]] double hidden_log_odds(std::uint32_t row) const;

    using Vector = std::array<double, max_model_columns>;
    /// The posterior mean weight of each column.
    [[nodiscard]] Vector weights() const;
    [[nodiscard]] std::vector<double> hidden_weights() const;
    [[nodiscard]] double noise_variance() const { return residual_ / moments_.observations; }

    [[nodiscard]] const Moments& moments() const { return moments_; }
    [[nodiscard]] const Choice& choice() const { return choice_; }
    [[nodiscard]] double residual() const { return residual_; }
    /// Below the diagonal. The outcome is the row after the last column.
    [[nodiscard]] double factor(std::size_t row, std::size_t column) const {
        return factor_[row][column];
    }
    [[nodiscard]] double inverse_pivot(std::size_t column) const { return inverse_pivots_[column]; }
    /// How fast the log evidence falls with the log of the residual.
    [[nodiscard]] double sharpness() const {
        return tempering * std::max(moments_.observations - 1, 0.0) / 2;
    }

private:
    template <std::size_t Size>
    void factor_of_size();

    const Moments& moments_;
    const Choice& choice_;
    std::array<Vector, max_model_columns> factor_;
    Vector inverse_pivots_;
    double residual_ = 0;
};

/// Moves the choice's perturbations to the most probable set nearby, and returns the log evidence,
/// summed over all sets as if the perturbations were independent.
double settle_hidden(const Moments& moments, Choice& choice);

[[nodiscard]] inline double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

}  // namespace bni::bayes::series
