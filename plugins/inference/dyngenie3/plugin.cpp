// dynGENIE3: forests explain each gene's rate of production, in dx/dt = f(all genes) - decay * x.
#include <bni/forest/regulators.hpp>
#include <bni/plugin.hpp>
#include <bni/transitions.hpp>

namespace bni::dyngenie3 {
namespace {

constexpr auto decay = real_parameter(
    "decay", 0, {0, 1e9}, "The decay rate of all genes, per unit of time; 0 estimates each gene's");
constexpr auto edges_per_gene = ranking::edges_per_gene_parameter(1.5);

/// The fastest exponential change between a gene's extremes in any series, with levels counted from
/// `baseline`.
double estimate_decay(const Data& data, GeneIndex gene, double baseline) {
    const std::span<const double> levels = data.levels(gene);
    const auto log_level = [&](SampleIndex sample) {
        constexpr double least_level = 1e-6;
        return std::log(std::max(levels[sample] - baseline, least_level));
    };
    double fastest = 0;
    for (const Series& series : data.series) {
        SampleIndex low = series.first_sample;
        SampleIndex high = low;
        for (SampleIndex t = 1; t < series.sample_count; ++t) {
            const SampleIndex sample = series.first_sample + t;
            if (std::isnan(levels[low]) || levels[sample] < levels[low]) low = sample;
            if (std::isnan(levels[high]) || levels[sample] > levels[high]) high = sample;
        }
        if (low == high) continue;
        const double duration = std::abs(data.times[high] - data.times[low]);
        fastest = std::max(fastest, (log_level(high) - log_level(low)) / duration);
    }
    return fastest;
}

std::vector<double> production(const Call& call, std::span<const Step> steps, GeneIndex target,
                               double rate) {
    const Data& data = call.data();
    const std::vector<double> explained = forest::levels_to_explain(call, target);
    std::vector<double> response;
    for (const Step& step : steps) {
        const double before = data.levels(target)[step.from];
        const double after = explained[step.to];
        const double duration = data.times[step.to] - data.times[step.from];
        response.push_back(step.from == step.to ? rate * after
                                                : (after - before) / duration + rate * before);
    }
    return response;
}

void run(Call& call) {
    const Data& data = call.data();
    const Candidates candidates(call.inputs());
    const std::vector<Step> steps = all_steps(data);
    forest::announce(call, candidates, steps.size());
    const forest::Features features(
        data.gene_count(), steps.size(),
        [&](GeneIndex gene, forest::Row row) { return data.levels(gene)[steps[row].from]; });
    double baseline = infinity;
    for (const double level : data.values) baseline = std::min(baseline, level);
    const double given = call.get(decay);
    ranking::Ranking result(call, candidates, edges_per_gene);
    call.for_each(data.gene_count(), [&](GeneIndex target) {
        const double rate = given > 0 ? given : estimate_decay(data, target, baseline);
        std::vector<GeneIndex> regulators = candidates.of(target, true);
        std::vector<double> weights = forest::importances(
            call, features, regulators, production(call, steps, target, rate), target);
        // The gene's own level takes up the error of the decay rate, and is no regulation.
        if (const auto own = std::ranges::find(regulators, target); own != regulators.end()) {
            weights.erase(weights.begin() + (own - regulators.begin()));
            regulators.erase(own);
        }
        const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
        result.set(target, forest::weighted_edges(regulators, target, weights, total));
    });
    result.report();
}

std::vector<bni_parameter> parameters() {
    std::vector<bni_parameter> own = forest::parameters();
    own.push_back(decay);
    return ranking::with_cut(own, edges_per_gene);
}

}  // namespace

BNI_PLUGIN(.id = "dyngenie3",
           .summary = "Ranks regulators by random forests on the rates of change in time series",
           .citation = "Huynh-Thu and Geurts (2018), Scientific Reports 8:3384",
           .needs = BNI_NEEDS_TIME_SERIES, .uses = BNI_NEEDS_PRIOR | BNI_NEEDS_STRUCTURE,
           .yields = BNI_YIELDS_EDGE_SCORES | BNI_YIELDS_STRUCTURE, .parameters = parameters(),
           .run = run)

}  // namespace bni::dyngenie3
