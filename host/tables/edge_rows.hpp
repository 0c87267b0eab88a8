// The rows of an edge list, whatever its columns.
#pragma once

#include <bni/model.hpp>

#include "tables/text_table.hpp"

namespace bni::tables {

/// Genes come in the order of their first mention, and edges best first. True edges are selected.
/// Listed non-edges are kept only under BNI_MODEL_LISTED_PAIRS, which marks a 0/1 list of part of
/// the pairs. Scores for most pairs without a selection give BNI_MODEL_RANKING_ONLY. A SIF file
/// with AND gates also gives rules. Warnings are added to `notes`. Throws InputError.
[[nodiscard]] Model parse_edge_list(TextTable table, std::vector<std::string>& notes);

}  // namespace bni::tables
