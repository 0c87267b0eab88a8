// Carries a gold standard, a prior or a model over to the genes of a data set.
#pragma once

#include <bni/model.hpp>

namespace bni {

struct MappedModel {
    Model model;
    std::vector<std::string> unmatched;  ///< the source's genes that the list lacks
};

/// The same network on other genes, matched by name, or else by name in another letter case.
/// Edges and rules that involve an unmatched gene are left out.
[[nodiscard]] MappedModel map_onto_genes(const Model& model, std::span<const std::string> genes);

}  // namespace bni
