// For methods that choose each gene's candidates and leave the rules to another plugin.
#pragma once

#include <bni/fitting/examples.hpp>

namespace bni::fitting {

/// The `count` genes with the highest positive scores, as edges to the target.
[[nodiscard]] inline std::vector<Edge> shortlist(GeneIndex target, const Genes& genes,
                                                 std::span<const double> scores,
                                                 std::size_t count) {
    std::vector<Edge> edges;
    for (std::size_t i = 0; i < genes.size(); ++i) {
        if (scores[i] > 0)
            edges.push_back({genes[i], target, scores[i], BNI_SIGN_UNKNOWN, BNI_EDGE_SELECTED});
    }
    keep_best(edges, count);
    sort_by_rank(edges);
    edges.shrink_to_fit();
    return edges;
}

/// Runs the plugin in `fitter` with no other candidates than each target's shortlist.
[[nodiscard]] inline Result fit_on_shortlists(const Call& call, const Slot& fitter, Inputs inputs,
                                              std::span<const std::vector<Edge>> shortlists,
                                              std::uint64_t stream = 0) {
    Model structure{inputs.data->genes};
    Model prior = inputs.prior != nullptr ? *inputs.prior : structure;
    for (GeneIndex target = 0; target < shortlists.size(); ++target) {
        std::ranges::copy(shortlists[target], std::back_inserter(structure.edges));
        // A structure leaves a gene free to regulate itself; only a prior can forbid that.
        if (std::ranges::count(shortlists[target], target, &Edge::regulator) == 0) {
            prior.edges.push_back({target, target, 0, BNI_SIGN_UNKNOWN, BNI_EDGE_FORBIDDEN});
        }
    }
    sort_by_rank(structure.edges);
    inputs.model = &structure;
    inputs.prior = &prior;
    return call.invoke(fitter, inputs, stream);
}

}  // namespace bni::fitting
