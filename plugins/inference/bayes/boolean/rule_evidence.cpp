#include "rule_evidence.hpp"

#include <numeric>
#include <unordered_map>

namespace bni::bayes {
namespace {

using Cubes = std::vector<RuleLikelihood::Cube>;

/// A gene without regulators is as likely to hold its value as to be constant.
double log_memory_prior(double memory_share, bool has_parents, bool remembers) {
    const double share = has_parents ? memory_share : 0.5;
    return std::log(remembers ? share : 1 - share);
}

std::uint64_t fingerprint(std::span<const OutputCounts> counts) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    std::uint64_t hash = 0;
    for (const OutputCounts& pattern : counts) {
        hash = (std::rotl(hash, 23) + (std::uint64_t{pattern.zeros} << 32U) + pattern.ones) *
               golden_ratio;
    }
    return hash;
}

/// The counts of one target's rule, without and with its memory.
struct RuleCounts {
    std::array<PatternCells, 2> cells;
    bool has_parents;

    RuleCounts(const Observations& observations, Gene target, Genes parents)
        : cells{PatternCells(observations, target, parents, false),
                PatternCells(observations, target, parents, true)},
          has_parents(!parents.empty()) {}

    [[nodiscard]] std::array<double, 2> log_posteriors(const RuleLikelihood& likelihood,
                                                       double memory_share, Cubes& cubes) const {
        return {likelihood(cells[0].counts(), cubes) +
                    log_memory_prior(memory_share, has_parents, false),
                likelihood(cells[1].counts(), cubes) +
                    log_memory_prior(memory_share, has_parents, true)};
    }
};

/// Positive if the highest input raises the output, within the patterns of the others (the
/// statistic of Mantel and Haenszel). Where it never varies within one, pooling them decides.
double effect_of_highest_input(std::span<const OutputCounts> counts) {
    constexpr double pooled_weight = 1e-3;
    double excess = 0;
    double variance = pooled_weight;
    const auto add = [&](OutputCounts off, OutputCounts on, double weight) {
        const double with_input = on.zeros + on.ones;
        const double total = with_input + off.zeros + off.ones;
        if (total == 0) return;
        const double rate = (on.ones + off.ones) / total;
        excess += weight * (on.ones - with_input * rate);
        variance += weight * with_input * (1 - with_input / total) * rate * (1 - rate);
    };
    const std::size_t half = counts.size() / 2;
    std::array<OutputCounts, 2> pooled;
    for (std::size_t pattern = 0; pattern < counts.size(); ++pattern) {
        if (pattern < half) add(counts[pattern], counts[half + pattern], 1);
        pooled[pattern / half].zeros += counts[pattern].zeros;
        pooled[pattern / half].ones += counts[pattern].ones;
    }
    add(pooled[0], pooled[1], pooled_weight);
    return excess / std::sqrt(variance);
}

}  // namespace

std::vector<const Graph*> spread_samples(const Posterior& posterior, std::size_t count) {
    const std::size_t available = posterior.samples.size();
    const std::size_t taken = std::min(count, available);
    std::vector<const Graph*> graphs;
    for (std::size_t i = 1; i <= taken; ++i)
        graphs.push_back(&posterior.samples[i * available / taken - 1]);
    return graphs;
}

RuleEvidence::RuleEvidence(const Call& call, Observations observations, const RulePrior& prior)
    : call_(call),
      observations_(std::move(observations)),
      prior_(prior),
      likelihood_(prior_, observations_.count()) {}

void RuleEvidence::add_gains(Gene target, Genes base, Genes candidates,
                             std::span<float> gains) const {
    // Memory triples the work, so the far less likely of the two kinds of rule is left out.
    constexpr double negligible_log_odds = -3;
    if (base.size() >= max_parents) return;
    Cubes cubes;
    RuleCounts rule(observations_, target, base);
    const auto [without, with] = rule.log_posteriors(likelihood_, memory_share_, cubes);
    const double before = log_sum(without, with);
    std::vector<double> after(candidates.size(), log_of_zero);
    std::vector<OutputCounts> counts;
    for (const bool remembers : {false, true}) {
        // Without parents even a gene that merely changes slowly seems to have memory.
        if (remembers && with - without < negligible_log_odds) continue;
        const double log_prior = log_memory_prior(memory_share_, true, remembers);
        // Genes that seldom change give the same counts again and again.
        std::unordered_map<std::uint64_t, double> known;
        for (std::size_t c = 0; c < candidates.size(); ++c) {
            rule.cells[remembers ? 1 : 0].count_with(observations_.inputs[candidates[c]], counts);
            const auto [entry, is_new] = known.try_emplace(fingerprint(counts));
            if (is_new) entry->second = likelihood_(counts, cubes);
            after[c] = log_sum(after[c], log_prior + entry->second);
        }
    }
    for (std::size_t c = 0; c < candidates.size(); ++c)
        gains[c] += static_cast<float>(after[c] - before);
}

bool RuleEvidence::remembers(Gene target, Genes parents) const {
    Cubes cubes;
    const auto [without, with] = RuleCounts(observations_, target, rule_inputs(parents))
                                     .log_posteriors(likelihood_, memory_share_, cubes);
    return with > without;
}

void RuleEvidence::add_effects(Gene target, Genes parents, std::span<double> effects) const {
    const bool with_memory = remembers(target, parents);
    std::vector<OutputCounts> counts;
    for (std::size_t k = 0; k < parents.size(); ++k) {
        PatternCells(observations_, target, rule_inputs(all_but(parents, k)), with_memory)
            .count_with(observations_.inputs[parents[k]], counts);
        effects[k] += effect_of_highest_input(counts);
    }
}

void RuleEvidence::refit(const Posterior& posterior) {
    constexpr std::size_t enough_rules = 400;
    // A prior near a coin toss would let a parent that explains nothing cost nothing.
    constexpr double least_successes_per_error = 8;
    const std::size_t genes = observations_.inputs.columns;
    const std::size_t stride = std::max<std::size_t>(1, genes / enough_rules);
    std::vector<RuleCounts> rules;
    for (const Graph* graph : spread_samples(posterior, enough_rules / genes + 1)) {
        for (std::size_t target = 0; target < genes; target += stride) {
            rules.emplace_back(observations_, static_cast<Gene>(target),
                               rule_inputs((*graph)[target]));
        }
    }
    Cubes cubes;
    const auto take_best = [&](double& value, std::initializer_list<double> choices) {
        std::pair best{log_of_zero, value};
        for (const double choice : choices) {
            value = choice;
            if (prior_.successes < least_successes_per_error * prior_.errors) continue;
            const RuleLikelihood likelihood(prior_, observations_.count());
            double sum = 0;
            for (const RuleCounts& rule : rules) {
                const auto [without, with] = rule.log_posteriors(likelihood, memory_share_, cubes);
                sum += log_sum(without, with);
            }
            best = std::max(best, {sum, choice});
        }
        value = best.second;
    };
    take_best(prior_.errors,
              {prior_.errors / 9, prior_.errors / 3, prior_.errors, 3 * prior_.errors});
    take_best(prior_.successes, {prior_.successes / 3, prior_.successes, 3 * prior_.successes});
    take_best(prior_.on_share, {0.03, 0.2, 0.5, 0.8, 0.97});
    take_best(memory_share_, {0.01, 0.1, 0.5, 0.9});
    likelihood_ = RuleLikelihood(prior_, observations_.count());
}

}  // namespace bni::bayes
