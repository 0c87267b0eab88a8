#include "fit.hpp"

namespace bni::bayes::series {
namespace {

/// The least share of a sum of squares that single precision can tell from 0.
constexpr double resolution = 1e-6;

}  // namespace

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): update() fills the part that is used.
Fit::Fit(const Moments& moments, const Choice& choice) : moments_(moments), choice_(choice) {
    update();
}

void Fit::update() {
    const std::size_t size = choice_.columns.size();
    std::array<std::uint32_t, max_model_columns> columns{};
    std::ranges::copy(choice_.columns, columns.begin());
    columns[size] = outcome_column;
    for (std::size_t i = 0; i <= size; ++i) {
        const float* products = moments_.row(columns[i]);
        for (std::size_t j = 0; j <= i; ++j) factor_[i][j] = products[columns[j]];
    }
    for (const std::uint32_t row : choice_.hidden) {
        Vector hidden;
        for (std::size_t i = 0; i <= size; ++i) {
            hidden[i] = moments_.hidden_row(row)[columns[i]];
            for (std::size_t j = 0; j <= i; ++j) factor_[i][j] -= hidden[i] * hidden[j];
        }
    }
    for (std::size_t j = 0; j < size; ++j) {
        // The prior keeps every pivot at 1 or more, but for rounding.
        inverse_pivots_[j] = 1 / std::sqrt(std::max(factor_[j][j], 1.0));
        for (std::size_t i = j + 1; i <= size; ++i) {
            const double entry = factor_[i][j] *= inverse_pivots_[j];
            for (std::size_t k = j + 1; k <= i; ++k) factor_[i][k] -= entry * factor_[k][j];
        }
    }
    residual_ = std::max(factor_[size][size], resolution * moments_.squares[outcome_column]);
}

double Fit::log_evidence() const {
    double volume = 1;
    for (std::size_t i = 0; i < choice_.columns.size(); ++i) volume *= inverse_pivots_[i];
    double evidence = tempering * (std::log(volume) - moments_.log_determinant / 2) -
                      sharpness() * std::log(residual_);
    for (const std::uint32_t row : choice_.hidden) evidence += moments_.hidden_log_odds[row];
    return evidence;
}

// A rank-one change of the products, by the matrix determinant lemma and Sherman-Morrison.
double Fit::hidden_log_odds(std::uint32_t row) const {
    const std::size_t size = choice_.columns.size();
    const float* hidden = moments_.hidden_row(row);
    Vector solved;
    double overlap = 0;
    double unexplained = hidden[outcome_column];
    for (std::size_t i = 0; i < size; ++i) {
        double value = hidden[choice_.columns[i]];
        for (std::size_t j = 0; j < i; ++j) value -= factor_[i][j] * solved[j];
        solved[i] = value * inverse_pivots_[i];
        overlap += solved[i] * solved[i];
        unexplained -= factor_[size][i] * solved[i];
    }
    const double direction = choice_.has_hidden(row) ? -1 : 1;
    const double volume = std::max(1 - direction * overlap, resolution);
    const double left =
        std::max(1 - direction * unexplained * unexplained / volume / residual_, resolution);
    return moments_.hidden_log_odds[row] -
           direction * (tempering / 2 * std::log(volume) + sharpness() * std::log(left));
}

Fit::Vector Fit::weights() const {
    const std::size_t size = choice_.columns.size();
    Vector weights{};
    for (std::size_t i = size; i-- > 0;) {
        double value = factor_[size][i];
        for (std::size_t j = i + 1; j < size; ++j) value -= factor_[j][i] * weights[j];
        weights[i] = value * inverse_pivots_[i];
    }
    return weights;
}

std::vector<double> Fit::hidden_weights() const {
    const Vector others = weights();
    std::vector<double> found(moments_.hidden_norms.size());
    for (const std::uint32_t row : choice_.hidden) {
        const float* hidden = moments_.hidden_row(row);
        double rest = hidden[outcome_column];
        for (std::size_t i = 0; i < choice_.columns.size(); ++i)
            rest -= others[i] * hidden[choice_.columns[i]];
        found[row] = rest / moments_.hidden_norms[row];
    }
    return found;
}

Settled settle_hidden(const Moments& moments, Choice& choice) {
    constexpr int max_passes = 4;
    Fit fit(moments, choice);
    Settled settled;
    bool changed = true;
    for (int pass = 0; pass < max_passes && changed; ++pass) {
        changed = false;
        settled = {};
        for (std::uint32_t row = 0; row < moments.hidden_norms.size(); ++row) {
            const double log_odds = fit.hidden_log_odds(row);
            const double probability = logistic(log_odds);
            settled.expected_hidden += probability;
            settled.log_evidence -= std::log(std::max(probability, 1 - probability));
            if ((log_odds > 0) == choice.has_hidden(row)) continue;
            choice.toggle_hidden(row);
            fit.update();
            changed = true;
        }
    }
    settled.log_evidence += fit.log_evidence() + moments.log_prior_of_none;
    return settled;
}

}  // namespace bni::bayes::series
