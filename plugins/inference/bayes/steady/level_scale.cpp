#include "level_scale.hpp"

namespace bni::bayes {
namespace {

std::vector<SampleIndex> samples_of(const Design& design) {
    std::vector<SampleIndex> samples;
    for (const Condition& condition : design.conditions) {
        samples.insert(samples.end(), condition.samples.begin(), condition.samples.end());
    }
    return samples;
}

/// Whether deleted genes read near zero, as they do on a scale of amounts.
bool deletions_read_zero(const Data& data, const Design& design) {
    constexpr double near_zero = 0.2;
    const std::vector<SampleIndex> samples = samples_of(design);
    std::vector<double> shares;
    for (const Condition& condition : design.conditions) {
        for (const Perturbation& applied : condition.perturbations) {
            if (applied.kind != BNI_KNOCKOUT) continue;
            const auto levels = data.levels(applied.gene);
            double top = 0;
            for (const SampleIndex sample : samples) top = std::max(top, levels[sample]);
            const double share = std::abs(levels[condition.samples.front()]) / top;
            if (std::isfinite(share)) shares.push_back(share);
        }
    }
    return !shares.empty() && median_of(shares) < near_zero;
}

}  // namespace

double lower_quartile_of(std::vector<double> values) {
    if (values.empty()) return 0;
    const auto quartile = values.begin() + std::ssize(values) / 4;
    std::ranges::nth_element(values, quartile);
    return *quartile;
}

LevelScale guess_scale(const Data& data, const Design& design) {
    const Magnitude magnitude = magnitude_of(extent_of(data.values));
    if (magnitude == Magnitude::large) return {.power = 0.4, .offset = 1};
    if (magnitude == Magnitude::shares ||
        (magnitude == Magnitude::moderate && deletions_read_zero(data, design))) {
        return {.power = 0.75};
    }
    return {.is_logarithmic = true};
}

std::vector<double> sample_depths(const Call& call, const Design& design, const LevelScale& scale) {
    std::vector<double> depths(call.data().sample_count());
    if (shows_depth(call.data()))
        depths = log_depths(call, samples_of(design), scale.is_logarithmic);
    if (scale.is_logarithmic) return depths;
    for (double& depth : depths) depth = std::exp(depth);
    return depths;
}

}  // namespace bni::bayes
