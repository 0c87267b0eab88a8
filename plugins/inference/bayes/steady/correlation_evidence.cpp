#include "correlation_evidence.hpp"

#include <numeric>

#include "../kernels.hpp"
#include "../stateless_evidence.hpp"
#include "rank_profiles.hpp"
#include "untested_genes.hpp"

namespace bni::bayes {
namespace {

/// More samples than this are thinned: by then the model's own error outweighs that of sampling.
constexpr std::size_t most_samples = 4000;
/// The prior variance of a coefficient, relative to the variance that the model leaves.
constexpr double coefficient_variance = 0.5;
/// Regulation is not linear in ranks, so what the parents explain leaves a misfit that many samples
/// would take for further links. Log evidence beyond this grows only logarithmically.
constexpr float trusted_evidence = 100;

/// The ridge regression of one gene's ranks on those of its parents.
class RankRegression {
public:
    /// What one more parent would add.
    struct Extension {
        double remainder = 0;  ///< its sum of squares beyond the parents, plus the ridge
        double cross = 0;      ///< the product of that part with the target
    };

    RankRegression(std::span<const RankProfile> profiles, Gene target, Genes parents)
        : profiles_(profiles),
          target_(profiles[target]),
          ridge_(1 / (coefficient_variance * std::max(target_.freedom, 1.0))) {
        for (const Gene parent : parents) {
            const Extension added = extend(parent);
            const double scale = 1 / std::sqrt(added.remainder);
            rows_.push_back({parent, factors_, scale, added.cross * scale});
            residual_ -= rows_.back().explained * rows_.back().explained;
            factors_.emplace_back();
        }
        residual_ = std::max(residual_, least_residual);
    }

    /// gains[c] += the log evidence that the candidate would add as a further parent.
    void add_gains(Genes candidates, std::span<float> gains) {
        // The place after the last candidate stands for the parents alone.
        std::vector<float> fits(whole_blocks(candidates.size() + 1), static_cast<float>(residual_));
        std::vector<float> volumes(fits.size(), 1);
        for (std::size_t c = 0; c < candidates.size(); ++c) {
            const auto [remainder, cross] = extend(candidates[c]);
            fits[c] =
                static_cast<float>(std::max(residual_ - cross * cross / remainder, least_residual));
            volumes[c] = static_cast<float>(remainder / ridge_);
        }
        take_logarithms(volumes);
        take_logarithms(fits);
        const auto sharpness = static_cast<float>(target_.freedom / 2 / trusted_evidence);
        for (float& fit : fits) fit = 1 - sharpness * fit;
        take_logarithms(fits);
        for (std::size_t c = 0; c < candidates.size(); ++c)
            gains[c] += trusted_evidence * (fits[c] - fits[candidates.size()]) - volumes[c] / 2;
    }

    /// The weight of a further parent, over its standard error.
    [[nodiscard]] double effect(Gene gene) {
        const auto [remainder, cross] = extend(gene);
        return cross * std::sqrt(target_.freedom / (remainder * residual_));
    }

private:
    static constexpr double least_residual = 1e-9;

    /// Of the Cholesky factor of the parents' Gram matrix plus the ridge.
    struct Row {
        Gene gene = 0;
        std::vector<double> factors;
        double scale = 0;      ///< 1 over the diagonal element
        double explained = 0;  ///< the target's coordinate along this direction
    };

    /// Leaves the gene's row of the factor in `factors_`.
    Extension extend(Gene gene) {
        const std::span<const float> ranks = profiles_[gene].ranks;
        Extension added{1 + ridge_, inner_product(ranks, target_.ranks)};
        for (std::size_t k = 0; k < rows_.size(); ++k) {
            const Row& row = rows_[k];
            const double shared =
                std::inner_product(row.factors.begin(), row.factors.end(), factors_.begin(), 0.0);
            factors_[k] = (inner_product(ranks, profiles_[row.gene].ranks) - shared) * row.scale;
            added.remainder -= factors_[k] * factors_[k];
            added.cross -= factors_[k] * row.explained;
        }
        added.remainder = std::max(added.remainder, ridge_);
        return added;
    }

    std::span<const RankProfile> profiles_;
    const RankProfile& target_;
    double ridge_;
    std::vector<Row> rows_;
    std::vector<double> factors_;
    double residual_ = 1;
};

/// Regresses each gene on its parents, as in the neighbourhood selection of graphical models.
class CorrelationEvidence final : public StatelessEvidence {
public:
    explicit CorrelationEvidence(std::vector<RankProfile> profiles)
        : profiles_(std::move(profiles)) {}

    [[nodiscard]] Traits traits() const override {
        return {.sweeps = 40, .shape = {.hub_concentration = 1, .co_regulation = 0}};
    }
    [[nodiscard]] bool directs(Gene /*regulator*/) const override { return false; }

    void add_gains(Gene target, Genes base, Genes candidates,
                   std::span<float> gains) const override {
        RankRegression(profiles_, target, base).add_gains(candidates, gains);
    }

    void add_effects(Gene target, Genes parents, std::span<double> effects) const override {
        for (std::size_t k = 0; k < parents.size(); ++k) {
            effects[k] += RankRegression(profiles_, target, all_but(parents, k)).effect(parents[k]);
        }
    }

private:
    std::vector<RankProfile> profiles_;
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
    return std::make_unique<CorrelationEvidence>(rank_profiles(call, samples));
}

}  // namespace bni::bayes
