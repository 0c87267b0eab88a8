#include "timeline.hpp"

namespace bni::bayes::series {
namespace {

/// Neighbours in pseudotime differ by noise alone, so bins lose nothing and bound the work.
SampleIndex samples_per_point(const Series& series) {
    constexpr SampleIndex max_bins = 100;
    if (series.kind != BNI_SERIES_PSEUDOTIME) return 1;
    return (series.sample_count + max_bins - 1) / max_bins;
}

std::vector<Point> points_of(const Data& data, std::uint32_t index) {
    const Series& series = data.series[index];
    const SampleIndex end = series.first_sample + series.sample_count;
    std::vector<Point> points;
    for (SampleIndex first = series.first_sample; first < end;) {
        SampleIndex next = std::min(first + samples_per_point(series), end);
        while (next < end && data.times[next] <= data.times[next - 1]) ++next;
        const double time = (data.times[first] + data.times[next - 1]) / 2;
        points.push_back({first, next - first, index, time, 0, 0});
        first = next;
    }
    return points;
}

}  // namespace

Timeline::Timeline(const Data& data) : starts{0} {
    std::vector<double> steps;
    for (std::uint32_t index = 0; index < data.series.size(); ++index) {
        const std::vector<Point> own = points_of(data, index);
        if (own.size() < 2) continue;
        for (std::size_t i = 1; i < own.size(); ++i) steps.push_back(own[i].time - own[i - 1].time);
        points.insert(points.end(), own.begin(), own.end());
        starts.push_back(points.size());
    }
    if (steps.empty()) return;
    typical_step = quantile(std::move(steps), 0.5);
    // Steps outside this range act like its ends, which single precision still holds.
    constexpr double shortest = 1e-4;
    constexpr double longest = 1e4;
    for (std::size_t series = 0; series < series_count(); ++series) {
        for (std::size_t i = starts[series] + 1; i < starts[series + 1]; ++i) {
            const double step = (points[i].time - points[i - 1].time) / typical_step;
            points[i].step = static_cast<float>(std::clamp(step, shortest, longest));
            points[i].elapsed = points[i - 1].elapsed + points[i].step;
            duration = std::max(duration, points[i].elapsed);
        }
    }
}

}  // namespace bni::bayes::series
