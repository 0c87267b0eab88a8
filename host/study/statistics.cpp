#include "study/statistics.hpp"

#include <boost/math/distributions/students_t.hpp>

#include <numeric>

namespace bni {

Estimate estimate_mean(std::span<const double> values) {
    if (values.empty()) return {};
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    if (values.size() == 1) return {mean};
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    const double error = std::sqrt(squares / (count - 1) / count);
    if (!std::isfinite(error)) return {mean};
    if (error == 0) return {mean, mean, mean, mean == 0 ? 1.0 : 0.0};
    const boost::math::students_t student(count - 1);
    const double reach = quantile(student, 0.975) * error;
    return {mean, mean - reach, mean + reach, 2 * cdf(student, -std::abs(mean) / error)};
}

std::vector<double> holm(std::span<const double> p, std::size_t untested) {
    std::vector<std::size_t> rising;
    for (std::size_t i = 0; i < p.size(); ++i) {
        if (!std::isnan(p[i])) rising.push_back(i);
    }
    std::ranges::sort(rising, {}, [&](std::size_t i) { return p[i]; });
    std::vector<double> corrected(p.size(), missing);
    auto remaining = static_cast<double>(rising.size() + untested);
    double highest = 0;
    for (const std::size_t i : rising) {
        highest = std::max(highest, std::min(1.0, remaining-- * p[i]));
        corrected[i] = highest;
    }
    return corrected;
}

}  // namespace bni
