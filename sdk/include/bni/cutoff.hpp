// Turns a ranking of edges into a network, from the scores alone.
#pragma once

#include <bni/model.hpp>

namespace bni {

/// The edges that a rule fitter works on: the selected ones or, where no cut-off has been made,
/// the best two per gene on average, as known regulatory networks have.
[[nodiscard]] inline std::vector<Edge> structure_of(const Model& model) {
    std::vector<Edge> edges;
    for (const Edge& edge : model.edges) {
        const bool in_cut = edge.score > 0 && edges.size() < 2 * model.genes.size();
        if (model.ranking_only() ? in_cut : is_selected(edge)) edges.push_back(edge);
    }
    return edges;
}

}  // namespace bni
