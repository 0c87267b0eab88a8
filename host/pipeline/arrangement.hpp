// The order in which plugins see genes and series. Files list regulators first, so their order
// would leak; and a model must not depend on how its table happens to be sorted.
#pragma once

#include <bni/result.hpp>

#include "data/dataset.hpp"

namespace bni {

/// For each new position, the gene that goes there.
using GeneOrder = std::vector<GeneIndex>;

/// By a hash of the names.
[[nodiscard]] GeneOrder hashed_order(std::span<const std::string> genes);
[[nodiscard]] GeneOrder inverse(const GeneOrder& order);

[[nodiscard]] Data reorder_genes(const Data& data, const GeneOrder& order);
[[nodiscard]] Model reorder_genes(Model model, const GeneOrder& order);
[[nodiscard]] std::vector<Split> reorder_genes(std::span<const Split> splits,
                                               const GeneOrder& order);

/// The given series, in that order. One whose wild type is left out has none.
[[nodiscard]] Data select_series(const Data& data, std::span<const std::uint32_t> series);

/// A data set as plugins get it.
struct ArrangedDataset {
    Dataset dataset;
    GeneOrder to_file_order;
};

/// Genes go into hashed order. Mutants follow their perturbed genes, because the rows of a knockout
/// table move with its columns. With `keep_file_order` nothing moves.
[[nodiscard]] ArrangedDataset arrange(Dataset dataset, bool keep_file_order = false);

}  // namespace bni
