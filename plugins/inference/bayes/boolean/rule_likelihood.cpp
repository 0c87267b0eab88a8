#include "rule_likelihood.hpp"

#include <array>
#include <bni/bits.hpp>

#include "../stateless_evidence.hpp"

namespace bni::bayes {
namespace {

constexpr double arbitrary_rule_share = 0.02;
/// Without inputs, the table stands for a gene that nothing explains.
constexpr double unexplained_share = 0.5;
/// An arbitrary table gives each pattern its own rate of ones, under Beta(a, a).
constexpr double table_concentration = 0.6;
constexpr std::size_t most_tabled = 160;

constexpr std::array<std::size_t, RuleLikelihood::max_inputs + 1> powers_of_three{
    1, 3, 9, 27, 81, 243, 729, 2187};

/// A cube is a set of patterns, numbered in base 3: a digit is its input's value, or 2 if the
/// input is free. So the two halves of a cube have lower numbers than the cube.
struct CubeShape {
    std::uint8_t free = 0;     ///< a bit per input
    std::uint8_t pattern = 0;  ///< the values of the others
};

constexpr auto cube_shapes = [] {
    std::array<CubeShape, powers_of_three.back()> shapes{};
    for (std::size_t cube = 0; cube < shapes.size(); ++cube) {
        for (std::size_t input = 0; input < RuleLikelihood::max_inputs; ++input) {
            const std::size_t digit = cube / powers_of_three[input] % 3;
            const auto bit = static_cast<std::uint8_t>(1U << input);
            if (digit == 1) shapes[cube].pattern |= bit;
            if (digit == 2) shapes[cube].free |= bit;
        }
    }
    return shapes;
}();

std::vector<double> log_rising_factorials(double start, std::size_t max_count) {
    std::vector<double> sums(max_count + 1);
    for (std::size_t count = 0; count < max_count; ++count) {
        sums[count + 1] = sums[count] + std::log(start + static_cast<double>(count));
    }
    return sums;
}

}  // namespace

RuleLikelihood::RuleLikelihood(const RulePrior& prior, std::size_t max_count)
    : on_share_(prior.on_share),
      errors_(log_rising_factorials(prior.errors, max_count)),
      successes_(log_rising_factorials(prior.successes, max_count)),
      trials_(log_rising_factorials(prior.errors + prior.successes, max_count)),
      table_outputs_(log_rising_factorials(table_concentration, max_count)),
      table_trials_(log_rising_factorials(2 * table_concentration, max_count)),
      tabled_(std::min(most_tabled, max_count + 1)),
      layers_(tabled_ * tabled_) {
    for (std::size_t errors = 0; errors < tabled_; ++errors) {
        for (std::size_t successes = 0; successes < tabled_ && errors + successes <= max_count;
             ++successes) {
            layers_[errors * tabled_ + successes] = computed_layer_likelihood(errors, successes);
        }
    }
}

double RuleLikelihood::computed_layer_likelihood(std::size_t errors, std::size_t successes) const {
    return std::exp(errors_[errors] + successes_[successes] - trials_[errors + successes]);
}

double RuleLikelihood::layer_likelihood(std::uint32_t errors, std::uint32_t successes) const {
    return std::max(errors, successes) < tabled_ ? layers_[errors * tabled_ + successes]
                                                 : computed_layer_likelihood(errors, successes);
}

// A rule's first layer decides one half of a cube, and a rule on one input fewer takes the other.
double RuleLikelihood::operator()(std::span<const OutputCounts> patterns,
                                  std::vector<Cube>& cubes) const {
    const std::size_t cube_count = powers_of_three[std::bit_width(patterns.size()) - 1];
    if (cubes.size() < cube_count) cubes.resize(cube_count);
    double table = 0;
    for (std::size_t index = 0; index < cube_count; ++index) {
        const CubeShape shape = cube_shapes[index];
        Cube& cube = cubes[index];
        if (shape.free == 0) {
            cube.counts = patterns[shape.pattern];
            table += table_outputs_[cube.counts.zeros] + table_outputs_[cube.counts.ones] -
                     table_trials_[cube.counts.zeros + cube.counts.ones];
        } else {
            const std::size_t step =
                powers_of_three[static_cast<std::size_t>(std::countr_zero(shape.free))];
            const Cube& low = cubes[index - 2 * step];
            const Cube& high = cubes[index - step];
            cube.counts = {low.counts.zeros + high.counts.zeros,
                           low.counts.ones + high.counts.ones};
            // The halves of the last input must differ, or it would not matter.
            cube.rule = (low.off * high.on + low.on * high.off) / 2;
        }
        cube.off = layer_likelihood(cube.counts.ones, cube.counts.zeros);
        cube.on = layer_likelihood(cube.counts.zeros, cube.counts.ones);
        cube.layer = on_share_ * cube.on + (1 - on_share_) * cube.off;
        if (shape.free == 0) cube.rule = (cube.off + cube.on) / 2;
        if ((shape.free & (shape.free - 1)) == 0) continue;
        double sum = 0;
        double ways = 0;
        for_each_one(shape.free, [&](std::size_t input) {
            const Cube& low = cubes[index - 2 * powers_of_three[input]];
            const Cube& high = cubes[index - powers_of_three[input]];
            sum += low.layer * high.rule + high.layer * low.rule;
            ways += 2;
        });
        cube.rule = sum / ways;
    }
    const double table_share = patterns.size() == 1 ? unexplained_share : arbitrary_rule_share;
    // The sum underflows only on a thousand or more unexplained values, where the table serves.
    const double canalysing = (1 - table_share) * cubes[cube_count - 1].rule;
    return log_sum(std::log(table_share) + table,
                   canalysing > 0 ? std::log(canalysing) : log_of_zero);
}

}  // namespace bni::bayes
