// The knockout baseline: a gene regulates those whose levels stand out when it is perturbed.
#include <bni/plugin.hpp>
#include <bni/ranking.hpp>
#include <bni/spread.hpp>

namespace bni::z_score {
namespace {

constexpr auto threshold =
    real_parameter("threshold", 2.5, {0, 1e3}, "The least absolute z-score of a selected edge");
constexpr auto edges_per_gene = ranking::edges_per_gene_parameter(2);

/// How clearly an experiment shows what a gene does, best first.
enum class Evidence { knockout, other_change, with_other_genes, none };

/// The steady states that speak for one regulator: those of the clearest kind that it has.
struct Probes {
    struct Probe {
        std::size_t series = 0;
        double direction = 0;  ///< 1 if the regulator was raised, -1 if it was lowered
    };
    Evidence evidence = Evidence::none;
    std::vector<Probe> probes;
};

std::vector<Probes> probes_by_regulator(const Data& data) {
    std::vector<Probes> genes(data.gene_count());
    for (std::size_t index = 0; index < data.series.size(); ++index) {
        const Series& series = data.series[index];
        if (!is_steady(series)) continue;
        for (const Perturbation& applied : data.perturbations_of(series)) {
            if (applied.kind == BNI_SHIFT && applied.level == 0) continue;
            Evidence evidence =
                applied.kind == BNI_KNOCKOUT ? Evidence::knockout : Evidence::other_change;
            if (series.perturbation_count > 1) evidence = Evidence::with_other_genes;
            const bool raised = applied.kind == BNI_OVEREXPRESSION ||
                                (applied.kind == BNI_SHIFT && applied.level > 0);
            Probes& own = genes[applied.gene];
            if (evidence < own.evidence) own = {evidence, {}};
            if (evidence == own.evidence) own.probes.push_back({index, raised ? 1.0 : -1.0});
        }
    }
    return genes;
}

/// The series over which a gene's mean and deviation are taken: probes and unperturbed states.
std::vector<bool> compared_series(const Data& data, std::span<const Probes> genes) {
    std::vector<bool> compared;
    for (const Series& series : data.series) {
        compared.push_back(is_steady(series) && series.perturbation_count == 0);
    }
    for (const Probes& gene : genes) {
        for (const Probes::Probe& probe : gene.probes) compared[probe.series] = true;
    }
    return compared;
}

/// Per series, the target's change from its wild type. NaN where it is unknown or was imposed.
std::vector<double> changes_of(const Data& data, const std::vector<bool>& compared,
                               GeneIndex target) {
    const auto level = [&](const Series& series) {
        return data.levels(target)[series.first_sample];
    };
    std::vector<double> unperturbed;
    std::vector<bool> is_base(data.series.size());
    for (const Series& series : data.series) {
        if (is_steady(series) && series.perturbation_count == 0) {
            unperturbed.push_back(level(series));
        }
        if (series.base != BNI_NONE) is_base[series.base] = true;
    }
    const double usual = Spread(unperturbed).mean;
    std::vector<double> changes(data.series.size(), missing);
    for (std::size_t index = 0; index < changes.size(); ++index) {
        const Series& series = data.series[index];
        const auto applied = data.perturbations_of(series);
        if (!compared[index] || std::ranges::count(applied, target, &Perturbation::gene) > 0) {
            continue;
        }
        // A wild type is its own reference, or differences between conditions would count as noise.
        double reference = is_base[index] ? level(series) : usual;
        if (series.base != BNI_NONE) reference = level(data.series[series.base]);
        changes[index] = level(series) - (std::isnan(reference) ? usual : reference);
    }
    return changes;
}

std::vector<Edge> edges_into(GeneIndex target, std::span<const double> changes,
                             std::span<const Probes> genes, double least) {
    std::vector<Edge> edges;
    const Spread spread(changes);
    const double deviation = std::sqrt(spread.sample_variance());
    if (deviation == 0) return edges;
    std::vector<double> scores;
    for (GeneIndex regulator = 0; regulator < genes.size(); ++regulator) {
        scores.clear();
        for (const auto& [series, direction] : genes[regulator].probes) {
            scores.push_back(direction * (changes[series] - spread.mean) / deviation);
        }
        const double z = Spread(scores).mean;
        edges.push_back(ranking::scored_edge(regulator, target, std::abs(z), std::abs(z) >= least,
                                             z > 0 ? BNI_SIGN_POSITIVE : BNI_SIGN_NEGATIVE));
    }
    return edges;
}

void run(Call& call) {
    const Data& data = call.data();
    const std::vector<Probes> genes = probes_by_regulator(data);
    if (std::ranges::all_of(genes, [](const Probes& gene) { return gene.probes.empty(); })) {
        throw UnsupportedInput("it needs perturbed steady states, and only time series have any");
    }
    const std::vector<bool> compared = compared_series(data, genes);
    const double least = call.get(threshold);
    // Samuelson's inequality bounds the z-score of one among n values.
    const bool all_probed =
        std::ranges::none_of(genes, [](const Probes& gene) { return gene.probes.empty(); });
    // A target's own knockout is not among its values.
    const auto states = std::ranges::count(compared, true) - (all_probed ? 1 : 0);
    if (static_cast<double>(states - 1) < least * std::sqrt(states)) {
        call.note("with " + std::to_string(states) +
                  " steady states for each gene no z-score can reach the threshold; lower it to "
                  "select edges");
    }
    const Candidates candidates(call.inputs());
    ranking::Ranking result(call, candidates, edges_per_gene);
    call.for_each(data.gene_count(), [&](GeneIndex target) {
        result.set(target, edges_into(target, changes_of(data, compared, target), genes, least));
    });
    result.report();
}

}  // namespace

BNI_PLUGIN(.id = "z-score",
           .summary = "Ranks edges by how far a target moves when its regulator is perturbed",
           .citation = "Prill et al. (2010), PLoS ONE 5(2):e9202",
           .needs = BNI_NEEDS_STEADY_STATES | BNI_NEEDS_PERTURBATIONS,
           .uses = BNI_NEEDS_PRIOR | BNI_NEEDS_STRUCTURE,
           .yields = BNI_YIELDS_EDGE_SCORES | BNI_YIELDS_STRUCTURE,
           .parameters = ranking::with_cut({threshold}, edges_per_gene), .run = run)

}  // namespace bni::z_score
