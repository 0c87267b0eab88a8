// GENIE3: a gene's regulators are the genes that best predict its level in a forest.
#include <bni/forest/regulators.hpp>
#include <bni/plugin.hpp>
#include <bni/spread.hpp>

namespace bni::genie3 {
namespace {

constexpr auto edges_per_gene = ranking::edges_per_gene_parameter(2);

void run(Call& call) {
    const Data& data = call.data();
    const Candidates candidates(call.inputs());
    forest::announce(call, candidates, data.sample_count());
    const forest::Features features(
        data.gene_count(), data.sample_count(),
        [&](GeneIndex gene, SampleIndex sample) { return data.levels(gene)[sample]; });
    ranking::Ranking result(call, candidates, edges_per_gene);
    call.for_each(data.gene_count(), [&](GeneIndex target) {
        std::vector<GeneIndex> regulators = candidates.of(target, false);
        std::erase(regulators, target);  // a prior may require it, but it would explain everything
        const std::vector<double> response = forest::levels_to_explain(call, target);
        const std::vector<double> weights =
            forest::importances(call, features, regulators, response, target);
        result.set(target, forest::weighted_edges(regulators, target, weights,
                                                  Spread(response).variance()));
    });
    result.report();
}

}  // namespace

BNI_PLUGIN(.id = "genie3", .summary = "Ranks regulators by their importance in random forests",
           .citation = "Huynh-Thu, Irrthum, Wehenkel and Geurts (2010), PLoS ONE 5(9):e12776",
           .uses = BNI_NEEDS_PRIOR | BNI_NEEDS_STRUCTURE,
           .yields = BNI_YIELDS_EDGE_SCORES | BNI_YIELDS_STRUCTURE,
           .parameters = ranking::with_cut(forest::parameters(), edges_per_gene), .run = run)

}  // namespace bni::genie3
