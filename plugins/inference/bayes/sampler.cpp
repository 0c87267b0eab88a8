#include "sampler.hpp"

#include "chain.hpp"
#include "screening.hpp"

namespace bni::bayes {
namespace {

/// Small networks are cheap and large ones are slow to find their hubs, so both get more sweeps.
std::size_t sweep_factor(const Knowledge& knowledge) {
    if (needs_screening(knowledge)) return 2;
    return std::clamp<std::size_t>(64 / knowledge.gene_count(), 1, 12);
}

/// The chains and sweeps of each round.
std::vector<Effort> plan_rounds(const Traits& traits, const Knowledge& knowledge, Effort last) {
    std::size_t rounds = traits.rounds;
    if (knowledge.trust()) rounds = std::max<std::size_t>(rounds, 2);
    if (needs_screening(knowledge)) rounds = std::max<std::size_t>(rounds, 3);
    const std::size_t factor = sweep_factor(knowledge);
    if (last.sweeps == 0) last.sweeps = traits.sweeps * factor;
    std::vector<Effort> plan(
        rounds - 1, {(last.chains + 1) / 2, std::min(traits.pilot_sweeps * factor, last.sweeps)});
    plan.push_back(last);
    return plan;
}

std::vector<std::vector<float>> support_of(const Graph& candidates, const Knowledge& knowledge) {
    std::vector<std::vector<float>> support(candidates.size());
    for (Gene target = 0; target < candidates.size(); ++target) {
        for (const Gene gene : candidates[target]) {
            support[target].push_back(knowledge.support(gene, target));
        }
    }
    return support;
}

Posterior pool(std::vector<ChainResult> chains, const Graph& candidates) {
    Posterior posterior;
    posterior.edges.resize(candidates.size());
    for (Gene target = 0; target < candidates.size(); ++target) {
        auto& edges = posterior.edges[target];
        for (std::size_t i = 0; i < candidates[target].size(); ++i) {
            float sum = 0;
            for (const ChainResult& chain : chains) sum += chain.probabilities[target][i];
            edges.push_back(
                {candidates[target][i], std::min(sum / static_cast<float>(chains.size()), 1.0F)});
        }
        std::ranges::stable_sort(edges, std::greater{}, &Posterior::Edge::probability);
    }
    for (ChainResult& chain : chains) {
        std::ranges::move(chain.samples, std::back_inserter(posterior.samples));
    }
    return posterior;
}

}  // namespace

Traits joint_traits(const Terms& terms) {
    if (terms.empty()) return {};
    Traits joint = terms.front()->traits();
    joint.shape = {0, 0, 0};
    const auto count = static_cast<double>(terms.size());
    for (const auto& term : terms) {
        const Traits own = term->traits();
        joint.rounds = std::max(joint.rounds, own.rounds);
        joint.sweeps = std::max(joint.sweeps, own.sweeps);
        joint.pilot_sweeps = std::max(joint.pilot_sweeps, own.pilot_sweeps);
        joint.max_parents = std::min(joint.max_parents, own.max_parents);
        joint.initial_heat = std::min(joint.initial_heat, own.initial_heat);
        joint.shape.hub_concentration += own.shape.hub_concentration / count;
        joint.shape.mean_parents += own.shape.mean_parents / count;
        joint.shape.co_regulation += own.shape.co_regulation / count;
    }
    return joint;
}

Posterior sample_posterior(const Call& call, const Terms& terms, Knowledge& knowledge,
                           const Effort& effort) {
    const Traits traits = joint_traits(terms);
    HubPrior prior(traits.shape, knowledge.gene_count(),
                   knowledge.constraints().regulators().size());
    const std::vector<Effort> plan = plan_rounds(traits, knowledge, effort);

    // Progress counts visits to a target. Screening it takes as long as one per five regulators.
    const std::uint64_t genes = knowledge.gene_count();
    const std::uint64_t screening =
        needs_screening(knowledge) ? knowledge.constraints().regulators().size() / 5 : 0;
    std::uint64_t total = 0;
    for (const Effort& step : plan) total += genes * (screening + step.chains * step.sweeps);
    std::atomic<std::uint64_t> done = 0;
    const auto advance = [&](std::uint64_t visits) {
        if (call.progress(done += visits, total)) throw Cancelled();
    };

    Posterior posterior;
    for (std::size_t index = 0; index < plan.size(); ++index) {
        if (index > 0) {
            for (const auto& term : terms) term->refit(posterior);
            knowledge.reconsider(posterior, prior.chances(posterior));
            prior = learn_hub_prior(traits.shape, knowledge.constraints().regulators(), posterior);
        }
        const Graph candidates =
            choose_candidates(call, terms, knowledge, prior, index > 0 ? &posterior : nullptr,
                              [&] { advance(screening); });
        for (const auto& term : terms) term->focus(candidates);
        Round round{terms,
                    knowledge,
                    prior,
                    candidates,
                    support_of(candidates, knowledge),
                    GainMemory(candidates.size()),
                    traits.max_parents,
                    traits.initial_heat,
                    plan[index].sweeps};
        std::vector<ChainResult> chains(plan[index].chains);
        call.parallel_for(chains.size(), [&](std::size_t chain) {
            chains[chain] =
                run_chain(call, round, index * effort.chains + chain, [&] { advance(genes); });
        });
        posterior = pool(std::move(chains), candidates);
    }
    return posterior;
}

}  // namespace bni::bayes
