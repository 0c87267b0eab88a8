// MIBNI (Barman and Kwon 2017): regulators picked by mutual information, then improved by swaps.
#include <bni/fitting/information.hpp>
#include <bni/plugin.hpp>
#include <optional>

#include "gate.hpp"

namespace bni::mibni {
namespace {

constexpr auto max_regulators =
    count_parameter("max_regulators", 10, {1, 16}, "The most regulators of a gene");
constexpr auto self = fitting::self_parameter(true);
constexpr auto variant = choice_parameter(
    "variant", "paper", "paper study",
    "Pick and swap regulators as the paper says, or as the review's networks show it was done");
constexpr auto keep = choice_parameter(
    "keep", "best", "best last",
    "If no rule is free of errors: the smallest set with the least error, or the largest set");

class Search {
public:
    Search(const Call& call, const Examples& examples, GeneIndex target)
        : call_(call),
          examples_(examples),
          target_(target),
          as_studied_(call.get(variant) == "study"),
          required_(examples.required(target)),
          candidates_(examples.optional(target)) {}

    [[nodiscard]] Rule rule() const {
        Genes best = required_;
        Weight least = best_gate(examples_, target_, best).error;
        const bool keeps_last = call_.get(keep) == "last";
        Genes picked = required_;
        for (const GeneIndex gene : least == 0 ? Genes() : picking_order()) {
            call_.throw_if_stopped();
            picked.push_back(gene);
            Genes set = picked;
            const Weight error = swap(set);
            if (keeps_last || error < least) {
                best = std::move(set);
                least = error;
            }
            if (least == 0) break;
        }
        return gate_rule(target_, best, best_gate(examples_, target_, best));
    }

private:
    /// MIFS. It is greedy, so its choice for each size is a prefix of this order.
    [[nodiscard]] Genes picking_order() const {
        const std::size_t most = call_.get(max_regulators);
        const std::size_t count =
            std::min(candidates_.size(), most - std::min(most, required_.size()));
        std::vector<double> scores;
        for (const GeneIndex gene : candidates_)
            scores.push_back(relevance(examples_, gene, target_));
        std::vector<bool> taken(candidates_.size());
        const auto account_for = [&](GeneIndex chosen) {
            for (std::size_t i = 0; i < candidates_.size(); ++i) {
                const double shared = mutual_information(examples_.weights, examples_.before,
                                                         chosen, examples_.before, candidates_[i]);
                scores[i] += as_studied_ ? shared : -shared;
            }
        };
        Genes order;
        for (const GeneIndex gene : as_studied_ ? Genes() : required_) account_for(gene);
        while (order.size() < count) {
            const bool is_study_start = as_studied_ && order.empty();
            std::optional<std::size_t> best;
            for (std::size_t i = 0; i < candidates_.size(); ++i) {
                if (taken[i] || (is_study_start && candidates_[i] == target_ && scores.size() > 1))
                    continue;
                if (!best || scores[i] > scores[*best] + fitting::information_tolerance) best = i;
            }
            taken[best.value_or(0)] = true;
            order.push_back(candidates_[best.value_or(0)]);
            if (is_study_start) std::ranges::fill(scores, 0);
            if (order.size() < count) account_for(order.back());
        }
        return order;
    }

    /// One pass that tries each gene outside the set in each of its places. Returns the error.
    Weight swap(Genes& set) const {
        Genes others = candidates_;
        std::erase_if(others, [&](GeneIndex gene) { return std::ranges::count(set, gene) != 0; });
        Weight error = best_gate(examples_, target_, set).error;
        std::vector<std::optional<GateBase>> bases(set.size());
        const auto attempt = [&](std::size_t place, GeneIndex& other) {
            std::optional<GateBase>& base = bases[place];
            if (!base) {
                Genes rest = set;
                rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(place));
                base.emplace(examples_, target_, rest, error);
            }
            const Weight changed = base->error_with(other, error);
            if (changed == error) return;
            error = changed;
            std::swap(set[place], other);
            for (std::size_t i = 0; i < bases.size(); ++i) {
                if (i != place) bases[i].reset();
            }
        };
        if (as_studied_) {
            for (GeneIndex& other : others) {
                for (std::size_t place = required_.size(); place < set.size(); ++place)
                    attempt(place, other);
            }
        } else {
            for (std::size_t place = required_.size(); place < set.size(); ++place) {
                for (GeneIndex& other : others) attempt(place, other);
            }
        }
        return error;
    }

    const Call& call_;
    const Examples& examples_;
    GeneIndex target_;
    bool as_studied_;
    Genes required_;
    Genes candidates_;
};

void run(Call& call) {
    const Examples examples(call.inputs(), call.get(self));
    fit_each_gene(call, examples, [&](GeneIndex target) {
        if (examples.required(target).size() > word_bits) {
            throw UnsupportedInput("the prior requires more than 64 regulators of " +
                                   call.data().genes[target]);
        }
        return Search(call, examples, target).rule();
    });
}

}  // namespace

BNI_PLUGIN(.id = "mibni",
           .summary = "MIBNI: picks regulators by mutual information, and fits one AND or OR",
           .citation = "Barman and Kwon (2017), PLoS ONE 12(2):e0171097", .needs = BNI_NEEDS_BINARY,
           .uses = BNI_NEEDS_PRIOR | BNI_NEEDS_STRUCTURE, .yields = BNI_YIELDS_RULES,
           .parameters = {max_regulators, self, variant, keep},
           .presets = {{"paper", "As Barman and Kwon describe it", "keep=last"},
                       {"review", "As run by Pušnik et al. (2022)", "variant=study keep=last"}},
           .run = run)

}  // namespace bni::mibni
