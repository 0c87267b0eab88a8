// ARACNE: of three genes that share information, the weakest pair is taken to be indirect.
#include <bni/association/partners.hpp>
#include <bni/plugin.hpp>
#include <bni/ranking.hpp>

namespace bni::aracne {
namespace {

using association::estimator;

constexpr auto min_information =
    real_parameter("min_information", 0, {0, 100}, "Drop pairs that share fewer nats than this");
constexpr auto tolerance = real_parameter(
    "tolerance", 0, {0, 100}, "An edge must be this many nats below both others to be indirect");
constexpr auto relative_tolerance = real_parameter(
    "relative_tolerance", 0, {0, 1}, "An edge must be this share below both others to be indirect");
constexpr auto edges_per_gene = ranking::edges_per_gene_parameter(2);

/// The data processing inequality.
class Pruning {
public:
    Pruning(const Call& call, const association::Profiles& profiles)
        : profiles_(profiles),
          least_(call.get(min_information)),
          margin_(call.get(tolerance)),
          share_(1 - call.get(relative_tolerance)) {}

    /// `partners` are one target's strongest, best first. A gene that makes one of them indirect is
    /// a stronger partner, so the test is exact however short the list is.
    [[nodiscard]] std::vector<Edge> direct_edges(std::vector<Edge> partners) const {
        for (Edge& edge : partners) edge.score = profiles_.information(edge.score);
        std::vector<Edge> direct;
        for (const Edge& edge : partners) {
            if (edge.score < least_ || is_indirect(edge, partners)) continue;
            direct.push_back(ranking::scored_edge(edge.regulator, edge.target, edge.score, true));
        }
        return direct;
    }

private:
    [[nodiscard]] bool is_indirect(const Edge& edge, std::span<const Edge> partners) const {
        const auto exceeds = [&](double other) { return edge.score < share_ * other - margin_; };
        for (const Edge& middle : partners) {
            if (!exceeds(middle.score)) break;
            const double strength = profiles_.strength(edge.regulator, middle.regulator);
            if (exceeds(profiles_.information(strength))) return true;
        }
        return false;
    }

    const association::Profiles& profiles_;
    double least_;
    double margin_;
    double share_;
};

void run(Call& call) {
    const Data& data = call.data();
    const Candidates candidates(call.inputs());
    const association::Profiles profiles(
        call.get(estimator), data.gene_count(), data.sample_count(),
        [&](GeneIndex gene, SampleIndex sample) { return data.levels(gene)[sample]; });
    const Pruning pruning(call, profiles);
    ranking::Ranking result(call, candidates, edges_per_gene);
    const auto prune = [&](GeneIndex target, std::vector<Edge> partners) {
        call.throw_if_stopped();
        if (partners.size() > result.listed()) {
            partners.pop_back();
            result.mark_shortened();
        }
        result.set(target, pruning.direct_edges(std::move(partners)));
    };
    call.for_each(association::group_count(data), [&](GeneIndex group) {
        // One more than is listed shows whether any are left out.
        association::strongest_partners(call, profiles, candidates, group, result.listed() + 1,
                                        prune);
    });
    result.report();
}

}  // namespace

BNI_PLUGIN(.id = "aracne",
           .summary = "Ranks pairs by mutual information, without the weakest of each triangle",
           .citation = "Margolin et al. (2006), BMC Bioinformatics 7(Suppl 1):S7",
           .uses = BNI_NEEDS_PRIOR | BNI_NEEDS_STRUCTURE,
           .yields = BNI_YIELDS_EDGE_SCORES | BNI_YIELDS_STRUCTURE,
           .parameters = ranking::with_cut({estimator, min_information, tolerance,
                                            relative_tolerance},
                                           edges_per_gene),
           .presets = {{"minet", "The defaults of the R package minet", "estimator=spearman"}},
           .run = run)

}  // namespace bni::aracne
