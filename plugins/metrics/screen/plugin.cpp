// The effect of every single knockout and over-expression on a model's attractors.
#include <bni/attractor_search.hpp>
#include <bni/plugin.hpp>
#include <set>

namespace bni::screen {
namespace {

constexpr auto simulator = plugin_parameter("simulator", "synchronous", BNI_KIND_SIMULATOR,
                                            "Finds the attractors of each mutant");
constexpr auto least_change =
    real_parameter("least_change", 0.01, {0, 1}, "The smallest change of activity that is listed");

struct Mutant {
    GeneIndex gene = 0;
    bool value = false;
    std::size_t attractors = 0;
    double kept = missing;
    bool exact = false;
    double effect = missing;
    std::size_t change_count = 0;
    std::vector<double> changes = {};  ///< gene, activity in the wild type, activity in the mutant
};

bool has_basins(const Result& found) {
    const auto has_basin = [](const Attractor& attractor) { return attractor.basin >= 0; };
    return std::all_of(found.attractors.begin(), found.attractors.end(), has_basin);
}

/// Each gene's share of time on, as a mean over the attractors.
std::vector<double> activity(const Result& found, std::size_t gene_count, bool by_basin) {
    const std::size_t width = words_for(gene_count);
    std::vector<double> shares(gene_count);
    double total = 0;
    for (const Attractor& attractor : found.attractors) {
        const double weight = by_basin ? attractor.basin : 1;
        const std::size_t listed = attractor.states.size() / width;
        total += weight;
        for (std::size_t w = 0; w < attractor.states.size(); ++w) {
            for_each_one(attractor.states[w], [&](std::size_t bit) {
                shares[w % width * word_bits + bit] += weight / static_cast<double>(listed);
            });
        }
    }
    for (double& share : shares) share /= total;
    return shares;
}

std::set<State> states_without(const Attractor& attractor, GeneIndex gene, std::size_t gene_count) {
    const auto width = static_cast<std::ptrdiff_t>(words_for(gene_count));
    std::set<State> states;
    for (auto first = attractor.states.begin(); first != attractor.states.end(); first += width) {
        State state(first, first + width);
        set_bit(state, gene, false);
        states.insert(std::move(state));
    }
    return states;
}

bool lists_all_states(const Result& found, std::size_t gene_count) {
    return std::ranges::all_of(found.attractors, [&](const Attractor& attractor) {
        const std::size_t listed = attractor.states.size() / words_for(gene_count);
        return attractor.size == static_cast<double>(listed);
    });
}

std::size_t count_kept(const Result& wild_type, const Result& found, GeneIndex gene,
                       std::size_t gene_count) {
    std::set<std::set<State>> remaining;
    for (const Attractor& attractor : found.attractors) {
        remaining.insert(states_without(attractor, gene, gene_count));
    }
    return std::ranges::count_if(wild_type.attractors, [&](const Attractor& attractor) {
        return remaining.contains(states_without(attractor, gene, gene_count));
    });
}

void compare(const Call& call, const Result& wild_type, const Result& found, Mutant& mutant) {
    const std::size_t genes = call.model().genes.size();
    mutant.attractors = found.attractors.size();
    // Parts of two attractors do not show whether they are the same.
    if (lists_all_states(wild_type, genes) && lists_all_states(found, genes)) {
        mutant.exact = wild_type.number("exact") == 1 && found.number("exact") == 1;
        mutant.kept = static_cast<double>(count_kept(wild_type, found, mutant.gene, genes));
    }
    const bool by_basin = has_basins(wild_type) && has_basins(found);
    const std::vector<double> before = activity(wild_type, genes, by_basin);
    const std::vector<double> after = activity(found, genes, by_basin);
    const double least = call.get(least_change);
    mutant.effect = 0;
    for (GeneIndex gene = 0; gene < genes; ++gene) {
        if (gene == mutant.gene) continue;
        const double change = std::abs(after[gene] - before[gene]);
        mutant.effect += change / static_cast<double>(genes - 1);
        if (change >= least && change > 0) {
            ++mutant.change_count;
            mutant.changes.insert(mutant.changes.end(),
                                  {static_cast<double>(gene), before[gene], after[gene]});
        }
    }
}

Result attractors_under(const Call& call, const Clamps& clamps, std::span<const Item> hints = {}) {
    std::vector<Perturbation> applied;
    for (GeneIndex gene = 0; gene < clamps.size(); ++gene) {
        if (const std::optional<bool> value = clamps[gene]) {
            applied.push_back(
                lasting_perturbation(gene, *value ? BNI_OVEREXPRESSION : BNI_KNOCKOUT));
        }
    }
    Data design{.genes = call.model().genes};
    design.add_steady_state(applied);
    return call.invoke(
        simulator,
        {.data = &design, .model = &call.model(), .items = hints, .wanted = BNI_YIELDS_ATTRACTORS});
}

void report(Call& call, std::span<const Mutant> mutants) {
    const auto add_column = [&](const std::string& name, auto field) {
        std::vector<double> column;
        for (const Mutant& mutant : mutants) column.push_back(static_cast<double>(mutant.*field));
        call.add_array(name, column);
    };
    add_column("mutant_gene", &Mutant::gene);
    add_column("mutant_value", &Mutant::value);
    add_column("mutant_attractors", &Mutant::attractors);
    add_column("mutant_kept", &Mutant::kept);
    add_column("mutant_exact", &Mutant::exact);
    add_column("mutant_effect", &Mutant::effect);
    add_column("mutant_changes", &Mutant::change_count);
    std::vector<double> changes;
    for (const Mutant& mutant : mutants) {
        changes.insert(changes.end(), mutant.changes.begin(), mutant.changes.end());
    }
    call.add_array("changes", changes);
}

void run(Call& call) {
    const Clamps background = design_clamps(call.inputs().data, call.model().genes.size());
    const Result wild_type = attractors_under(call, background);
    std::vector<Mutant> mutants;
    for (GeneIndex gene = 0; gene < background.size(); ++gene) {
        if (!background[gene]) mutants.insert(mutants.end(), {{gene, false}, {gene, true}});
    }
    // A mutant's basins count only beside the wild type's, and take a table of all states.
    std::vector<Item> hints;
    if (!has_basins(wild_type)) hints.push_back({without_basins_item, BNI_ITEM_NUMBER, {1}, {}});
    // Beyond this size one search may take a gigabyte, so only a few run side by side.
    constexpr std::size_t small_model_genes = 22;
    constexpr std::size_t large_searches_at_once = 4;
    const std::size_t at_once =
        background.size() <= small_model_genes ? mutants.size() : large_searches_at_once;
    std::atomic<std::size_t> next = 0;
    call.parallel_for(at_once, [&](std::size_t /*worker*/) {
        for (std::size_t i = next++; i < mutants.size(); i = next++) {
            if (call.progress(i, mutants.size())) throw Cancelled();
            Clamps clamps = background;
            clamps[mutants[i].gene] = mutants[i].value;
            compare(call, wild_type, attractors_under(call, clamps, hints), mutants[i]);
        }
    });
    call.add_number("wild_type_attractors", static_cast<double>(wild_type.attractors.size()));
    report(call, mutants);
}

}  // namespace

BNI_PLUGIN(.id = "screen", .kind = BNI_KIND_METRIC,
           .summary = "The effect of each single knockout and over-expression on the attractors",
           .needs = BNI_NEEDS_RULES, .yields = BNI_YIELDS_VALUES,
           .parameters = {simulator, least_change}, .run = run)

}  // namespace bni::screen
