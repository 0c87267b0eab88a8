#include "rank_profiles.hpp"

#include <bni/ranks.hpp>
#include <bni/spread.hpp>

#include "../kernels.hpp"
#include "../levels.hpp"

namespace bni::bayes {
namespace {

using Ranks = AlignedVector<float>;

/// A column that is shorter than `least` stays short of 1.
void scale_to_unit(Ranks& column, float least) {
    const float length = std::max(std::sqrt(inner_product(column, column)), least);
    for (float& value : column) value /= length;
}

Ranks unit_ranks(std::vector<double> levels) {
    to_centred_ranks(levels);
    Ranks ranks(whole_blocks(levels.size()));
    for (std::size_t i = 0; i < levels.size(); ++i) ranks[i] = static_cast<float>(levels[i]);
    scale_to_unit(ranks, 1);
    return ranks;
}

/// The number of normal values whose sum of squares is spread as evenly as that of the ranks.
double effective_samples(const Ranks& ranks) {
    constexpr double normal_kurtosis = 3;
    double fourth_powers = 0;
    for (const double rank : ranks) fourth_powers += rank * rank * rank * rank;
    return fourth_powers > 0 ? normal_kurtosis / fourth_powers : infinity;
}

/// Normalised single cells still show their depth, in how many genes read zero.
bool shows_dropouts(const Data& data) {
    constexpr std::ptrdiff_t values_per_zero = 5;
    return !data.was_binary && data.gene_count() >= genes_to_normalise_counts &&
           values_per_zero * std::ranges::count(data.values, 0.0) > std::ssize(data.values);
}

/// The samples in order of how high their genes rank on average.
Ranks depth_ranks(std::span<const RankProfile> profiles, std::size_t samples) {
    std::vector<double> sums(samples);
    for (const RankProfile& profile : profiles) {
        for (std::size_t i = 0; i < samples; ++i) sums[i] += profile.ranks[i];
    }
    return unit_ranks(sums);
}

void remove_direction(Ranks& column, const Ranks& direction) {
    const float overlap = inner_product(column, direction);
    for (std::size_t i = 0; i < column.size(); ++i) column[i] -= overlap * direction[i];
}

/// Subtracts the polynomial in the depth that fits the ranks best where the level is known.
void remove_depth(Ranks& ranks, std::span<const double> levels, const Ranks& depth,
                  std::size_t degree) {
    // What is shorter than this is rounding, and must not be blown up to a profile.
    constexpr float least_length = 1e-3F;
    std::vector<Ranks> basis;
    Ranks power(ranks.size());
    for (std::size_t i = 0; i < levels.size(); ++i) power[i] = std::isnan(levels[i]) ? 0 : 1;
    while (basis.size() <= degree) {
        scale_to_unit(power, std::numeric_limits<float>::min());
        Ranks direction = power;
        for (const Ranks& lower : basis) remove_direction(direction, lower);
        scale_to_unit(direction, least_length);
        remove_direction(ranks, direction);
        basis.push_back(std::move(direction));
        for (std::size_t i = 0; i < power.size(); ++i) power[i] *= depth[i];
    }
    scale_to_unit(ranks, least_length);
}

}  // namespace

std::vector<RankProfile> rank_profiles(const Call& call, std::span<const SampleIndex> samples) {
    const Data& data = call.data();
    const auto levels_of = [&](GeneIndex gene) {
        std::vector<double> levels;
        for (const SampleIndex sample : samples) levels.push_back(data.levels(gene)[sample]);
        return levels;
    };
    std::vector<RankProfile> profiles(data.gene_count());
    call.parallel_for(data.gene_count(), [&](GeneIndex gene) {
        RankProfile& profile = profiles[gene];
        const std::vector<double> levels = levels_of(gene);
        profile.ranks = unit_ranks(levels);
        const double worth = std::min(Spread(levels).count, effective_samples(profile.ranks));
        profile.freedom = std::max(worth - 1, 0.0);
    });
    if (!shows_raw_depth(data) && !shows_dropouts(data)) return profiles;

    // Dividing by the depth would not do: a shallow sample would keep its many zeros.
    constexpr std::size_t samples_per_degree = 30;
    const std::size_t degree = std::clamp<std::size_t>(samples.size() / samples_per_degree, 1, 3);
    const Ranks depth = depth_ranks(profiles, samples.size());
    call.parallel_for(data.gene_count(), [&](GeneIndex gene) {
        RankProfile& profile = profiles[gene];
        remove_depth(profile.ranks, levels_of(gene), depth, degree);
        profile.freedom = std::max(profile.freedom - static_cast<double>(degree), 0.0);
    });
    return profiles;
}

}  // namespace bni::bayes
