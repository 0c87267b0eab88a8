#include "level_scale.hpp"

namespace bni::bayes {
namespace {

constexpr double largest_logarithm = 40;
/// Logarithms of a set of genes reach higher than this; shares and fold changes seldom do.
constexpr double largest_share = 4;
/// With fewer genes, a response of most of them is as likely as a difference in depth.
constexpr std::size_t genes_to_normalise_counts = 30;
constexpr std::size_t genes_to_normalise_levels = 500;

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

double median_of(std::vector<double> values) {
    if (values.empty()) return 0;
    const auto upper = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, upper);
    if (values.size() % 2 == 1) return *upper;
    return (*std::max_element(values.begin(), upper) + *upper) / 2;
}

double lower_quartile_of(std::vector<double> values) {
    if (values.empty()) return 0;
    const auto quartile = values.begin() + std::ssize(values) / 4;
    std::ranges::nth_element(values, quartile);
    return *quartile;
}

LevelScale guess_scale(const Data& data, const Design& design) {
    double low = infinity;
    double high = -infinity;
    for (const double level : data.values) {
        low = std::min(low, level);
        high = std::max(high, level);
    }
    // Noise can take an amount a little below zero.
    if (low < -high / 4) return {.is_logarithmic = true};
    if (high > largest_logarithm) return {.power = 0.4, .offset = 1};
    if (high < largest_share || deletions_read_zero(data, design)) return {.power = 0.75};
    return {.is_logarithmic = true};
}

std::vector<double> sample_depths(const Data& data, const Design& design, const LevelScale& scale) {
    std::vector<double> depths(data.sample_count(), scale.is_logarithmic ? 0 : 1);
    const bool are_counts = scale.offset > 0 && std::ranges::none_of(data.values, [](double level) {
                                return level > std::floor(level);
                            });
    if (data.gene_count() < (are_counts ? genes_to_normalise_counts : genes_to_normalise_levels)) {
        return depths;
    }
    // The median of ratios (Anders and Huber 2010), over the genes that a sample detects.
    const std::vector<SampleIndex> samples = samples_of(design);
    const auto logarithm = [&](GeneIndex gene, SampleIndex sample) {
        const double level = data.levels(gene)[sample];
        return scale.is_logarithmic ? level : std::log(level);
    };
    std::vector<std::vector<double>> ratios(data.sample_count());
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        std::vector<double> detected;
        for (const SampleIndex sample : samples) {
            const double value = logarithm(gene, sample);
            if (std::isfinite(value)) detected.push_back(value);
        }
        const double usual = median_of(detected);
        for (const SampleIndex sample : samples) {
            const double ratio = logarithm(gene, sample) - usual;
            if (std::isfinite(ratio)) ratios[sample].push_back(ratio);
        }
    }
    for (const SampleIndex sample : samples) {
        const double shift = median_of(std::move(ratios[sample]));
        depths[sample] = scale.is_logarithmic ? shift : std::exp(shift);
    }
    return depths;
}

}  // namespace bni::bayes
