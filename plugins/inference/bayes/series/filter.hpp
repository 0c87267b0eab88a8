// The Kalman filter of one target, which turns its dynamics into an ordinary regression.
//
// The target relaxes to a weighted sum of inputs, with noise of its own, and is measured with
// further noise. The filter's prediction errors are independent and linear in the weights, so
// passing the levels and each input through the same filter leaves a regression with white noise.
// Gaps, unequal steps and noise that depends on the level all enter here and nowhere else.
#pragma once

#include "course.hpp"
#include "kinetics.hpp"

namespace bni::bayes::series {

/// For an input x: prediction = retained * state + intake * x, the column's entry is
/// prediction * scale, and the next state is prediction * carried.
struct FilterStep {
    float retained = 0;
    float intake = 0;
    float scale = 0;  ///< 0 where there is nothing to predict
    float carried = 0;
    float outcome = 0;   ///< the filtered level of the target
    float own = 0;       ///< the filtered column that lets its decay differ from the common one
    float baseline = 0;  ///< the filtered column of the level without inputs
    float hidden = 0;    ///< the filtered column of this series' perturbation
    std::uint32_t hidden_row = BNI_NONE;
};

struct Filter {
    std::vector<FilterStep> steps;
    std::vector<double> hidden_log_odds;  ///< of each perturbation that may have hit the target
    double log_determinant = 0;           ///< of the covariance of the levels
    double observations = 0;
};

/// `volatility` is the variance of the target's own fluctuations over that of the measurement.
[[nodiscard]] Filter make_filter(const Timeline& timeline, const Course& course,
                                 const Kinetics& kinetics, double volatility);

/// The slope of the log likelihood in the target's summed input at each point, for noise of
/// variance 1, where `input` is that sum in units of the course's noise and the others are the
/// weights of the filter's own columns.
[[nodiscard]] std::vector<float> input_gradient(const Filter& filter, std::span<const float> input,
                                                double own_weight, double baseline_weight,
                                                std::span<const double> hidden_weights);

}  // namespace bni::bayes::series
