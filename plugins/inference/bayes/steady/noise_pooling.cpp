#include "noise_pooling.hpp"

#include <numeric>

namespace bni::bayes {
namespace {

bool tells_noise(const Scatter& gene) { return gene.freedom > 0.5 && gene.squares > 0; }

/// Corrected by the median of chi-square (Wilson and Hilferty), so that its median is unbiased.
double log_variance(const Scatter& gene) {
    return std::log(gene.squares / gene.freedom) - 3 * std::log(1 - 2 / (9 * gene.freedom));
}

double sampling_variance(const Scatter& gene) { return 2 / gene.freedom * (1 + 1 / gene.freedom); }

/// The variance that genes share, worth `freedom` observations of each.
struct SharedVariance {
    double variance = 0;
    double freedom = 1;
};

SharedVariance shared_variance(std::span<const Scatter> genes,
                               std::span<const std::size_t> members) {
    constexpr double least_difference = 0.01;
    constexpr double deviation_per_median_distance = 1.4826;
    const bool all_clipped =
        std::ranges::all_of(members, [&](std::size_t gene) { return genes[gene].is_clipped; });
    std::vector<double> logarithms;
    std::vector<double> errors;
    for (const std::size_t gene : members) {
        if (!tells_noise(genes[gene]) || (genes[gene].is_clipped && !all_clipped)) continue;
        logarithms.push_back(log_variance(genes[gene]));
        errors.push_back(sampling_variance(genes[gene]));
    }
    if (logarithms.empty()) return {};
    const double centre = median_of(logarithms);
    for (double& logarithm : logarithms) logarithm = std::abs(logarithm - centre);
    const double spread = deviation_per_median_distance * median_of(logarithms);
    return {std::exp(centre), 2 / std::max(least_difference, spread * spread - median_of(errors))};
}

}  // namespace

std::vector<double> pooled_noise(std::span<const Scatter> genes) {
    constexpr std::size_t genes_per_pool = 200;
    std::vector<std::size_t> by_level(genes.size());
    std::iota(by_level.begin(), by_level.end(), 0);
    std::ranges::stable_sort(by_level, {}, [&](std::size_t gene) { return genes[gene].level; });
    std::vector<double> noise(genes.size());
    const std::size_t pools = std::max<std::size_t>(1, genes.size() / genes_per_pool);
    for (std::size_t pool = 0; pool < pools; ++pool) {
        const std::size_t first = pool * genes.size() / pools;
        const auto members =
            std::span(by_level).subspan(first, (pool + 1) * genes.size() / pools - first);
        const SharedVariance shared = shared_variance(genes, members);
        for (const std::size_t gene : members) {
            const Scatter& own = genes[gene];
            const double variance =
                (own.squares + shared.freedom * shared.variance) / (own.freedom + shared.freedom);
            noise[gene] = std::sqrt(std::max(variance, own.is_clipped ? shared.variance : 0));
        }
    }
    return noise;
}

double noise_growth(std::span<const Scatter> genes) {
    // A weighted regression of log noise on log level, whose slope has a normal prior.
    constexpr double prior_precision = 20;
    double total = 0;
    double sum_x = 0;
    double sum_y = 0;
    double sum_xx = 0;
    double sum_xy = 0;
    for (const Scatter& gene : genes) {
        if (!tells_noise(gene) || gene.is_clipped) continue;
        const double weight = 4 / sampling_variance(gene);
        const double x = std::log(gene.level);
        const double y = log_variance(gene) / 2;
        total += weight;
        sum_x += weight * x;
        sum_y += weight * y;
        sum_xx += weight * x * x;
        sum_xy += weight * x * y;
    }
    if (total == 0) return 0;
    return (sum_xy - sum_x * sum_y / total) / (sum_xx - sum_x * sum_x / total + prior_precision);
}

void widen_if_restless(std::span<Response* const> context, double noise) {
    constexpr std::size_t fewest_conditions = 5;
    constexpr std::size_t most_conditions = 40;
    constexpr double deviation_per_quartile = 2.22;
    constexpr double efficiency = 0.5;
    constexpr double prior_freedom = 4;
    // A large context dominates the noise of the gene already.
    if (context.size() < fewest_conditions || context.size() > most_conditions) return;
    std::vector<double> squares;
    for (std::size_t a = 0; a < context.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            squares.push_back(2 * square((context[a]->level - context[b]->level) / noise) /
                              (context[a]->variance + context[b]->variance));
        }
    }
    const double freedom = efficiency * static_cast<double>(context.size() - 1);
    // Only what lies beyond two standard errors counts.
    const double excess = square(deviation_per_quartile) * lower_quartile_of(squares) - 1 -
                          2 * std::sqrt(2 / freedom);
    if (excess <= 0) return;
    for (Response* response : context) {
        response->variance *= static_cast<float>(1 + excess * freedom / (freedom + prior_freedom));
    }
}

}  // namespace bni::bayes
