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
};

/// The Cholesky factor of a choice's products. It borrows both arguments.
class Fit {
public:
    Fit(const Moments& moments, const Choice& choice);

    /// Takes a perturbation into the factor or out of it, in a time that does not depend on how
    /// many there are. The caller brings the choice up to date.
    void set_hidden(std::uint32_t row, bool hit);

    /// Tempered, with the prior of the perturbations.
    [[nodiscard]] double log_evidence() const;

    /// The log odds that a perturbation hit the target, all else being as it is. `held` says
    /// whether the fit has it now.
    [[nodiscard]] double hidden_log_odds(std::uint32_t row, bool held) const;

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
    enum class Update : std::uint8_t { start, take_in, take_out };
    void update(Update kind, std::span<const std::uint32_t> rows);
    template <std::size_t Size>
    void update_of_size(Update kind, std::span<const std::uint32_t> rows);

    const Moments& moments_;
    const Choice& choice_;
    std::array<Vector, max_model_columns> sums_;  ///< the products, less the perturbations' part
    std::array<Vector, max_model_columns> factor_;
    Vector inverse_pivots_;
    double residual_ = 0;
};

/// Asks `hit(log odds)` about `count` perturbations in turn, from row `first` on and round again,
/// but about none twice. Returns whether the choice has changed.
template <class Hit>
bool revise_hidden(const Moments& moments, Choice& choice, std::size_t first, std::size_t count,
                   Hit hit) {
    if (count == 0) return false;
    Fit fit(moments, choice);
    std::vector<bool> held(moments.hidden_norms.size());
    for (const std::uint32_t row : choice.hidden) held[row] = true;
    bool changed = false;
    for (std::size_t turn = first; turn < first + count; ++turn) {
        const auto row = static_cast<std::uint32_t>(turn % held.size());
        if (hit(fit.hidden_log_odds(row, held[row])) == held[row]) continue;
        held[row].flip();
        fit.set_hidden(row, held[row]);
        if (held[row]) choice.hidden.push_back(row);
        changed = true;
    }
    std::erase_if(choice.hidden, [&](std::uint32_t row) { return !held[row]; });
    return changed;
}

/// Moves the choice's perturbations to the most probable set nearby, and returns the log evidence,
/// summed over all sets as if the perturbations were independent.
double settle_hidden(const Moments& moments, Choice& choice);

[[nodiscard]] inline double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

}  // namespace bni::bayes::series
