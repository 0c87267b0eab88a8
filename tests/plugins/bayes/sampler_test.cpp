// The sampler against the posterior that enumeration gives.
#include "plugins/inference/bayes/sampler.hpp"

#include <random>

#include "plugins/inference/bayes/hub_prior.hpp"
#include "plugins/inference/bayes/selection.hpp"
#include "plugins/inference/bayes/stateless_evidence.hpp"
#include "support/harness.hpp"

namespace bni::bayes::sampler_test {

constexpr Gene genes = 4;

/// Arbitrary, and far from additive in the parents.
double log_evidence(Gene target, unsigned parents) {
    return 2 * std::sin(7.0 * parents + 3.0 * target);
}

class ArbitraryEvidence final : public StatelessEvidence {
public:
    [[nodiscard]] Traits traits() const override {
        return {.shape = {.hub_concentration = 1, .mean_parents = 0.75, .co_regulation = 0}};
    }
    void add_gains(Gene target, Genes base, Genes candidates,
                   std::span<float> gains) const override {
        unsigned parents = 0;
        for (const Gene gene : base) parents |= 1U << gene;
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            gains[i] += static_cast<float>(log_evidence(target, parents | 1U << candidates[i]) -
                                           log_evidence(target, parents));
        }
    }
    void add_effects(Gene /*target*/, Genes /*parents*/,
                     std::span<double> /*effects*/) const override {}
};

constexpr unsigned edge_bit(Gene regulator, Gene target) {
    return 1U << (target * genes + regulator);
}

/// Each regulator's rate of edges is Beta(1, 3), which has the mean 0.75 / 3.
std::vector<double> exact_probabilities(unsigned required, unsigned forbidden) {
    for (Gene gene = 0; gene < genes; ++gene) forbidden |= edge_bit(gene, gene);
    std::vector<double> sums(genes * genes);
    double total = 0;
    for (unsigned graph = 0; graph < 1U << sums.size(); ++graph) {
        if ((graph & forbidden) != 0 || (graph & required) != required) continue;
        double log_weight = 0;
        for (Gene gene = 0; gene < genes; ++gene) {
            const int targets = std::popcount(graph & (0x1111U << gene));
            log_weight += log_evidence(gene, (graph >> (gene * genes)) & 0xFU) +
                          std::lgamma(1 + targets) + std::lgamma(3 + 3 - targets);
        }
        total += std::exp(log_weight);
        for_each_one(graph, [&](std::size_t edge) { sums[edge] += std::exp(log_weight); });
    }
    for (double& sum : sums) sum /= total;
    return sums;
}

/// Just the services that the sampler uses.
bni_host plain_host() {
    bni_host host{};
    host.progress = [](bni_call*, std::uint64_t, std::uint64_t) { return 0; };
    host.parallel_for = [](bni_call*, std::uint64_t count, auto* body, void* user) {
        std::int32_t status = BNI_OK;
        for (std::uint64_t i = 0; i < count && status == BNI_OK; ++i) status = body(user, i);
        return status;
    };
    host.random = [](bni_call*, std::uint64_t stream, std::uint64_t position, Word* words,
                     std::uint64_t count) {
        std::generate_n(words, count, std::mt19937_64(stream * 1000003 + position));
    };
    return host;
}

void expect_exact(const Model* prior, unsigned required, unsigned forbidden) {
    const Data data = test::level_series(std::vector<std::vector<double>>(genes, {0, 1}));
    const bni_host host = plain_host();
    boundary::Views views;
    const Call call(host, nullptr, *views.of(Inputs{.data = &data, .prior = prior}), nullptr);
    Terms terms;
    terms.push_back(std::make_unique<ArbitraryEvidence>());
    Knowledge knowledge(call.inputs(), genes);
    const Posterior posterior =
        sample_posterior(call, terms, knowledge, {.chains = 2, .sweeps = 8000});

    std::vector<double> sampled(genes * genes);
    for (Gene target = 0; target < genes; ++target) {
        for (const auto& edge : posterior.edges[target])
            sampled[target * genes + edge.regulator] = edge.probability;
    }
    EXPECT_THAT(sampled, testing::Pointwise(testing::DoubleNear(0.02),
                                            exact_probabilities(required, forbidden)));
}

TEST(BayesSampler, MatchesEnumeration) { expect_exact(nullptr, 0, 0); }

TEST(BayesSampler, MatchesEnumerationUnderConstraints) {
    Model prior{.genes = {"G0", "G1", "G2", "G3"}};
    prior.edges = {{0, 1, 1, 0, BNI_EDGE_REQUIRED}, {2, 3, 0, 0, BNI_EDGE_FORBIDDEN}};
    expect_exact(&prior, edge_bit(0, 1), edge_bit(2, 3));
}

TEST(BayesPrior, LeansTowardsThePartnersOfAParent) {
    CountedGraph graph(40);
    // Regulators 1 and 2 have five targets each, and those of 1 also have regulator 0.
    for (Gene target = 10; target < 15; ++target)
        graph.set_parents(target, std::vector<Gene>{0, 1});
    for (Gene target = 15; target < 20; ++target) graph.set_parents(target, std::vector<Gene>{2});
    const HubPrior prior({}, 40, 40);
    PriorOdds odds(prior, graph);
    const std::vector<Gene> candidates{0, 1, 2, 3};
    const std::vector<float> support(4);
    odds.aim_at(30, candidates, support, 1);

    std::vector<float> alone(4);
    odds.on_top_of({}, alone);
    EXPECT_EQ(alone[1], alone[2]);
    EXPECT_GT(alone[2], 10 * alone[3]);
    std::vector<float> beside(4);
    odds.on_top_of(std::vector<Gene>{0}, beside);
    EXPECT_GT(beside[1], 3 * beside[2]);
}

TEST(BayesSelection, CutsWhereTheExpectedMccPeaks) {
    EXPECT_FLOAT_EQ(best_cutoff({0.99F, 0.01F, 0.95F, 0.6F, 0.36F}, 1000), 0.6F);
    EXPECT_GT(best_cutoff(std::vector<float>(500, 0.1F), 1000), 1);
}

}  // namespace bni::bayes::sampler_test
