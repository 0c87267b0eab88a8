// The filter, the vector loops and the rank-one updates against dense Gaussian algebra.
#include "plugins/inference/bayes/series/explanation.hpp"
#include "support/harness.hpp"

namespace bni::bayes::series::regression_test {

using Matrix = std::vector<std::vector<double>>;

/// Eliminates all but the last row of a symmetric matrix: returns the log determinant of that part,
/// and what is left in the corner.
std::pair<double, double> eliminate(Matrix matrix) {
    double log_determinant = 0;
    for (std::size_t j = 0; j + 1 < matrix.size(); ++j) {
        log_determinant += std::log(matrix[j][j]);
        for (std::size_t i = j + 1; i < matrix.size(); ++i) {
            const double factor = matrix[i][j] / matrix[j][j];
            for (std::size_t k = j; k < matrix.size(); ++k) matrix[i][k] -= factor * matrix[j][k];
        }
    }
    return {log_determinant, matrix.back().back()};
}

/// Three series of different lengths, with unequal steps, unequal noise and a gap.
struct Example {
    Random random = test::seeded_random(5);
    Timeline timeline{design()};
    Kinetics kinetics{.decay = 0.4, .window = 6};
    double volatility = 0.7;
    Course course{.noise = 0.06F};
    std::vector<std::vector<float>> inputs{33};

    Example() {
        for (std::size_t i = 0; i < timeline.size(); ++i) {
            for (std::vector<float>& input : inputs)
                input.push_back(static_cast<float>(random.normal()));
            course.levels.push_back(0.06F * (inputs[0][i] + static_cast<float>(random.normal())));
            course.activity.push_back(static_cast<float>(random.uniform(0.5, 2)));
        }
        course.variances = course.activity;
        course.variances[4] = std::numeric_limits<float>::infinity();
        course.treatments.resize(timeline.size());
    }

    Data design() {
        Data data;
        for (const std::size_t length : {9, 20, 14}) {
            std::vector<double> times{0};
            while (times.size() < length) times.push_back(times.back() + random.uniform(1, 5));
            data.add_series(BNI_SERIES_TIME, times);
        }
        return data;
    }

    [[nodiscard]] Filter filter() const {
        return make_filter(timeline, course, kinetics, volatility);
    }

    /// The covariance of the observed levels, bordered by their departure from the decayed start.
    [[nodiscard]] Matrix bordered_covariance(std::span<const float> input) const {
        std::vector<std::size_t> seen;
        std::vector<double> variance(timeline.size());
        std::vector<double> driven(timeline.size());
        std::vector<double> coasting(timeline.size());
        for (std::size_t i = 0; i < timeline.size(); ++i) {
            variance[i] = course.variances[i];
            coasting[i] = course.levels[i];
            if (timeline.is_start(i)) continue;
            const double kept = std::exp(-kinetics.decay * timeline.points[i].step);
            variance[i] =
                kept * kept * variance[i - 1] +
                (1 - kept * kept) * volatility * (course.activity[i - 1] + course.activity[i]) / 2;
            driven[i] = kept * driven[i - 1] + (1 - kept) * input[i];
            coasting[i] = kept * coasting[i - 1];
            if (std::isfinite(course.variances[i])) seen.push_back(i);
        }
        Matrix matrix(seen.size() + 1, std::vector<double>(seen.size() + 1));
        for (std::size_t a = 0; a < seen.size(); ++a) {
            const std::size_t i = seen[a];
            for (std::size_t b = 0; b < seen.size(); ++b) {
                const std::size_t j = seen[b];
                matrix[a][b] = driven[i] * driven[j] + (a == b ? course.variances[i] : 0);
                if (timeline.points[i].series != timeline.points[j].series) continue;
                const double apart =
                    std::abs(timeline.points[i].elapsed - timeline.points[j].elapsed);
                matrix[a][b] += variance[std::min(i, j)] * std::exp(-kinetics.decay * apart);
            }
            matrix[a].back() = matrix.back()[a] = (course.levels[i] - coasting[i]) / course.noise;
        }
        return matrix;
    }

    [[nodiscard]] Moments moments(const CandidateLayout& layout) const {
        std::vector<const float*> columns(layout.width());
        for (std::size_t i = 0; i < inputs.size(); ++i)
            columns[layout.column(i / curve_count, i % curve_count)] = inputs[i].data();
        return make_moments(filter(), columns, columns.size());
    }
};

constexpr CandidateLayout layout{8, 16};

TEST(BayesRegression, HasTheLikelihoodOfTheGaussianProcess) {
    const Example example;
    const Moments moments = example.moments(layout);
    const Choice choice{{layout.column(0, 0)}, {}};
    const auto [log_determinant, corner] =
        eliminate(example.bordered_covariance(example.inputs[0]));
    const double bare_corner =
        eliminate(example.bordered_covariance(std::vector<float>(example.timeline.size()))).second;
    const double observations = 8 + 19 + 13 - 1;
    EXPECT_NEAR(
        Fit(moments, choice).log_evidence(),
        -tempering / 2 *
            (log_determinant + (observations - 1) * std::log(-corner - model_error * bare_corner)),
        0.01);
}

TEST(BayesRegression, ScoresAPerturbationAsAFreshFitDoes) {
    const Moments moments = Example().moments(layout);
    const Choice choice{{own_column, baseline_column, layout.column(0, 0)}, {1}};
    const Fit fit(moments, choice);
    for (std::uint32_t row = 0; row < 3; ++row) {
        const bool held = row == 1;
        const Choice other{choice.columns,
                           held ? std::vector<std::uint32_t>() : std::vector{1U, row}};
        const Fit fresh(moments, other);
        const double change = fresh.log_evidence() - fit.log_evidence();
        EXPECT_NEAR(fit.hidden_log_odds(row, held), held ? -change : change, 1e-4);
        Fit updated = fit;
        updated.set_hidden(row, !held);
        EXPECT_NEAR(updated.residual(), fresh.residual(), 1e-9);
        EXPECT_NEAR(updated.weights()[2], fresh.weights()[2], 1e-9);
    }
}

TEST(BayesRegression, ScoresAllCandidatesAsFreshFitsDo) {
    const Moments moments = Example().moments(layout);
    const Choice base{{own_column, baseline_column, layout.column(10, 2)}, {0, 2}};
    const std::vector<float> bias(layout.stride, 0.5F);
    std::vector<float> gains(10, 1);
    add_candidate_gains(Fit(moments, base), layout, bias, gains);
    for (std::size_t candidate = 0; candidate < gains.size(); ++candidate) {
        double mean = 0;
        for (std::size_t curve = 0; curve < curve_count; ++curve) {
            Choice extended = base;
            extended.columns.push_back(layout.column(candidate, curve));
            const Fit fit(moments, extended);
            const double sign_prior = fit.weights()[3] > 0 ? 1.5 : 0.5;
            mean += sign_prior * std::exp(fit.log_evidence() - Fit(moments, base).log_evidence()) /
                    curve_count;
        }
        EXPECT_NEAR(gains[candidate], 1 + std::log(mean), 0.02) << candidate;
    }
}

TEST(BayesRegression, GivesTheGradientThatFiniteDifferencesGive) {
    const Example example;
    const Filter filter = example.filter();
    const auto log_likelihood = [&](const std::vector<float>& input) {
        const Moments moments = make_moments(
            filter, std::vector<const float*>{nullptr, nullptr, nullptr, input.data()}, 4);
        return moments.row(outcome_column)[3] - moments.squares[3] / 2.0;
    };
    const std::vector<float> gradient =
        input_gradient(filter, example.inputs[1], 0, 0, std::vector<double>(3));
    for (std::size_t i = 0; i < gradient.size(); ++i) {
        std::vector<float> input = example.inputs[1];
        input[i] += 0.5F;
        const double above = log_likelihood(input);
        input[i] -= 1;
        EXPECT_NEAR(gradient[i], above - log_likelihood(input), 1e-3) << i;
    }
}

}  // namespace bni::bayes::series::regression_test
