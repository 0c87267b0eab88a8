// Best-Fit Extension: for each gene, the smallest regulator set whose table errs least.
#include <bni/fitting/exhaustive.hpp>
#include <bni/plugin.hpp>

namespace bni::best_fit {
namespace {

using namespace fitting;

constexpr auto self = self_parameter(true);
constexpr auto all =
    boolean_parameter("all", false, "Give every equally good set, as alternative rules");
constexpr auto max_solutions =
    count_parameter("max_solutions", 1000, {1, 1e6}, "With all: the most sets to give for a gene");
constexpr auto open_entries =
    choice_parameter("open_entries", "zero", "zero random",
                     "The output for a pattern that is tied in the data, or never occurs");

/// The first regulator is the highest bit, as in the literature. `*` is tied and `?` is unseen.
std::string partial_table(std::size_t inputs, std::span<const Pattern> patterns) {
    if (inputs > BNI_MAX_TABLE_INPUTS) return "NA";
    std::string table(std::size_t{1} << inputs, '?');
    for (const Pattern& pattern : patterns) {
        std::size_t index = 0;
        for (std::size_t i = 0; i < inputs; ++i)
            index = 2 * index + (bit_at(pattern.key, i) ? 1 : 0);
        table[index] = pattern.on == pattern.off ? '*' : "01"[pattern.on > pattern.off ? 1 : 0];
    }
    return table;
}

void run(Call& call) {
    const Examples examples(call.inputs(), call.get(self));
    const bool listing = call.get(all);
    const Ties ties{listing ? call.get(max_solutions) : 1, call.get(tie_choice) == "random"};
    const std::vector<Leaders> leaders = best_sets(call, examples, ties);

    const std::vector<std::string>& names = call.data().genes;
    Random coin = call.random(1);
    Random* const filling = call.get(open_entries) == "random" ? &coin : nullptr;
    std::string solutions = "target\ttable\tregulators\n";
    Weight errors = 0;
    Weight total = 0;
    std::size_t cut_short = 0;
    for (GeneIndex target = 0; target < examples.gene_count(); ++target) {
        if (examples.total(target) == 0) continue;
        errors += examples.constant_error(target) - leaders[target].gain();
        total += examples.total(target);
        cut_short += leaders[target].tied() > ties.kept ? 1 : 0;
        for (const Genes& set : leaders[target].sets()) {
            const std::vector<Pattern> patterns = count_patterns(examples, target, set);
            call.add_rule(majority_rule(target, set, patterns, filling));
            if (!listing) continue;
            solutions += names[target] + '\t' + partial_table(set.size(), patterns);
            for (const GeneIndex gene : set) solutions += '\t' + names[gene];
            solutions += '\n';
        }
    }
    call.add_number("error_rate", static_cast<double>(errors) / static_cast<double>(total));
    if (!listing) return;
    call.add_document("solutions.tsv", solutions);
    if (cut_short > 0) {
        call.note(std::to_string(cut_short) + " gene(s) have more equally good sets than the " +
                  std::to_string(ties.kept) + " given; max_solutions raises that limit");
    }
}

}  // namespace

BNI_PLUGIN(.id = "best-fit",
           .summary =
               "Best-Fit Extension: tries every small set of regulators for the fewest errors",
           .citation = "Lähdesmäki, Shmulevich and Yli-Harja (2003), Machine Learning 52:147-167",
           .needs = BNI_NEEDS_BINARY, .uses = BNI_NEEDS_PRIOR | BNI_NEEDS_STRUCTURE,
           .yields = BNI_YIELDS_RULES | BNI_YIELDS_ENSEMBLE,
           .parameters = {max_regulators, self, tie_choice, open_entries, all, max_solutions,
                          max_hours, cache_mib},
           .presets = {{"review", "As run by Pušnik et al. (2022)", "ties=random"}}, .run = run)

}  // namespace bni::best_fit
