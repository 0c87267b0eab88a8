// The points of all time series in a row, and the samples behind each.
#pragma once

#include <bni/data.hpp>
#include <cmath>

namespace bni::bayes::series {

struct Point {
    SampleIndex first_sample = 0;
    SampleIndex sample_count = 0;  ///< above 1 for replicates, and for a bin of cells
    std::uint32_t series = 0;      ///< in the data
    double time = 0;               ///< in the data's unit
    float step = 0;                ///< since the point before, in typical steps; 0 at a start
    float elapsed = 0;             ///< since the start, in typical steps
};

struct Timeline {
    std::vector<Point> points;
    std::vector<std::size_t> starts;  ///< the first point of each series, then the end
    double typical_step = 1;          ///< the median, in the data's unit
    float duration = 0;               ///< of the longest series, in typical steps

    /// Leaves out series with a single time. Cells in pseudotime are averaged in bins.
    explicit Timeline(const Data& data);

    [[nodiscard]] std::size_t size() const { return points.size(); }
    [[nodiscard]] std::size_t series_count() const { return starts.size() - 1; }
    [[nodiscard]] bool is_start(std::size_t point) const { return points[point].step == 0; }
    [[nodiscard]] bool is_end(std::size_t point) const {
        return point + 1 == size() || is_start(point + 1);
    }
};

/// The value that has `share` of the others below it.
[[nodiscard]] inline double quantile(std::vector<double> values, double share) {
    const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

}  // namespace bni::bayes::series
