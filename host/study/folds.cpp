#include "study/folds.hpp"

#include <fmt/core.h>

#include <map>

#include "support/errors.hpp"

namespace bni {

Folds::Folds(const Data& data, const Validation& validation) : series_(data.series) {
    if (!validation.holds_out) return;
    const auto has_steps = [](const Series& series) { return series.sample_count > 1; };
    const bool by_time_series = std::ranges::any_of(series_, has_steps);
    std::vector<bool> is_base(series_.size());
    for (const Series& series : series_) {
        if (series.base != BNI_NONE && series.perturbation_count > 0) is_base[series.base] = true;
    }
    fold_of_.assign(series_.size(), BNI_NONE);
    std::map<std::uint32_t, std::uint32_t> unit_of_group;
    std::uint32_t units = 0;
    for (std::size_t index = 0; index < series_.size(); ++index) {
        const Series& series = series_[index];
        if (by_time_series ? !has_steps(series) : is_base[index]) continue;
        fold_of_[index] = series.group == BNI_NONE
                              ? units
                              : unit_of_group.emplace(series.group, units).first->second;
        if (fold_of_[index] == units) ++units;
    }
    count_ = validation.folds == 0 ? units : validation.folds;
    if (units < std::max<std::size_t>(count_, 2)) {
        throw InputError(fmt::format(
            R"(validation needs {} independent series, and it has {}; use "validation": "none")",
            std::max<std::size_t>(count_, 2), units));
    }
    for (std::uint32_t& fold : fold_of_) {
        if (fold != BNI_NONE) fold %= count_;
    }
}

Fold Folds::operator[](std::size_t fold) const {
    const auto held_out = [&](std::size_t index) {
        return !fold_of_.empty() && fold_of_[index] == fold;
    };
    std::vector<bool> starts_a_test(series_.size());
    for (std::size_t index = 0; index < series_.size(); ++index) {
        const Series& series = series_[index];
        if (held_out(index) && is_steady(series) && series.base != BNI_NONE)
            starts_a_test[series.base] = true;
    }
    Fold parts;
    for (std::uint32_t index = 0; index < series_.size(); ++index) {
        if (!held_out(index)) parts.training.push_back(index);
        if (fold_of_.empty() || held_out(index) || starts_a_test[index])
            parts.test.push_back(index);
    }
    return parts;
}

std::vector<Word> sample_mask(const Data& data, std::span<const std::uint32_t> series) {
    std::vector<Word> mask(words_for(data.sample_count()));
    for (const std::uint32_t index : series) {
        const Series& one = data.series[index];
        for (SampleIndex t = 0; t < one.sample_count; ++t) set_bit(mask, one.first_sample + t);
    }
    return mask;
}

void join_series(Data& data) {
    const auto joinable = [](const Series& series) {
        return series.sample_count > 1 && series.perturbation_count == 0;
    };
    std::vector<Series> joined;
    std::vector<std::uint32_t> position;
    for (const Series& series : data.series) {
        if (joined.empty() || !joinable(joined.back()) || !joinable(series)) {
            joined.push_back(series);
        } else {
            // Times must go on rising, so the junction takes as long as the step after it.
            const auto times =
                std::span(data.times).subspan(series.first_sample, series.sample_count);
            const double shift =
                data.times[series.first_sample - 1] + (times[1] - times[0]) - times[0];
            for (double& time : times) time += shift;
            joined.back().sample_count += series.sample_count;
        }
        position.push_back(static_cast<std::uint32_t>(joined.size() - 1));
    }
    for (Series& series : joined) {
        if (series.base != BNI_NONE) series.base = position[series.base];
    }
    data.series = std::move(joined);
}

}  // namespace bni
