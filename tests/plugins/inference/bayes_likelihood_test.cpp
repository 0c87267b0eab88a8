// The fast likelihoods of the steady-state and 0/1 terms against plain twins.
#include <numeric>

#include "../../support/harness.hpp"
#include "plugins/inference/bayes/boolean/rule_likelihood.cpp"
#include "plugins/inference/bayes/steady/response_fit.cpp"

namespace bni::bayes_likelihood_test {

using namespace bayes;

double beta_likelihood(double first, double second, double prior_first, double prior_second) {
    const auto log_beta = [](double a, double b) {
        return std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b);
    };
    return std::exp(log_beta(first + prior_first, second + prior_second) -
                    log_beta(prior_first, prior_second));
}

/// Bit m of `values` and of `outputs` belongs to layer m.
double likelihood_of_rule(std::span<const OutputCounts> patterns,
                          std::span<const std::size_t> order, Word values, Word outputs,
                          const RulePrior& prior) {
    double likelihood = 1;
    for (std::size_t layer = 0; layer <= order.size(); ++layer) {
        const bool output =
            layer < order.size() ? bit_at({&outputs, 1}, layer) : !bit_at({&outputs, 1}, layer - 1);
        double errors = 0;
        double successes = 0;
        for (Word pattern = 0; pattern < patterns.size(); ++pattern) {
            std::size_t deciding = 0;
            while (deciding < order.size() &&
                   bit_at({&pattern, 1}, order[deciding]) != bit_at({&values, 1}, deciding)) {
                ++deciding;
            }
            if (deciding != layer) continue;
            (output ? errors : successes) += patterns[pattern].zeros;
            (output ? successes : errors) += patterns[pattern].ones;
        }
        likelihood *= beta_likelihood(errors, successes, prior.errors, prior.successes);
        if (layer + 1 < order.size()) likelihood *= output ? prior.on_share : 1 - prior.on_share;
    }
    return likelihood / 2;
}

TEST(BayesLikelihoods, TheSumOverCanalysingRulesMatchesTheirEnumeration) {
    Random random = test::seeded_random(1);
    const RulePrior prior{0.4, 5, 0.8};
    const RuleLikelihood likelihood(prior, 1000);
    std::vector<RuleLikelihood::Cube> cubes;
    for (std::size_t inputs = 1; inputs <= 4; ++inputs) {
        std::vector<OutputCounts> patterns(std::size_t{1} << inputs);
        double table = 1;
        for (std::size_t pattern = 0; pattern < patterns.size(); ++pattern) {
            patterns[pattern] = {random.below(pattern == 1 ? 2U : 50U),
                                 pattern == 1 ? 9 : random.below(2U)};
            table *= beta_likelihood(patterns[pattern].zeros, patterns[pattern].ones, 0.6, 0.6);
        }
        std::vector<std::size_t> order(inputs);
        std::iota(order.begin(), order.end(), 0);
        double sum = 0;
        double forms = 0;
        do {
            for (Word values = 0; values < patterns.size(); ++values, ++forms) {
                for (Word outputs = 0; outputs < patterns.size(); ++outputs) {
                    sum += likelihood_of_rule(patterns, order, values, outputs, prior);
                }
            }
        } while (std::ranges::next_permutation(order).found);
        EXPECT_NEAR(likelihood(patterns, cubes), std::log(0.98 * sum / forms + 0.02 * table), 1e-8);
    }
}

/// The log density of the measured responses under their full covariance matrix, up to a constant.
double dense_evidence(std::span<const Response> responses,
                      std::span<const std::vector<Activity>> parents) {
    const std::size_t count = responses.size();
    std::vector covariance(count, std::vector<double>(count));
    std::vector<double> residuals;
    for (std::size_t c = 0; c < count; ++c) {
        covariance[c][c] = responses[c].variance;
        residuals.push_back(responses[c].deviation);
    }
    for (const std::vector<Activity>& parent : parents) {
        for (const Activity& a : parent) {
            covariance[a.condition][a.condition] += a.variance;
            for (const Activity& b : parent)
                covariance[a.condition][b.condition] += a.mean * b.mean;
        }
    }
    double evidence = 0;
    for (std::size_t c = 0; c < count; ++c) {
        if (responses[c].variance == 0) continue;
        evidence -=
            (std::log(covariance[c][c]) + residuals[c] * residuals[c] / covariance[c][c]) / 2;
        for (std::size_t later = c + 1; later < count; ++later) {
            const double slope = covariance[later][c] / covariance[c][c];
            residuals[later] -= slope * residuals[c];
            for (std::size_t other = 0; other < count; ++other) {
                covariance[later][other] -= slope * covariance[c][other];
            }
        }
    }
    return evidence;
}

TEST(BayesLikelihoods, TheSparseResponseFitMatchesTheDenseNormalDensity) {
    Random random = test::seeded_random(2);
    const auto draw = [&](double low, double high) {
        return static_cast<float>(random.uniform(low, high));
    };
    std::vector<Response> responses(12);
    for (Response& response : responses)
        response = {.deviation = draw(-8, 8), .variance = draw(1, 2)};
    responses[3].variance = 0;
    ResponseFit fit(responses);
    std::vector<std::vector<Activity>> parents;
    while (parents.size() < 6) {
        const double before = dense_evidence(responses, parents);
        parents.emplace_back();
        for (std::uint32_t c = 0; c < responses.size(); ++c) {
            if (random.chance(0.4)) parents.back().push_back({c, draw(-5, 5), draw(0.1, 3)});
        }
        EXPECT_NEAR(fit.gain(parents.back()), dense_evidence(responses, parents) - before, 1e-4);
        fit.add(parents.back());
    }
}

}  // namespace bni::bayes_likelihood_test
