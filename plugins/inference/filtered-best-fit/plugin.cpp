// Filtered Best-Fit (Schwab et al. 2021): a correlation filter, then every best rule on what
// passes.
#include <bni/fitting/shortlist.hpp>
#include <bni/plugin.hpp>
#include <set>

namespace bni::filtered_best_fit {
namespace {

using namespace fitting;

constexpr auto rules =
    plugin_parameter("rules", "best-fit all=true open_entries=random max_solutions=100",
                     BNI_KIND_INFERENCE, "Fits the rules on the candidates");
constexpr auto self = self_parameter(true);
constexpr auto threshold = real_parameter(
    "threshold", 0.03, {0, 1}, "The least slope of a target's next value on a candidate");
constexpr auto max_candidates = count_parameter("max_candidates", 20, {1, 1e6},
                                                "The most candidates of a gene, steepest first");
constexpr auto transitions = choice_parameter(
    "transitions", "given", "given pairs",
    "Learn from the data's own order and steady states, or from random pairs of cells");
constexpr auto pairs = count_parameter("pairs", 1000, {1, 1e6}, "Pairs of cells per network");
constexpr auto networks =
    count_parameter("networks", 20, {1, 1000}, "Draws of pairs, each of which gives a network");

/// Ordered pairs of different cells, drawn without replacement, each as a series of two points.
Data cell_pairs(const Data& cells, std::size_t wanted, Random random) {
    const std::uint64_t others = cells.sample_count() - 1;
    const std::uint64_t possible = cells.sample_count() * others;
    // Floyd's way to draw a subset.
    std::set<std::uint64_t> drawn;
    for (std::uint64_t bound = possible - std::min<std::uint64_t>(wanted, possible);
         bound < possible; ++bound) {
        if (!drawn.insert(random.below(bound + 1)).second) drawn.insert(bound);
    }
    Data data{.genes = cells.genes, .was_binary = cells.was_binary};
    std::vector<SampleIndex> samples;
    for (const std::uint64_t pair : drawn) {
        const auto first = static_cast<SampleIndex>(pair / others);
        const auto second = static_cast<SampleIndex>(pair % others);
        samples.push_back(first);
        samples.push_back(second < first ? second : second + 1);
        data.add_series(BNI_SERIES_TIME, std::array{0.0, 1.0});
    }
    for (GeneIndex gene = 0; gene < cells.gene_count(); ++gene) {
        for (const SampleIndex sample : samples) data.values.push_back(cells.levels(gene)[sample]);
    }
    if (!cells.weights.empty()) {
        for (const SampleIndex sample : samples) data.weights.push_back(cells.weights[sample]);
    }
    data.bits = gather_bits(cells.bits, samples);
    data.known = gather_bits(cells.known, samples);
    return data;
}

/// A weight of 1 for the first row of each distinct transition.
Weights distinct_rows(const Examples& examples) {
    std::set<std::vector<bool>> seen;
    std::vector<Weight> weights(examples.rows());
    for (std::size_t row = 0; row < examples.rows(); ++row) {
        if (examples.weights[row] == 0) continue;
        std::vector<bool> transition;
        for (const BitMatrix* side :
             {&examples.before.on, &examples.before.off, &examples.after.on, &examples.after.off}) {
            for (GeneIndex gene = 0; gene < examples.gene_count(); ++gene)
                transition.push_back(bit_at((*side)[gene], row));
        }
        weights[row] = seen.insert(std::move(transition)).second ? 1 : 0;
    }
    return Weights(std::move(weights));
}

/// |cov(x, y) / var(x)|, which for 0/1 values is a difference of two shares; 0 if x is constant.
double slope(const Examples& examples, const Weights& weights, GeneIndex regulator,
             GeneIndex target) {
    const auto share_on = [&](bool value) {
        const BitColumn rows = examples.before(regulator, value);
        const auto on = static_cast<double>(weights.of_both(rows, examples.after.on[target]));
        return on / (on + static_cast<double>(weights.of_both(rows, examples.after.off[target])));
    };
    const double difference = std::abs(share_on(true) - share_on(false));
    return std::isnan(difference) ? 0 : difference;
}

Result fit_network(const Call& call, const Data& data, std::uint64_t stream) {
    Inputs inputs = call.inputs();
    inputs.data = &data;
    const Examples examples(inputs, call.get(self));
    const Weights weights = distinct_rows(examples);
    const double least = call.get(threshold);
    std::vector<std::vector<Edge>> shortlists(data.gene_count());
    call.parallel_for(data.gene_count(), [&](GeneIndex target) {
        call.throw_if_stopped();
        const Genes genes = examples.optional(target);
        std::vector<double> scores;
        for (const GeneIndex gene : genes) {
            const double score = slope(examples, weights, gene, target);
            // The smallest positive number lets a flat candidate pass a threshold of 0.
            scores.push_back(score >= least ? score + std::numeric_limits<double>::min() : 0);
        }
        shortlists[target] = shortlist(target, genes, scores, call.get(max_candidates));
    });
    return fit_on_shortlists(call, rules, inputs, shortlists, stream);
}

void add_member(Call& call, Model model, std::uint32_t member) {
    // Each network has the same say on a gene, however many of its rules tie.
    std::vector<double> totals(model.genes.size());
    for (const Rule& rule : model.rules) totals[rule.target] += rule.weight;
    for (Rule& rule : model.rules) {
        rule.weight /= totals[rule.target];
        rule.member = member;
        call.add_rule(rule);
    }
}

void run(Call& call) {
    const Data& data = call.data();
    if (call.get(transitions) == "given")
        return add_member(call, fit_network(call, data, 0).model, 0);
    if (data.sample_count() < 2) throw UnsupportedInput("pairs need at least two cells");
    const std::size_t count = call.get(networks);
    call.set_members(std::vector<double>(count, 1 / static_cast<double>(count)));
    call.for_each(static_cast<std::uint32_t>(count), [&](std::uint32_t member) {
        const Data drawn = cell_pairs(data, call.get(pairs), call.random(member));
        add_member(call, fit_network(call, drawn, member).model, member);
    });
}

}  // namespace

BNI_PLUGIN(.id = "filtered-best-fit",
           .summary =
               "A correlation filter, then an ensemble of all best-fitting rules; for single cells "
               "too",
           .citation =
               "Schwab, Ikonomi, Werle, Weidner, Geiger and Kestler (2021), Computational and "
               "Structural Biotechnology Journal 19:5321-5332",
           .needs = BNI_NEEDS_BINARY, .uses = BNI_NEEDS_PRIOR | BNI_NEEDS_STRUCTURE,
           .yields = BNI_YIELDS_RULES | BNI_YIELDS_ENSEMBLE,
           .parameters = {rules, self, threshold, max_candidates, transitions, pairs, networks},
           .presets = {{"paper", "Schwab et al. on single cells",
                        "transitions=pairs max_candidates=1000000 rules.max_regulators=5"},
                       {"paper-series", "Schwab et al. on simulated time series",
                        "threshold=0.35 max_candidates=1000000 rules.max_regulators=5"}},
           .run = run)

}  // namespace bni::filtered_best_fit
