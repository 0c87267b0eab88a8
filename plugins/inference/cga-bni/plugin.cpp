// CGA-BNI: a genetic algorithm over networks that keep the paths which mutants reveal.
#include <bni/canalysing/evolution.hpp>
#include <bni/plugin.hpp>

#include "breeder.hpp"
#include "founders.hpp"

namespace bni::cga {
namespace {

namespace parameter {
using namespace canalysing::parameter;

constexpr auto alpha =
    real_parameter("alpha", 0.25, {0, 1}, "A response that correlates this much demands a path");
constexpr auto beta = real_parameter(
    "beta", 0, {0, 1},
    "A response that correlates this much demands an edge; 0 chooses it from the data");
constexpr auto unchanged_mutants = boolean_parameter(
    "unchanged_mutants", false, "Use a mutant whose perturbed gene has the wild type's value");
constexpr auto direct_must_agree = boolean_parameter(
    "direct_must_agree", false, "A response demands an edge only if the correlation has its sign");
constexpr auto variant = choice_parameter(
    "variant", "paper", "paper reference",
    "With reference, count paths, freeze genes, prune the start, insert activators and scale the "
    "fitness as the authors' program does");
constexpr auto mutations = choice_parameter("mutations", "guided", "guided uniform",
                                            "Whether correlations guide the mutations");
constexpr auto connect = boolean_parameter(
    "connect", false,
    "Start each gene that the constraints leave isolated with a random regulator");
constexpr auto random_starts = count_parameter(
    "random_starts", 0, {0, 1e5},
    "Match wild types to the attractors of this many random states; 0 starts from the wild types");
constexpr auto max_in_degree = count_parameter(
    "max_in_degree", 0, {0, 1e5}, "Add no free input to a rule with this many; 0 is no limit");
constexpr auto edge_cost = real_parameter(
    "edge_cost", 0.1, {0, 1}, "The share of one gene's values that an edge must put right");
constexpr auto work_limit = effort(5);
}  // namespace parameter

/// Stream 0 draws the random starts, and the following ones the founders.
std::vector<Member> first_generation(const Problem& problem, const Wiring& wiring,
                                     const Breeder& breeder) {
    const Call& call = problem.call;
    std::optional<Transitions> steps;
    if (call.get(parameter::start) == "fitted")
        steps.emplace(call.data(), steady_steps(call.data()));
    const bool connect = call.get(parameter::connect);
    std::vector<Member> founders(steps && !connect ? 1 : call.get(parameter::population));
    call.for_each(founders.size(), [&](std::size_t index) {
        Random random = call.random(index + 1);
        Wiring own = wiring;
        if (connect) connect_isolated(problem, own, random);
        founders[index] = found(problem, std::move(own), steps ? &*steps : nullptr, random);
        breeder.score_founder(founders[index]);
    });
    return founders;
}

/// Fixed edges rank above the others, and each group by the size of its correlation.
std::vector<Edge> scored_edges(const Network& network, const Correlation& correlation) {
    std::vector<Edge> edges;
    for (GeneIndex gene = 0; gene < network.gene_count(); ++gene) {
        for (const Layer& layer : network.rule(gene)) {
            const double strength = std::min(std::abs(correlation(layer.regulator, gene)), 1.0);
            edges.push_back({layer.regulator, gene, (strength + (layer.fixed ? 1 : 0)) / 2,
                             layer.positive() ? BNI_SIGN_POSITIVE : BNI_SIGN_NEGATIVE,
                             BNI_EDGE_SELECTED});
        }
    }
    return edges;
}

void run(Call& call) {
    const Data& data = call.data();
    if (std::ranges::none_of(data.series, is_single_mutant)) {
        throw UnsupportedInput("it needs the steady state of at least one single-gene mutant");
    }
    if (!std::ranges::all_of(data.series, is_steady)) {
        call.note("cga-bni learns from the steady states, and leaves the time series aside");
    }
    const Candidates candidates(call.inputs());
    const Correlation correlation(data);
    const ConstraintRules rules{call.get(parameter::alpha), call.get(parameter::beta),
                                call.get(parameter::unchanged_mutants),
                                call.get(parameter::direct_must_agree)};
    const std::size_t most_inputs = call.get(parameter::max_in_degree);
    Problem problem{.call = call,
                    .candidates = candidates,
                    .correlation = correlation,
                    .constraints = find_constraints(data, correlation, candidates, rules),
                    .reference = call.get(parameter::variant) == "reference",
                    .most_inputs = most_inputs == 0 ? data.genes.size() : most_inputs};
    call.add_number("beta", problem.constraints.beta);
    call.add_number("direct_constraints", static_cast<double>(problem.constraints.direct.size()));
    call.add_number("indirect_constraints",
                    static_cast<double>(problem.constraints.indirect.size()));
    const Wiring wiring = wire_constraints(problem);

    const std::vector<canalysing::Batch> batches = canalysing::steady_batches(data);
    std::optional<RandomStarts> starts;
    if (const std::size_t count = call.get(parameter::random_starts); count > 0) {
        starts.emplace(call, batches, count, call.random(0));
    }
    const Breeder breeder(problem, batches, starts ? &*starts : nullptr,
                          call.get(parameter::mutations) == "guided");
    const double genes = data.gene_count();
    const auto values = static_cast<double>(known_values(batches));
    const canalysing::Objective objective{
        .values = problem.reference ? genes * (genes + 1) : values,
        .edge_cost = call.get(parameter::edge_cost) * values / genes,
        .effort = call.get(parameter::work_limit)};
    canalysing::Evolution evolution(call, breeder, objective,
                                    first_generation(problem, wiring, breeder));
    const Member best = evolution.run();
    add_rules(call, best.network, candidates);
    call.add_edges(scored_edges(best.network, correlation));
}

}  // namespace

#define PUBLISHED_SETTINGS \
    "alpha=0.1 start=random connect=true parents=roulette edge_cost=0 effort=0 "
#define REFERENCE_SETTINGS                                                    \
    PUBLISHED_SETTINGS                                                        \
    "variant=reference population=20 elites=4 generations=2000 patience=250 " \
    "least_gain=0.001 enough=0.999 random_starts=2000 "

BNI_PLUGIN(.id = "cga-bni",
           .summary = "Evolves canalysing rules under path constraints from mutants' steady states",
           .citation = "Trinh and Kwon (2021), Bioinformatics 37(Suppl 1):i383-i391",
           .needs = BNI_NEEDS_BINARY | BNI_NEEDS_STEADY_STATES | BNI_NEEDS_PERTURBATIONS |
                    BNI_NEEDS_WILD_TYPES,
           .uses = BNI_NEEDS_PRIOR | BNI_NEEDS_STRUCTURE,
           .yields = BNI_YIELDS_RULES | BNI_YIELDS_EDGE_SCORES,
           .parameters = parameter::with_search({parameter::alpha, parameter::beta,
                                                 parameter::unchanged_mutants,
                                                 parameter::direct_must_agree, parameter::variant,
                                                 parameter::mutations, parameter::connect,
                                                 parameter::random_starts, parameter::max_in_degree,
                                                 parameter::edge_cost, parameter::work_limit}),
           .presets = {{"paper", "The method as the paper describes it",
                        PUBLISHED_SETTINGS
                        "beta=0.5 direct_must_agree=true mutations=uniform population=200 elites=2 "
                        "generations=1000000 patience=200 settle_after=100"},
                       {"reference-dream3", "The authors' program as they ran it on DREAM3",
                        REFERENCE_SETTINGS
                        "beta=0.5 direct_must_agree=true unchanged_mutants=true"},
                       {"reference-rbn", "The authors' program as they ran it on random networks",
                        REFERENCE_SETTINGS "beta=0.25 unchanged_mutants=true"},
                       {"reference-ecoli", "The authors' program as they ran it on E. coli",
                        REFERENCE_SETTINGS "beta=0.05"}},
           .run = run)

}  // namespace bni::cga
