#include "boolean_rules.hpp"

#include <optional>

#include "../steady/conditions.hpp"
#include "layer_search.hpp"

namespace bni::bayes {
namespace {

/// A gene's own value must save this share of the steps of time series, and half an error more.
constexpr double memory_cost_per_step = 0.02;
/// No less probable edge is added to complete a rule.
constexpr float least_completing_probability = 0.1F;

class RuleFitter {
public:
    RuleFitter(const Call& call, const Candidates& constraints, std::span<const Step> steps)
        : data_(call.data()),
          constraints_(constraints),
          observed_(data_, completed_bits(data_), steps),
          time_steps_(static_cast<double>(time_steps(data_).size())),
          tests_memory_(time_steps_ > 0 || has_perturbed_steady_state(data_)) {}

    [[nodiscard]] LayeredRule fit(Gene target, std::span<const Parent> parents) const {
        // An unperturbed state is its own wild type, so memory would fit it whatever the parents.
        const bool may_remember =
            constraints_.allows(target, target) && (tests_memory_ || parents.empty());
        double cost = may_remember ? 0.5 + memory_cost_per_step * time_steps_ : infinity;
        if (holds(constraints_.required(target), target)) cost = -infinity;
        return best_layers(observed_, target, parents, cost);
    }

    /// Data that a rule can reproduce exactly show which parents it needs.
    [[nodiscard]] LayeredRule fit_exactly(Gene target, const std::vector<Parent>& parents,
                                          std::span<const Posterior::Edge> candidates) const {
        LayeredRule smallest = pruned(target, parents);
        if (smallest.errors == 0) return smallest;
        return completed(target, parents, candidates).value_or(fit(target, parents));
    }

private:
    /// Without the parents that save no error, of which the least probable go first.
    [[nodiscard]] LayeredRule pruned(Gene target, std::vector<Parent> parents) const {
        LayeredRule rule = fit(target, parents);
        for (std::ptrdiff_t k = std::ssize(parents) - 1; k >= 0; --k) {
            if (holds(constraints_.required(target), (parents.begin() + k)->gene)) continue;
            std::vector<Parent> fewer = parents;
            fewer.erase(fewer.begin() + k);
            LayeredRule smaller = fit(target, fewer);
            // Counting layers keeps memory from merely taking a regulator's place.
            if (std::pair(smaller.errors, smaller.layers.size()) >=
                std::pair(rule.errors, rule.layers.size()))
                continue;
            parents = std::move(fewer);
            rule = std::move(smaller);
        }
        return rule;
    }

    /// Where several regulators fit equally well, none is probable enough to be selected, and the
    /// rule would miss the changes that one of them must cause.
    [[nodiscard]] std::optional<LayeredRule> completed(
        Gene target, std::vector<Parent> parents,
        std::span<const Posterior::Edge> candidates) const {
        for (const auto& [regulator, probability] : candidates) {
            if (probability < least_completing_probability) break;
            if (std::ranges::count(parents, regulator, &Parent::gene) > 0) continue;
            for (const int sign : {1, -1}) {
                parents.push_back({regulator, sign});
                LayeredRule extended = fit(target, parents);
                if (extended.errors == 0) return extended;
                parents.pop_back();
            }
        }
        return std::nullopt;
    }

    const Data& data_;
    const Candidates& constraints_;
    Observations observed_;
    double time_steps_;
    bool tests_memory_;
};

}  // namespace

std::vector<Rule> fit_boolean_rules(const Call& call, const Wiring& wiring,
                                    const Posterior& posterior, const Candidates& constraints) {
    const Data& data = call.data();
    std::vector<Step> steps = time_steps(data);
    const bool may_be_exact =
        !steps.empty() || (data.was_binary && has_perturbed_steady_state(data));
    std::ranges::copy(steady_steps(data), std::back_inserter(steps));
    const RuleFitter fitter(call, constraints, steps);
    std::vector<Rule> rules(data.gene_count());
    call.parallel_for(data.gene_count(), [&](Gene target) {
        const LayeredRule rule =
            may_be_exact ? fitter.fit_exactly(target, wiring[target], posterior.edges[target])
                         : fitter.fit(target, wiring[target]);
        rules[target] = rule.rule_of(target);
    });
    return rules;
}

}  // namespace bni::bayes
