#include "fit.hpp"

namespace bni::bayes::series {
namespace {

/// The least share of a sum of squares that single precision can tell from 0.
constexpr double resolution = 1e-6;

}  // namespace

Fit::Fit(const Moments& moments, const Choice& choice) : moments_(moments), choice_(choice) {
    update(Update::start, choice.hidden);
}

void Fit::set_hidden(std::uint32_t row, bool hit) {
    update(hit ? Update::take_in : Update::take_out, {&row, 1});
}

// With the size known, the loops unroll and the factor stays in registers.
template <std::size_t Size>
void Fit::update_of_size(Update kind, std::span<const std::uint32_t> rows) {
    std::array<std::uint32_t, Size + 1> columns{};
    std::copy_n(choice_.columns.begin(), Size, columns.begin());
    columns[Size] = outcome_column;
    std::array<std::array<double, Size + 1>, Size + 1> sums;
#pragma GCC unroll 8
    for (std::size_t i = 0; i <= Size; ++i) {
        const float* products = moments_.row(columns[i]);
#pragma GCC unroll 8
        for (std::size_t j = 0; j <= i; ++j)
            sums[i][j] = kind == Update::start ? products[columns[j]] : sums_[i][j];
    }
    const double direction = kind == Update::take_out ? -1 : 1;
    for (const std::uint32_t row : rows) {
        std::array<double, Size + 1> hidden;
#pragma GCC unroll 8
        for (std::size_t i = 0; i <= Size; ++i) {
            hidden[i] = moments_.hidden_row(row)[columns[i]];
#pragma GCC unroll 8
            for (std::size_t j = 0; j <= i; ++j) sums[i][j] -= direction * hidden[i] * hidden[j];
        }
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i <= Size; ++i) std::copy_n(sums[i].begin(), i + 1, sums_[i].begin());
#pragma GCC unroll 8
    for (std::size_t j = 0; j < Size; ++j) {
        // The prior keeps every pivot at 1 or more, but for rounding.
        const double inverse = 1 / std::max(sums[j][j], 1.0);
        inverse_pivots_[j] = std::sqrt(inverse);
#pragma GCC unroll 8
        for (std::size_t i = j + 1; i <= Size; ++i) {
            factor_[i][j] = sums[i][j] * inverse_pivots_[j];
#pragma GCC unroll 8
            for (std::size_t k = j + 1; k <= i; ++k)
                sums[i][k] -= sums[i][j] * sums[k][j] * inverse;
        }
    }
    residual_ = std::max(sums[Size][Size], resolution * moments_.squares[outcome_column]);
}

void Fit::update(Update kind, std::span<const std::uint32_t> rows) {
    [&]<std::size_t... Sizes>(std::index_sequence<Sizes...>) {
        ((choice_.columns.size() == Sizes ? update_of_size<Sizes>(kind, rows) : void()), ...);
    }
    (std::make_index_sequence<max_model_columns>());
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
double Fit::hidden_log_odds(std::uint32_t row, bool held) const {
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
    const double direction = held ? -1 : 1;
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

double settle_hidden(const Moments& moments, Choice& choice) {
    constexpr int max_passes = 4;
    double other_sets = 0;
    bool changed = true;
    for (int pass = 0; pass < max_passes && changed; ++pass) {
        other_sets = 0;
        changed =
            revise_hidden(moments, choice, 0, moments.hidden_norms.size(), [&](double log_odds) {
                other_sets += std::log1p(std::exp(-std::abs(log_odds)));
                return log_odds > 0;
            });
    }
    return Fit(moments, choice).log_evidence() + other_sets + moments.log_prior_of_none;
}

}  // namespace bni::bayes::series
