// The scale on which the noise of expression levels is about the same at every level.
#pragma once

#include <cmath>

#include "../levels.hpp"
#include "conditions.hpp"

namespace bni::bayes {

struct LevelScale {
    bool is_logarithmic = false;  ///< such data keep their values
    double power = 1;
    double offset = 0;  ///< keeps a count of zero near a count of one

    [[nodiscard]] double stabilised(double level) const {
        return is_logarithmic ? level : std::pow(std::max(level, 0.0) + offset, power);
    }
    /// The amount of transcript that a stabilised level stands for.
    [[nodiscard]] double amount(double stabilised) const {
        // Keeps sums and ratios of amounts finite, whatever the unit.
        constexpr double largest_exponent = 300;
        if (is_logarithmic) {
            return std::exp2(std::clamp(stabilised, -largest_exponent, largest_exponent));
        }
        return std::pow(std::max(stabilised, 0.0), 1 / power);
    }
};

/// Tells logarithms from amounts, and gives amounts a first power for the noise model to refine.
[[nodiscard]] LevelScale guess_scale(const Data& data, const Design& design);

/// Per sample, what to divide its amounts by, or to subtract from its logarithms, so that
/// sequencing depth does not read as a response of every gene.
[[nodiscard]] std::vector<double> sample_depths(const Call& call, const Design& design,
                                                const LevelScale& scale);

/// 0 for no values.
[[nodiscard]] double lower_quartile_of(std::vector<double> values);

}  // namespace bni::bayes
