// RFBFE (Gao et al. 2018): a random forest picks each gene's candidates, and Best-Fit its rule.
#include <bni/fitting/shortlist.hpp>
#include <bni/forest/forest.hpp>
#include <bni/plugin.hpp>

namespace bni::rfbfe {
namespace {

using namespace fitting;

constexpr auto rules =
    plugin_parameter("rules", "best-fit", BNI_KIND_INFERENCE, "Fits the rules on the candidates");
constexpr auto self = self_parameter(true);
constexpr auto max_candidates =
    count_parameter("max_candidates", 12, {1, 1e6}, "The most candidates of a gene");
constexpr auto trees = count_parameter("trees", 100, {1, 1e6}, "Trees per gene");
constexpr auto depth =
    count_parameter("depth", 3, {1, 64}, "The most splits on a path through a tree");

/// NaN where the gene has neither value.
double level_at(const Sides& sides, GeneIndex gene, std::size_t row) {
    if (bit_at(sides.on[gene], row)) return 1;
    return bit_at(sides.off[gene], row) ? 0 : missing;
}

std::vector<Edge> candidates_of(const Call& call, const Examples& examples,
                                const forest::Features& features, GeneIndex target) {
    std::vector<double> response;
    for (std::size_t row = 0; row < examples.rows(); ++row) {
        response.push_back(examples.weights[row] > 0 ? level_at(examples.after, target, row)
                                                     : missing);
    }
    const Genes genes = examples.optional(target);
    forest::Forest forest(features, genes, response, {.max_depth = call.get(depth)});
    Random random = call.random(target);
    for (std::size_t left = call.get(trees); left > 0; --left) {
        if (left % 64 == 0) call.throw_if_stopped();
        forest.grow_tree(random);
    }
    return shortlist(target, genes, forest.importances(), call.get(max_candidates));
}

void run(Call& call) {
    const Examples examples(call.inputs(), call.get(self));
    const forest::Features features(
        examples.gene_count(), examples.rows(),
        [&](GeneIndex gene, std::size_t row) { return level_at(examples.before, gene, row); });
    std::vector<std::vector<Edge>> shortlists(examples.gene_count());
    call.for_each(examples.gene_count(), [&](GeneIndex target) {
        shortlists[target] = candidates_of(call, examples, features, target);
    });
    const Result fitted = fit_on_shortlists(call, rules, call.inputs(), shortlists);
    if (!fitted.model.member_weights.empty()) call.set_members(fitted.model.member_weights);
    for (const Rule& rule : fitted.model.rules) call.add_rule(rule);
    // The forest's importances rank the edges, and the rules select among them.
    for (std::vector<Edge>& edges : shortlists) {
        for (Edge& edge : edges) edge.flags = 0;
        if (!edges.empty()) call.add_edges(edges);
    }
}

}  // namespace

BNI_PLUGIN(.id = "rfbfe",
           .summary = "RFBFE: Best-Fit on the candidates that a random forest finds important",
           .citation = "Gao, Xiang, Sun, Qin and Lee (2018), IEEE ICCA", .needs = BNI_NEEDS_BINARY,
           .uses = BNI_NEEDS_PRIOR | BNI_NEEDS_STRUCTURE,
           .yields = BNI_YIELDS_RULES | BNI_YIELDS_EDGE_SCORES,
           .parameters = {rules, self, max_candidates, trees, depth},
           .presets = {{"paper", "The authors' largest forest, and rules on all six candidates",
                        "trees=50 max_candidates=6 rules.max_regulators=6"}},
           .run = run)

}  // namespace bni::rfbfe
