// The statistics of a summary.
#pragma once

#include <bni/data.hpp>

namespace bni {

/// What cannot be computed is NaN: everything without values, and the interval with one.
struct Estimate {
    double mean = missing;
    double low = missing;  ///< of the 95% interval, from Student's t
    double high = missing;
    double p = missing;  ///< two-sided, for a true mean of 0
};

[[nodiscard]] Estimate estimate_mean(std::span<const double> values);

/// Holm's correction of the p values that are not NaN, in a family that has `untested` more.
[[nodiscard]] std::vector<double> holm(std::span<const double> p, std::size_t untested = 0);

}  // namespace bni
