// GABNI (Barman and Kwon 2018): MIBNI first, then a genetic search for the genes that it leaves
// with errors.
#include <bni/evaluate.hpp>
#include <bni/fitting/information.hpp>
#include <bni/fitting/patterns.hpp>
#include <bni/plugin.hpp>
#include <bni/signs.hpp>

#include "evolution.hpp"

namespace bni::gabni {
namespace {

using fitting::Pattern;

constexpr auto first_stage =
    plugin_parameter("first_stage", "mibni self=false", BNI_KIND_INFERENCE,
                     "The method whose rules are kept where they make no error");
constexpr auto self = fitting::self_parameter(false);
constexpr auto population =
    count_parameter("population", 0, {0, 1e6},
                    "Chromosomes per gene; 0 is the number of genes plus 10, up to 2000");
constexpr auto generations = count_parameter("generations", 1000, {0, 1e9}, "Matings per gene");
constexpr auto gamma = real_parameter("gamma", 64, {1e-6, 1e12},
                                      "A regulator must save one error in this many transitions");
constexpr auto mutation = real_parameter("mutation", 0.01, {0, 1}, "The chance that a bit flips");
constexpr auto pressure = real_parameter(
    "pressure", 3, {1, 1000}, "How many times as often the fittest mates as the least fit");
constexpr auto min_information =
    real_parameter("min_information", 0, {0, 1},
                   "The bits that a candidate must share with the target's next value");
constexpr auto start =
    choice_parameter("start", "small", "small wide",
                     "The first sets: the first stage's, and random ones whose tables the data can "
                     "fill; or random ones of up to 60% of the genes");
constexpr auto unseen = choice_parameter("unseen", "majority", "majority hold zero",
                                         "At a pattern that never occurs: the gene's more frequent "
                                         "value, its current value (which is a self-loop), or 0");

constexpr auto signs = choice_parameter(
    "signs", "rule", "rule agreement",
    "An edge's sign: as it acts in the rule, or by how often it equals the target's next value");

bool makes_no_error(const Examples& examples, const Rule& rule) {
    const std::vector<Word> predicted = evaluate_column(rule, examples.before.on);
    const fitting::Sides& after = examples.after;
    return examples.weights.sum([&](std::size_t w) {
        return (predicted[w] & after.off[rule.target][w]) |
               (~predicted[w] & after.on[rule.target][w]);
    }) == 0;
}

Genes choose_regulators(const Call& call, const Examples& examples, GeneIndex target,
                        const Rule* first) {
    const auto is_allowed = [&](GeneIndex gene) {
        return std::ranges::count(examples.required(target), gene) != 0 || gene != target ||
               call.get(self);
    };
    if (first != nullptr && std::ranges::all_of(first->regulators, is_allowed) &&
        makes_no_error(examples, *first)) {
        return first->regulators;
    }
    Genes candidates = examples.optional(target);
    if (const double least = call.get(min_information); least > 0) {
        std::erase_if(candidates,
                      [&](GeneIndex gene) { return relevance(examples, gene, target) < least; });
    }
    if (candidates.empty() || examples.constant_error(target) == 0)
        return examples.required(target);

    // A chromosome has a bit per gene, so without a bound each target would hold an N x N table.
    constexpr std::size_t largest_population = 2000;
    const std::size_t genes = examples.gene_count();
    const std::size_t members = call.get(population);
    const bool small = call.get(start) == "small";
    const std::size_t largest =
        small ? static_cast<std::size_t>(std::bit_width(examples.rows())) : genes * 6 / 10;
    return evolve(call, examples, target, candidates,
                  {.population = members == 0 ? std::min(genes + 10, largest_population)
                                              : std::max<std::size_t>(members, 2),
                   .generations = call.get(generations),
                   .largest_founder = std::max<std::size_t>(largest, 1),
                   .gamma = call.get(gamma),
                   .mutation = call.get(mutation),
                   .pressure = call.get(pressure),
                   .hint = small && first != nullptr ? first->regulators : Genes()});
}

/// A regulator activates if it equals the target's next value more often than not.
Sign sign_of(const Examples& examples, GeneIndex regulator, GeneIndex target) {
    Weight agreement = 0;
    for (const bool before : {false, true}) {
        for (const bool after : {false, true}) {
            const Weight weight = examples.weights.of_both(examples.before(regulator, before),
                                                           examples.after(target, after));
            agreement += before == after ? weight : -weight;
        }
    }
    return agreement > 0 ? BNI_SIGN_POSITIVE : BNI_SIGN_NEGATIVE;
}

Rule table_of(const Call& call, const Examples& examples, GeneIndex target,
              const Genes& regulators) {
    const std::vector<Pattern> patterns = count_patterns(examples, target, regulators);
    const bool has_all =
        static_cast<double>(patterns.size()) == std::exp2(static_cast<double>(regulators.size()));
    const std::string_view otherwise = call.get(unseen);
    const auto fallback = [&](RuleBuilder& builder) {
        if (otherwise == "hold") return builder.input(target);
        return builder.constant(otherwise == "majority" && examples.majority(target));
    };
    Rule rule = has_all ? majority_rule(target, regulators, patterns)
                        : observed_rule(target, regulators, patterns, fallback);
    const bool by_agreement = call.get(signs) == "agreement";
    rule.signs = derive_signs(rule);
    for (std::size_t i = 0; i < regulators.size(); ++i) {
        // Filling the unseen patterns makes most inputs of a wide table act both ways.
        const bool is_unclear = !has_all && rule.signs[i] == BNI_SIGN_DUAL;
        if (by_agreement || is_unclear) rule.signs[i] = sign_of(examples, regulators[i], target);
    }
    // Holding a value reads the gene itself.
    if (rule.signs.size() > regulators.size()) rule.signs.back() = BNI_SIGN_POSITIVE;
    return rule;
}

void run(Call& call) {
    const Examples examples(call.inputs(), call.get(self));
    const Result first = call.invoke(first_stage, call.inputs());
    const std::vector<const Rule*> first_rules = main_rules(first.model);
    fit_each_gene(call, examples, [&](GeneIndex target) {
        return table_of(call, examples, target,
                        choose_regulators(call, examples, target, first_rules[target]));
    });
}

}  // namespace

BNI_PLUGIN(.id = "gabni",
           .summary =
               "GABNI: a genetic search for each gene's regulators, with a table as the rule",
           .citation = "Barman and Kwon (2018), Bioinformatics 34(17):i927-i933",
           .needs = BNI_NEEDS_BINARY, .uses = BNI_NEEDS_PRIOR | BNI_NEEDS_STRUCTURE,
           .yields = BNI_YIELDS_RULES,
           .parameters = {first_stage, self, population, generations, gamma, mutation, pressure,
                          min_information, start, unseen, signs},
           .presets = {{"review", "As run by Pušnik et al. (2022)",
                        "gamma=1024 start=wide unseen=hold signs=agreement"}},
           .run = run)

}  // namespace bni::gabni
