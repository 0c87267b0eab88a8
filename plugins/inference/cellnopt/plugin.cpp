// Boolean CellNOptR: prunes a prior network to the gates that best explain treated conditions.
#include <bni/activities.hpp>
#include <bni/candidates.hpp>
#include <bni/plugin.hpp>

#include "search.hpp"

namespace bni::cellnopt {
namespace {

namespace parameter {
constexpr auto time = real_parameter("time", 0, {0, 1e12},
                                     "The time of the reading to fit; 0 takes the first after 0");
constexpr auto compress = boolean_parameter(
    "compress", true, "Bypass simple nodes that are neither measured nor treated");
constexpr auto gate_inputs =
    count_parameter("gate_inputs", 2, {1, 4}, "The most inputs of an AND gate that is added");
constexpr auto size_penalty =
    real_parameter("size_penalty", 1e-4, {0, 1}, "What selecting every gate adds to the score");
constexpr auto population = count_parameter("population", 50, {2, 1e4}, "Models in a generation");
constexpr auto elites =
    count_parameter("elites", 5, {1, 9999}, "Best models that pass on unchanged");
constexpr auto generations =
    count_parameter("generations", 500, {0, 1e6}, "Stop after this many generations");
constexpr auto patience =
    count_parameter("patience", 100, {1, 1e6}, "Stop after this many generations without a gain");
constexpr auto pressure =
    real_parameter("pressure", 1.2, {1, 2}, "The children that the best model can expect");
constexpr auto mutations = real_parameter("mutations", 0.5, {0, 10}, "Expected flips in a child");
constexpr auto polish =
    boolean_parameter("polish", true, "End by changing single gates for as long as that helps");
}  // namespace parameter

SearchSettings search_settings(const Call& call) {
    const SearchSettings settings{call.get(parameter::population),  call.get(parameter::elites),
                                  call.get(parameter::generations), call.get(parameter::patience),
                                  call.get(parameter::pressure),    call.get(parameter::mutations),
                                  call.get(parameter::polish)};
    if (settings.elites >= settings.population) {
        throw BadParameter("elites must be fewer than population");
    }
    return settings;
}

/// Names the first few genes that the last step took out.
void note_removed(const Call& call, const std::vector<bool>& before, const Scaffold& scaffold,
                  const std::string& reason) {
    constexpr std::size_t most_named = 10;
    std::string names;
    std::size_t count = 0;
    for (GeneIndex gene = 0; gene < before.size(); ++gene) {
        if (!before[gene] || scaffold.present[gene] || ++count > most_named) continue;
        names += (count > 1 ? ", " : "") + call.data().genes[gene];
    }
    if (count > most_named) names += " and " + std::to_string(count - most_named) + " more";
    if (count > 0) call.note("left without a rule, " + reason + ": " + names);
}

void preprocess(const Call& call, const Design& design, Scaffold& scaffold) {
    std::vector<bool> before = scaffold.present;
    cut(scaffold, design);
    if (std::ranges::all_of(scaffold.gates, &std::vector<Gate>::empty)) {
        throw UnsupportedInput("no path of the prior leads from a treated node to a measured one");
    }
    note_removed(call, before, scaffold, "as they lie on no path from a treatment to a reading");
    before = scaffold.present;
    if (call.get(parameter::compress)) compress(scaffold, design);
    note_removed(call, before, scaffold, "as they are unmeasured and were bypassed");
    expand(scaffold, call.get(parameter::gate_inputs));
}

/// A source of the prior has no gate or, as in a model that is used as a prior, copies itself.
bool is_input(GeneIndex gene, std::span<const Gate> gates) {
    const std::vector<Literal> itself{{gene, true}};
    return std::ranges::all_of(gates, [&](const Gate& gate) { return gate.inputs == itself; });
}

/// A node without gates is off.
Rule rule_of(GeneIndex gene, std::span<const SelectedGate> gates) {
    RuleBuilder rule(gene);
    std::vector<Operand> terms;
    for (const SelectedGate& gate : gates) {
        std::vector<Operand> literals;
        for (const Literal& input : gate.inputs) {
            literals.push_back(rule.input(input.gene).equals(input.positive));
        }
        terms.push_back(rule.all_of(literals));
    }
    return rule.finish(rule.any_of(terms));
}

void run(Call& call) {
    const Data& data = call.data();
    const SearchSettings settings = search_settings(call);
    Design design = design_of(data, call.get(parameter::time));
    if (design.conditions.empty()) throw UnsupportedInput("no series has a reading at that time");
    Scaffold scaffold = scaffold_of(call.inputs());
    std::vector<bool> is_source;
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        is_source.push_back(is_input(gene, scaffold.gates[gene]));
        if (!is_source.back()) continue;
        scaffold.gates[gene].clear();
        stimulate_as_in_wild_type(data, gene, design);
    }
    preprocess(call, design, scaffold);
    const Fit fit(scaffold, design, activities(call), call.get(parameter::size_penalty));
    const Scored best = search(call, fit, settings);
    const Candidates candidates(call.inputs());
    const std::vector<SelectedGate> gates = fit.gates(best.selection);
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        if (!scaffold.present[gene]) continue;
        const std::span own(std::ranges::lower_bound(gates, gene, {}, &SelectedGate::target),
                            std::ranges::upper_bound(gates, gene, {}, &SelectedGate::target));
        call.add_rule(is_source[gene] ? input_rule(data, candidates, gene) : rule_of(gene, own));
    }
    call.add_number("score", best.score);
    call.add_number("candidate_gates", static_cast<double>(fit.length()));
}

}  // namespace

BNI_PLUGIN(.id = "cellnopt",
           .summary = "Prunes a prior network to the logic gates that explain treated conditions",
           .citation = "Terfve et al. (2012), BMC Systems Biology 6:133",
           .needs = BNI_NEEDS_BINARY | BNI_NEEDS_PERTURBATIONS | BNI_NEEDS_PRIOR,
           .uses = BNI_NEEDS_PRIOR | BNI_NEEDS_STRUCTURE, .yields = BNI_YIELDS_RULES,
           .parameters = {parameter::time, parameter::compress, parameter::gate_inputs,
                          parameter::size_penalty, parameter::population, parameter::elites,
                          parameter::generations, parameter::patience, parameter::pressure,
                          parameter::mutations, parameter::polish, binarised_parameter},
           .presets = {{"reference", "The search of CellNOptR 1.49.1", "polish=false"}}, .run = run)

}  // namespace bni::cellnopt
