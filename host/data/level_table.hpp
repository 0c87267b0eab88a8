// Tables of expression levels, with genes in rows or in columns.
#pragma once

#include "data/grid.hpp"

namespace bni::tables {

/// Names from the other files, which tell the genes' side of a table from the samples'.
struct KnownNames {
    std::vector<std::string> genes;
    std::vector<std::string> samples;
};

struct LevelTable {
    Measurements measurements;
    std::vector<std::size_t> gene_places;  ///< each gene's line, or its column
    bool genes_in_rows = true;
    bool has_names = false;       ///< the file names its samples
    bool has_design = false;      ///< the file itself gives times or perturbations
    std::vector<bool> after_gap;  ///< per sample: a blank line or column comes before it
};

/// `expects_genes_in_columns` holds for GeneNetWeaver's tables, and decides if nothing else does.
[[nodiscard]] LevelTable read_level_table(const TextTable& table, const Layout& layout,
                                          const KnownNames& known, bool expects_genes_in_columns,
                                          Reading& reading);

/// Whether a header could not mistake it for a value, a corner or a column of the design.
[[nodiscard]] bool is_plain_gene_name(const std::string& name);

[[nodiscard]] bool is_wild_type_name(const std::string& name);

/// The gene and kind in a DREAM3 strain such as "G1(-/-)".
[[nodiscard]] std::optional<Treatment> strain_treatment(const std::string& name);

}  // namespace bni::tables
