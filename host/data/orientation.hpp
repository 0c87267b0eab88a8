// Which side of a table holds the genes, where both sides have names.
#pragma once

#include "data/level_table.hpp"

namespace bni::tables {

/// "sample" in the corner heads the names below it, unless those beside it are samples' names.
[[nodiscard]] bool corner_heads_samples(Cell corner, const std::vector<std::string>& columns);

/// For mutants that are named by their genes: theirs is the side with the wild type, or with only
/// some of the genes.
[[nodiscard]] bool mutants_are_in_columns(const std::vector<std::string>& rows,
                                          const std::vector<std::string>& columns,
                                          const Grid& grid);

/// Goes by the names in other files, then by strains and times, and else gives `otherwise`.
[[nodiscard]] bool has_genes_in_rows(const std::vector<std::string>& rows,
                                     const std::vector<std::string>& columns,
                                     const KnownNames& known, bool otherwise);

}  // namespace bni::tables
