// The likelihood of 0/1 data under an unknown rule on known inputs.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace bni::bayes {

/// How often the output is 0 and 1 at one pattern of the inputs.
struct OutputCounts {
    std::uint32_t zeros = 0;
    std::uint32_t ones = 0;
};

struct RulePrior {
    /// Each layer of a rule errs at its own rate, which has a beta prior with these two counts.
    double errors = 1;
    double successes = 9;
    double on_share = 0.5;  ///< the probability that a layer which applies switches the gene on
};

/// Averages over all nested canalysing functions of the inputs, with a small share for arbitrary
/// truth tables.
class RuleLikelihood {
public:
    /// The work grows as 3^inputs.
    static constexpr std::size_t max_inputs = 7;

    RuleLikelihood(const RulePrior& prior, std::size_t max_count);

    /// Working memory, for one thread.
    struct Cube {
        OutputCounts counts;
        double off = 0;    ///< the likelihood of the cube as a layer that gives 0
        double on = 0;     ///< and as one that gives 1
        double layer = 0;  ///< as a layer of either kind
        double rule = 0;   ///< under a rule on all its free inputs
    };

    /// The log likelihood. Bit i of an index into `patterns` is the value of input i.
    [[nodiscard]] double operator()(std::span<const OutputCounts> patterns,
                                    std::vector<Cube>& cubes) const;

private:
    [[nodiscard]] double layer_likelihood(std::uint32_t errors, std::uint32_t successes) const;
    [[nodiscard]] double computed_layer_likelihood(std::size_t errors, std::size_t successes) const;

    double on_share_;
    /// Logarithms of rising factorials, by count.
    std::vector<double> errors_, successes_, trials_, table_outputs_, table_trials_;
    std::size_t tabled_;
    std::vector<double> layers_;  ///< layer_likelihood() of counts below `tabled_`
};

}  // namespace bni::bayes
