// The predictors of a forest, ranked once so that no tree has to sort.
#pragma once

#include <algorithm>
#include <bni/bits.hpp>
#include <bni/ranks.hpp>
#include <cmath>

namespace bni::forest {

using Row = std::uint32_t;
using Feature = std::uint32_t;
/// A place among the distinct levels of one feature. Signed, as vector comparisons are.
using Rank = std::int32_t;

/// Serves all targets and threads of a run.
class Features {
public:
    /// `level(feature, row)` may be NaN, which reads as the feature's median.
    template <class Level>
    Features(std::size_t feature_count, std::size_t row_count, Level&& level)
        : row_count_(row_count),
          levels_(feature_count),
          by_feature_(feature_count * row_count),
          by_row_(by_feature_.size()) {
        std::vector<double> column(row_count);
        for (Feature feature = 0; feature < feature_count; ++feature) {
            for (Row row = 0; row < row_count; ++row) column[row] = level(feature, row);
            rank(feature, column);
        }
    }

    [[nodiscard]] std::size_t row_count() const { return row_count_; }
    /// The distinct levels, rising.
    [[nodiscard]] std::span<const double> levels(Feature feature) const { return levels_[feature]; }

    // Large nodes read many rows of one feature and small nodes many features of a few rows, so
    // the ranks are kept both ways.
    [[nodiscard]] const Rank* of_feature(Feature feature) const {
        return by_feature_.data() + feature * row_count_;
    }
    [[nodiscard]] const Rank* of_row(Row row) const {
        return by_row_.data() + row * levels_.size();
    }

private:
    void rank(Feature feature, std::span<const double> column) {
        std::vector<double>& levels = levels_[feature];
        levels = sorted_known(column);
        if (levels.empty()) levels.push_back(0);
        const double median = levels[levels.size() / 2];
        levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
        for (std::size_t row = 0; row < row_count_; ++row) {
            const double level = std::isnan(column[row]) ? median : column[row];
            const auto place = std::lower_bound(levels.begin(), levels.end(), level);
            by_feature_[feature * row_count_ + row] = by_row_[row * levels_.size() + feature] =
                static_cast<Rank>(place - levels.begin());
        }
    }

    std::size_t row_count_;
    std::vector<std::vector<double>> levels_;
    std::vector<Rank> by_feature_;
    std::vector<Rank> by_row_;
};

}  // namespace bni::forest
