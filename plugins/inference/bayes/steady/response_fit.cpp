#include "response_fit.hpp"

namespace bni::bayes {
namespace {

/// Where a row's cross-product is; its precisions follow.
constexpr std::size_t row_start(std::size_t row) { return row * (row + 3) / 2; }

}  // namespace

double ResponseFit::extend(std::span<const Activity> regulator) {
    constexpr double near_underflow = 1e-200;
    trial_.resize(row_start(size_ + 1));
    const auto new_row = std::ranges::copy(system_, trial_.begin()).out;
    std::fill(new_row, trial_.end(), 0);
    trial_.back() = 1;
    double log_likelihood = 0;
    double precision_ratio = 1;
    for (const Activity& activity : regulator) {
        const Response& response = target_[activity.condition];
        if (response.variance == 0) continue;
        const double variance = response.variance + added_variance_[activity.condition];
        const double precision = 1 / (variance + activity.variance);
        const double change = precision - 1 / variance;
        log_likelihood -= change * response.deviation * response.deviation;
        precision_ratio *= precision * variance;
        if (precision_ratio < near_underflow) {
            log_likelihood += std::log(std::exchange(precision_ratio, 1));
        }
        *new_row += precision * activity.mean * response.deviation;
        trial_.back() += precision * activity.mean * activity.mean;
        if (added_variance_[activity.condition] == 0) continue;
        const auto mean_of = [&](std::size_t held) -> double {
            return means_[held * target_.size() + activity.condition];
        };
        for (std::size_t row = 0; row < size_; ++row) {
            const double mean = mean_of(row);
            if (mean == 0) continue;
            trial_[row_start(size_) + 1 + row] += precision * activity.mean * mean;
            trial_[row_start(row)] += change * mean * response.deviation;
            for (std::size_t column = 0; column <= row; ++column) {
                trial_[row_start(row) + 1 + column] += change * mean * mean_of(column);
            }
        }
    }
    return (log_likelihood + std::log(precision_ratio)) / 2;
}

double ResponseFit::eliminate() {
    double explained = 0;
    double determinant = 1;
    for (std::size_t pivot = 0; pivot <= size_; ++pivot) {
        const double cross = trial_[row_start(pivot)];
        const double precision = trial_[row_start(pivot) + 1 + pivot];
        const double inverse = 1 / precision;
        explained += cross * cross * inverse;
        determinant *= precision;
        for (std::size_t row = pivot + 1; row <= size_; ++row) {
            const double factor = trial_[row_start(row) + 1 + pivot] * inverse;
            if (factor == 0) continue;
            trial_[row_start(row)] -= factor * cross;
            for (std::size_t column = pivot + 1; column <= row; ++column) {
                trial_[row_start(row) + 1 + column] -=
                    factor * trial_[row_start(column) + 1 + pivot];
            }
        }
    }
    return (explained - std::log(std::min(determinant, std::numeric_limits<double>::max()))) / 2;
}

double ResponseFit::gain(std::span<const Activity> regulator) {
    const double unexplained = extend(regulator);
    return unexplained + eliminate() - weights_evidence_;
}

double ResponseFit::effect(std::span<const Activity> regulator) {
    extend(regulator);
    eliminate();
    return trial_[row_start(size_)] / std::sqrt(trial_.back());
}

void ResponseFit::add(std::span<const Activity> regulator) {
    extend(regulator);
    system_ = trial_;
    weights_evidence_ = eliminate();
    means_.resize((size_ + 1) * target_.size());
    for (const Activity& activity : regulator) {
        means_[size_ * target_.size() + activity.condition] = activity.mean;
        added_variance_[activity.condition] += activity.variance;
    }
    ++size_;
}

void ResponseFit::clear() {
    size_ = 0;
    weights_evidence_ = 0;
    system_.clear();
    means_.clear();
    std::ranges::fill(added_variance_, 0.0F);
}

}  // namespace bni::bayes
