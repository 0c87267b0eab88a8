// Networks as lists of edges: gold standards, predictions, priors and SIF.
#pragma once

#include <bni/model.hpp>

#include "support/errors.hpp"

namespace bni {

/// parse_network() for a file that no result needs to record.
[[nodiscard]] Model read_edge_list(const Path& path, std::vector<std::string>& notes);

struct MappedModel {
    Model model;
    std::vector<std::string> unmatched;  ///< the source's genes that the list lacks
};

/// The same network on other genes, matched by name, or else by name in another letter case.
/// Edges and rules that involve an unmatched gene are left out.
[[nodiscard]] MappedModel map_onto_genes(const Model& model, std::span<const std::string> genes);

}  // namespace bni
