#include "moments.hpp"

#include "vector_loops.hpp"

namespace bni::bayes::series {

Moments make_moments(const Filter& filter, std::span<const float* const> inputs,
                     std::size_t leading) {
    Moments moments;
    const std::size_t width = moments.width = padded(inputs.size());
    const std::size_t perturbations = filter.hidden_log_odds.size();
    moments.products.resize((leading + rows_at_once - 1) / rows_at_once * rows_at_once * width);
    moments.squares.resize(width);
    moments.hidden.resize(perturbations * width);
    moments.observations = filter.observations;
    moments.log_determinant = filter.log_determinant;
    constexpr double trusted_points = 600;
    if (filter.observations > trusted_points)
        moments.trusted_share = std::pow(trusted_points / filter.observations, 0.7);
    accumulate_moments(filter.steps, inputs, moments);

    for (std::size_t row = 0; row < leading; ++row) {
        for (std::size_t column = 0; column < row; ++column) {
            moments.products[row * width + column] = moments.products[column * width + row];
        }
    }
    moments.squares[outcome_column] = moments.squares[outcome_column] * (1 + model_error) + 1e-6F;
    for (std::size_t column = 1; column < width; ++column) moments.squares[column] += 1;
    for (std::size_t row = 0; row < leading; ++row) {
        moments.products[row * width + row] = moments.squares[row];
    }

    moments.hidden_norms.assign(perturbations, 1);
    for (const FilterStep& step : filter.steps) {
        if (step.hidden_row != BNI_NONE)
            moments.hidden_norms[step.hidden_row] += step.hidden * step.hidden;
    }
    for (std::size_t row = 0; row < perturbations; ++row) {
        double& norm = moments.hidden_norms[row];
        norm = std::sqrt(norm);
        moments.hidden_log_odds.push_back(filter.hidden_log_odds[row] - tempering * std::log(norm));
        moments.log_prior_of_none -= std::log1p(std::exp(filter.hidden_log_odds[row]));
        const auto scale = static_cast<float>(1 / norm);
        for (float& product : std::span(moments.hidden).subspan(row * width, width))
            product *= scale;
    }
    return moments;
}

}  // namespace bni::bayes::series
