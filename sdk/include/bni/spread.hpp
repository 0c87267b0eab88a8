// The mean and variance of values with gaps.
#pragma once

#include <cmath>
#include <span>

namespace bni {

/// All 0 if no value is known.
struct Spread {
    double count = 0;
    double mean = 0;
    double squares = 0;  ///< the sum of squared deviations, exactly 0 for equal values

    /// Skips NaN.
    explicit Spread(std::span<const double> values) {
        for (const double value : values) {
            if (std::isnan(value)) continue;
            const double step = value - mean;
            mean += step / ++count;
            squares += step * (value - mean);
        }
    }

    [[nodiscard]] double variance() const { return count > 0 ? squares / count : 0; }
    [[nodiscard]] double sample_variance() const { return count > 1 ? squares / (count - 1) : 0; }
};

}  // namespace bni
