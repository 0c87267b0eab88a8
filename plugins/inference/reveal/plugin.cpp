// REVEAL: for each gene, the smallest regulator set that determines its next value.
#include <bni/fitting/exhaustive.hpp>
#include <bni/plugin.hpp>
#include <map>

namespace bni::reveal {
namespace {

using namespace fitting;

constexpr auto self = self_parameter(true);
constexpr auto conflicts =
    choice_parameter("conflicts", "strict", "strict modal",
                     "Where a state has several successors: keep them all, or the most frequent");
constexpr auto complete = boolean_parameter(
    "complete", false, "Accept only a rule with regulators, all of whose patterns occur");

/// One step for each distinct state, to its most frequent successor; in a tie, the first seen.
std::vector<Step> modal_steps(const Data& data, std::span<const Step> steps) {
    std::map<std::string, std::size_t> numbers;
    std::vector<std::size_t> state_of;
    for (SampleIndex sample = 0; sample < data.sample_count(); ++sample) {
        std::string state;
        for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
            state += bit_at(data.known[gene], sample)
                         ? "01"[bit_at(data.bits[gene], sample) ? 1 : 0]
                         : '?';
        }
        state_of.push_back(numbers.try_emplace(std::move(state), numbers.size()).first->second);
    }
    std::map<std::pair<std::size_t, std::size_t>, double> frequencies;
    const auto frequency = [&](const Step& step) -> double& {
        return frequencies[{state_of[step.from], state_of[step.to]}];
    };
    for (const Step& step : steps)
        frequency(step) += data.weights.empty() ? 1 : data.weights[step.to];
    std::vector<const Step*> best(numbers.size());
    for (const Step& step : steps) {
        const Step*& leader = best[state_of[step.from]];
        if (leader == nullptr || frequency(step) > frequency(*leader)) leader = &step;
    }
    std::vector<Step> kept;
    for (const Step& step : steps) {
        if (best[state_of[step.from]] == &step) kept.push_back(step);
    }
    return kept;
}

void run(Call& call) {
    std::vector<Step> steps = all_steps(call.data());
    if (call.get(conflicts) == "modal") steps = modal_steps(call.data(), steps);
    const Examples examples(call.inputs(), steps, call.get(self));
    const bool whole_table = call.get(complete);
    // H(S, y) = H(S) exactly if no pattern of S is followed by both values.
    const auto determines = [&](GeneIndex target, const Genes& set) {
        const std::vector<Pattern> patterns = count_patterns(examples, target, set);
        const bool has_all = !set.empty() && static_cast<double>(patterns.size()) ==
                                                 std::exp2(static_cast<double>(set.size()));
        return (has_all || !whole_table) &&
               std::ranges::none_of(patterns, [](const Pattern& pattern) {
                   return pattern.on > 0 && pattern.off > 0;
               });
    };
    const Ties ties{1, call.get(tie_choice) == "random", determines};
    const std::vector<Leaders> leaders = best_sets(call, examples, ties);

    std::size_t unresolved = 0;
    for (GeneIndex target = 0; target < examples.gene_count(); ++target) {
        unresolved += leaders[target].tied() == 0 ? 1 : 0;
        for (const Genes& set : leaders[target].sets()) {
            call.add_rule(majority_rule(target, set, count_patterns(examples, target, set)));
        }
    }
    call.add_number("unresolved", static_cast<double>(unresolved));
    if (unresolved == 0) return;
    call.note(std::to_string(unresolved) + " of " + std::to_string(examples.gene_count()) +
              " genes are unresolved: no set of up to " + std::to_string(call.get(max_regulators)) +
              " regulators explains them without error. best-fit tolerates noise");
}

}  // namespace

BNI_PLUGIN(
        .id = "reveal",
        .summary = "REVEAL: the smallest set of regulators that explains a gene without error",
        .citation = "Liang, Fuhrman and Somogyi (1998), Pacific Symposium on Biocomputing 3:18-29",
        .needs = BNI_NEEDS_BINARY, .uses = BNI_NEEDS_PRIOR | BNI_NEEDS_STRUCTURE,
        .yields = BNI_YIELDS_RULES,
        .parameters = {max_regulators, self, tie_choice, conflicts, complete, max_hours, cache_mib},
        .presets = {{"review", "As run by Pušnik et al. (2022)",
                     "conflicts=modal complete=true ties=random"}},
        .run = run)

}  // namespace bni::reveal
