// Which genes a data set has: repeated names, probes, lists and picks.
#pragma once

#include "data/level_table.hpp"

namespace bni::tables {

/// Applies the request's gene map, if any, and its rule for repeated names.
void settle_gene_names(LevelTable& table, const Path& path, Reading& reading);

/// The first column of a file, or its only line.
[[nodiscard]] std::vector<std::string> read_gene_list(const Path& path, Reading& reading);

/// Adds those that are not there yet, with every value missing.
void add_unmeasured_genes(Measurements& measurements, std::span<const std::string> genes);

/// Keeps the genes that the request picks. Samples that perturb another gene go, since they would
/// pass for unperturbed.
void pick_genes(Measurements& measurements, std::span<const std::string> listed, Reading& reading);

/// The positions of the listed names, rising. Reports the others, and refuses a list without any.
[[nodiscard]] std::vector<GeneIndex> find_listed(std::span<const std::string> listed,
                                                 std::span<const std::string> genes,
                                                 const Path& list, Reading& reading);

/// Reports the names of a file that the data lacks. Throws InputError if that is all of them.
void report_unmatched(std::span<const std::string> unmatched, std::size_t listed,
                      std::span<const std::string> genes, const Path& file, Reading& reading);

}  // namespace bni::tables
