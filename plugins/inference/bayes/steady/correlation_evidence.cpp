#include "correlation_evidence.hpp"

#include <numeric>

#include "../stateless_evidence.hpp"
#include "untested_genes.hpp"

namespace bni::bayes {
namespace {

/// More samples than this are thinned: by then the model's own error outweighs that of sampling.
constexpr std::size_t most_samples = 4000;
/// The prior variance of a coefficient, relative to the variance that the model leaves.
constexpr double coefficient_variance = 0.5;
/// Regulation is not linear in ranks, so what the parents explain leaves a misfit that many samples
/// would take for further links. Log evidence beyond this grows only logarithmically.
constexpr double trusted_evidence = 100;

/// Padded with zeros to whole blocks, which the compiler turns into vectors.
using Column = std::vector<float>;
constexpr std::size_t block_length = 16;

double inner_product(const Column& a, const Column& b) {
    std::array<float, block_length> sums{};
    for (std::size_t first = 0; first < a.size(); first += block_length) {
#pragma GCC unroll 16
        for (std::size_t i = 0; i < block_length; ++i) sums[i] += a[first + i] * b[first + i];
    }
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

/// Centred ranks with a unit sum of squares; 0 where a level is missing. Ranks make counts,
/// logarithms and 0/1 values alike, and tame outliers.
Column unit_ranks(std::span<const double> levels, std::span<const SampleIndex> samples) {
    std::vector<double> sorted;
    for (const SampleIndex sample : samples) {
        if (!std::isnan(levels[sample])) sorted.push_back(levels[sample]);
    }
    std::ranges::sort(sorted);
    Column ranks((samples.size() + block_length - 1) / block_length * block_length);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (std::isnan(levels[samples[i]])) continue;
        const auto [first, end] =
            std::equal_range(sorted.begin(), sorted.end(), levels[samples[i]]);
        ranks[i] = static_cast<float>((first - sorted.begin()) - (sorted.end() - end));
    }
    const auto norm = static_cast<float>(std::sqrt(inner_product(ranks, ranks)));
    for (float& rank : ranks) rank /= std::max(norm, 1.0F);
    return ranks;
}

/// Regresses each gene on its parents, as in the neighbourhood selection of graphical models.
class CorrelationEvidence final : public StatelessEvidence {
public:
    CorrelationEvidence(const Call& call, std::span<const SampleIndex> samples)
        : columns_(call.data().gene_count()),
          freedom_(static_cast<double>(samples.size() - 1)),
          ridge_(1 / (coefficient_variance * std::max(freedom_, 1.0))) {
        call.parallel_for(call.data().gene_count(), [&](Gene gene) {
            columns_[gene] = unit_ranks(call.data().levels(gene), samples);
        });
    }

    [[nodiscard]] Traits traits() const override {
        return {.sweeps = 40, .shape = {.hub_concentration = 1, .co_regulation = 0}};
    }
    [[nodiscard]] bool directs(Gene /*regulator*/) const override { return false; }

    void add_gains(Gene target, Genes base, Genes candidates,
                   std::span<float> gains) const override {
        const Regression regression = regress(target, base);
        const double before = fit_evidence(regression.residual);
        for (std::size_t c = 0; c < candidates.size(); ++c) {
            const Extension added = extend(regression, candidates[c]);
            const double after =
                fit_evidence(regression.residual - added.explained * added.explained);
            gains[c] += static_cast<float>(after - before - std::log(added.remainder / ridge_) / 2);
        }
    }

    void add_effects(Gene target, Genes parents, std::span<double> effects) const override {
        for (std::size_t k = 0; k < parents.size(); ++k) {
            const Regression others = regress(target, all_but(parents, k));
            effects[k] +=
                extend(others, parents[k]).explained * std::sqrt(freedom_ / others.residual);
        }
    }

private:
    /// One row of the Cholesky factor of the parents' Gram matrix plus the ridge.
    struct Extension {
        Gene gene = 0;
        std::vector<double> factors;
        double remainder = 0;  ///< the square of the diagonal element
        double explained = 0;  ///< the target's coordinate along the new direction
    };
    struct Regression {
        Gene target = 0;
        std::vector<Extension> rows;
        double residual = 1;
    };

    [[nodiscard]] double fit_evidence(double residual) const {
        const double plain = -freedom_ / 2 * std::log(std::max(residual, 1e-9));
        return trusted_evidence * std::log1p(plain / trusted_evidence);
    }

    [[nodiscard]] Extension extend(const Regression& regression, Gene gene) const {
        Extension added{
            gene, {}, 1 + ridge_, inner_product(columns_[gene], columns_[regression.target])};
        added.factors.reserve(regression.rows.size());
        for (const Extension& row : regression.rows) {
            const double shared = std::inner_product(row.factors.begin(), row.factors.end(),
                                                     added.factors.begin(), 0.0);
            const double factor = (inner_product(columns_[gene], columns_[row.gene]) - shared) /
                                  std::sqrt(row.remainder);
            added.factors.push_back(factor);
            added.remainder -= factor * factor;
            added.explained -= factor * row.explained;
        }
        added.remainder = std::max(added.remainder, ridge_);
        added.explained /= std::sqrt(added.remainder);
        return added;
    }

    [[nodiscard]] Regression regress(Gene target, Genes parents) const {
        Regression regression{target, {}, 1};
        for (const Gene parent : parents) {
            regression.rows.push_back(extend(regression, parent));
            regression.residual -=
                regression.rows.back().explained * regression.rows.back().explained;
        }
        return regression;
    }

    std::vector<Column> columns_;
    double freedom_;
    double ridge_;
};

}  // namespace

std::unique_ptr<Evidence> correlation_evidence(const Call& call) {
    const Data& data = call.data();
    if (!is_mostly_unperturbed(data)) return nullptr;
    std::vector<SampleIndex> samples = unperturbed_samples(data);
    if (samples.size() > most_samples) {
        for (std::size_t i = 0; i < most_samples; ++i)
            samples[i] = samples[i * samples.size() / most_samples];
        samples.resize(most_samples);
    }
    return std::make_unique<CorrelationEvidence>(call, samples);
}

}  // namespace bni::bayes
