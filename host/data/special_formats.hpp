// Formats of expression data that announce themselves by their content.
#pragma once

#include "data/level_table.hpp"

namespace bni::tables {

[[nodiscard]] bool is_midas(const TextTable& table);
/// A series per treatment. A stimulus is a gene at 0 or 1, over-expressed where it is applied; an
/// inhibitor knocks its target out.
[[nodiscard]] LevelTable read_midas(const TextTable& table, Reading& reading);

[[nodiscard]] bool is_geo_series_matrix(const TextTable& table);
/// Samples take their accessions as names, or their titles if the sample sheet uses those.
[[nodiscard]] LevelTable read_geo_series_matrix(const TextTable& table, const KnownNames& known,
                                                Reading& reading);

[[nodiscard]] bool is_matrix_market(const TextTable& table);
/// Takes the names from the features and barcodes files beside it.
[[nodiscard]] LevelTable read_matrix_market(TextTable& table, Reading& reading);

}  // namespace bni::tables
