#include "../steady/conditions.hpp"
#include "../steady/untested_genes.hpp"
#include "boolean_evidence.hpp"
#include "rule_evidence.hpp"

namespace bni::bayes {
namespace {

/// Of two genes that change together, either may have been first.
constexpr float unknown_order_cost = 0.7F;
/// Changes cannot be one another's cause in a circle.
constexpr float circle_cost = 8;
/// How many ancestors of a candidate are searched for the target.
constexpr std::size_t circle_search_limit = 32;

/// Every steady state must be a fixed point of the rules. That alone would let genes explain one
/// another's changes, so the costs above ask that each change goes back to the perturbation.
class BooleanSteadyEvidence final : public RuleEvidence {
public:
    BooleanSteadyEvidence(const Call& call, std::span<const Step> steps)
        : RuleEvidence(call, Observations(call.data(), completed_bits(call.data()), steps),
                       {.errors = 0.02, .successes = 2}),
          changed_(observations().outputs),
          perturbed_(changed_.columns, changed_.length),
          untested_cost_(untested_cost(call.data())) {
        for (std::size_t w = 0; w < changed_.words.size(); ++w) {
            changed_.words[w] ^= observations().memory.words[w];
        }
        const Data& data = call.data();
        for (std::size_t row = 0; row < steps.size(); ++row) {
            for (const Perturbation& applied :
                 data.perturbations_of(data.series[steps[row].series])) {
                set_bit(perturbed_[applied.gene], row);
            }
        }
    }

    [[nodiscard]] Traits traits() const override {
        return {.rounds = 2,
                .sweeps = 50,
                .pilot_sweeps = 15,
                .max_parents = max_parents,
                .shape = {.hub_concentration = 2, .mean_parents = 2, .co_regulation = 0}};
    }

    [[nodiscard]] bool directs(Gene regulator) const override {
        return meet(perturbed_[regulator], perturbed_[regulator]);
    }

    // As with continuous levels, these data never speak for a gene that was not perturbed.
    void add_gains(Gene target, Genes base, Genes candidates,
                   std::span<float> gains) const override {
        std::vector<Gene> tested;
        std::ranges::copy_if(candidates, std::back_inserter(tested),
                             [&](Gene gene) { return directs(gene); });
        std::vector<float> found(tested.size());
        RuleEvidence::add_gains(target, base, tested, found);
        auto gain = found.begin();
        for (std::size_t c = 0; c < candidates.size(); ++c) {
            if (!directs(candidates[c])) {
                gains[c] -= untested_cost_;
            } else {
                gains[c] +=
                    *gain++ - (order_is_unknown(candidates[c], target) ? unknown_order_cost : 0);
            }
        }
    }

    void add_graph_gains(Gene target, const Graph& graph, Genes candidates,
                         std::span<float> gains) const override {
        std::vector<Gene> ancestors;
        for (std::size_t c = 0; c < candidates.size(); ++c) {
            if (!directs(candidates[c]) || !order_is_unknown(candidates[c], target)) continue;
            ancestors.assign(1, candidates[c]);
            if (change_descends_from(target, graph, ancestors)) gains[c] -= circle_cost;
        }
    }

    void report(Call& call) const override { note_untested_genes(call, *this); }

private:
    static bool meet(BitColumn a, BitColumn b) {
        for (std::size_t w = 0; w < a.size(); ++w) {
            if ((a[w] & b[w]) != 0) return true;
        }
        return false;
    }

    /// They change together, but never through a perturbation of the regulator itself.
    [[nodiscard]] bool order_is_unknown(Gene regulator, Gene target) const {
        return meet(changed_[regulator], changed_[target]) &&
               !meet(perturbed_[regulator], changed_[target]);
    }

    /// Searches upwards from the one gene in `ancestors`, along edges whose ends change together.
    [[nodiscard]] bool change_descends_from(Gene source, const Graph& graph,
                                            std::vector<Gene>& ancestors) const {
        for (std::size_t next = 0; next < std::min(ancestors.size(), circle_search_limit); ++next) {
            const Gene gene = ancestors[next];
            for (const Gene parent : graph[gene]) {
                if (!meet(changed_[parent], changed_[gene])) continue;
                if (parent == source) return true;
                if (std::ranges::find(ancestors, parent) == ancestors.end())
                    ancestors.push_back(parent);
            }
        }
        return false;
    }

    BitMatrix changed_;  ///< from the wild type
    BitMatrix perturbed_;
    float untested_cost_;
};

}  // namespace

std::unique_ptr<Evidence> boolean_steady_evidence(const Call& call) {
    if (!call.data().was_binary || !has_perturbed_steady_state(call.data())) return nullptr;
    // A wild type that no mutant is compared with shows no change to explain.
    std::vector<bool> compared(call.data().sample_count());
    for (const Condition& condition : perturbation_design(call.data()).conditions) {
        for (const SampleIndex sample : condition.samples) compared[sample] = true;
    }
    std::vector<Step> steps = steady_steps(call.data());
    std::erase_if(steps, [&](const Step& step) { return !compared[step.to]; });
    return std::make_unique<BooleanSteadyEvidence>(call, steps);
}

}  // namespace bni::bayes
