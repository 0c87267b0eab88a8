// Networks as lists of edges: gold standards, predictions, priors and SIF.
#pragma once

#include <bni/model.hpp>

#include "support/errors.hpp"

namespace bni {

/// Genes come in the order of their first mention, and edges best first. True edges are selected.
/// Listed non-edges are kept only under BNI_MODEL_LISTED_PAIRS, which marks a 0/1 list of part of
/// the pairs. Scores for most pairs without a selection give BNI_MODEL_RANKING_ONLY. A SIF file
/// with AND gates also gives rules. Warnings are added to `notes`. Throws InputError.
[[nodiscard]] Model read_edge_list(const Path& path, std::vector<std::string>& notes);

struct MappedModel {
    Model model;
    std::vector<std::string> unmatched;  ///< the source's genes that the list lacks
};

/// The same network on other genes, matched by name, or else by name in another letter case.
/// Edges and rules that involve an unmatched gene are left out.
[[nodiscard]] MappedModel map_onto_genes(const Model& model, std::span<const std::string> genes);

}  // namespace bni
