#include "data/resample.hpp"

#include <fmt/core.h>

#include <cmath>

#include "data/measurements.hpp"

namespace bni::tables {
namespace {

/// A share of the way from one sample to the next.
struct Blend {
    SampleIndex from = 0;
    double share = 0;
};

/// Keeps 3 * 0.1 from missing the sample at 0.3.
constexpr double step_slack = 1e-9;

double point_count(const Data& data, const Series& series, double step) {
    if (series.kind != BNI_SERIES_TIME) return series.sample_count;
    const double span =
        data.times[series.first_sample + series.sample_count - 1] - data.times[series.first_sample];
    return std::floor(span / step + step_slack) + 1;
}

}  // namespace

Data resampled(const Data& data, double step) {
    double total = 0;
    for (const Series& series : data.series) total += point_count(data, series, step);
    constexpr double beyond_any_limit = 1e12;
    require_within_limits(fmt::format("--resample {}", step), data.gene_count(),
                          static_cast<std::size_t>(std::min(total, beyond_any_limit)));
    Data result{.genes = data.genes, .was_binary = data.was_binary};
    std::vector<Blend> blends;
    for (const Series& series : data.series) {
        const SampleIndex last = series.first_sample + series.sample_count - 1;
        std::vector<double> times(static_cast<std::size_t>(point_count(data, series, step)));
        SampleIndex from = series.first_sample;
        for (std::size_t i = 0; i < times.size(); ++i) {
            const bool even = series.kind == BNI_SERIES_TIME;
            const double slack = even ? step * step_slack : 0;
            times[i] = even ? data.times[series.first_sample] + static_cast<double>(i) * step
                            : data.times[series.first_sample + i];
            while (from < last && data.times[from + 1] <= times[i] + slack) ++from;
            const bool measured = from == last || times[i] <= data.times[from] + slack;
            if (measured) times[i] = data.times[from];
            const double share = measured ? 0
                                          : (times[i] - data.times[from]) /
                                                (data.times[from + 1] - data.times[from]);
            blends.push_back({from, data.was_binary ? 0 : share});
            result.samples.push_back(
                measured ? data.samples[from]
                         : fmt::format("{}+{:g}", data.samples[from], times[i] - data.times[from]));
            if (!data.weights.empty())
                result.weights.push_back(data.weights[measured ? from : from + 1]);
        }
        result.add_series(series.kind, times, data.perturbations_of(series), series.base);
        result.series.back().group = series.group;
    }
    result.values.reserve(data.genes.size() * blends.size());
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        const auto levels = data.levels(gene);
        for (const auto [from, share] : blends) {
            // std::lerp would lose a NaN.
            result.values.push_back(share == 0
                                        ? levels[from]
                                        : levels[from] + share * (levels[from + 1] - levels[from]));
        }
    }
    return result;
}

}  // namespace bni::tables
