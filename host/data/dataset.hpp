// Reads DATA, which is a table or a folder, and the files that go with it.
#pragma once

#include <bni/model.hpp>

#include <optional>

#include "support/files.hpp"

namespace bni {

/// What to read. An empty path means the folder's file of the usual name, if it has one.
/// data_options() explains each field, and lists the words that the text fields take.
struct DataRequest {
    Path path;
    Path timeseries;
    Path knockouts;
    Path knockdowns;
    Path wildtype;
    Path expression;
    Path samples;
    Path gold;
    Path prior;
    Path regulators;
    Path dual_knockouts;
    Path dual_knockout_pairs;
    Path pseudotime;
    Path gene_map;
    Path gene_list;
    Path binarised;  ///< a bare name is looked for in the DATA folder first
    std::uint64_t top_genes = 0;
    double resample = 0;
    std::string genes_in = "auto";
    std::string sample_order = "auto";
    std::string decimal = "auto";
    std::string duplicates = "error";
    std::string replicates = "separate";
    std::string unmeasured = "auto";
};

/// Everything is in the file's gene order.
struct Dataset {
    /// Has `values` and sample names. It has `bits` and `known` only if `was_binary`, or if the
    /// request names a file of 0/1 values; it then needs no binariser.
    Data data;
    std::optional<Model> gold;
    std::optional<Model> prior;
    std::vector<GeneIndex> regulators;  ///< rising; empty if there is no list
    std::vector<InputFile> files;
    std::vector<std::string> notes;  ///< two lines on what was read, then any warnings
};

/// Throws InputError.
[[nodiscard]] Dataset read_dataset(const DataRequest& request);

}  // namespace bni
