// Data sets as files that read_dataset() reads back. Values are written without loss. Shifts of
// basal activity are left out, since no format has them and a method is not meant to know them.
#pragma once

#include <bni/model.hpp>
#include <map>

namespace bni {

using SeriesList = std::span<const std::uint32_t>;

/// The content of each file of a DATA folder, by name: GeneNetWeaver's tables where they can
/// express the design, and expression.tsv with samples.tsv for the rest.
[[nodiscard]] std::map<std::string, std::string> data_folder_files(const Data& data);

/// GeneNetWeaver's time series table.
[[nodiscard]] std::string time_series_text(const Data& data, SeriesList series);
/// GeneNetWeaver's table of steady states: the genes, then unlabelled rows.
[[nodiscard]] std::string steady_states_text(const Data& data, SeriesList series);

/// `bits` and `known` with the whole design in one table, a row per sample.
[[nodiscard]] std::string binary_table_text(const Data& data);

/// The selected edges with their signs, and the listed non-edges under BNI_MODEL_LISTED_PAIRS.
[[nodiscard]] std::string gold_text(const Model& gold);

}  // namespace bni
