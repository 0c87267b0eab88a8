// Reads DATA, which is a table or a folder, and the files that go with it.
#pragma once

#include <bni/model.hpp>

#include <optional>

#include "support/files.hpp"

namespace bni {

/// What to read. An empty path means the folder's file of the usual name, if it has one.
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
};

/// Everything is in the file's gene order.
struct Dataset {
    Data data;  ///< has `values` and sample names; `bits` and `known` only if `was_binary`
    std::optional<Model> gold;
    std::optional<Model> prior;
    std::vector<GeneIndex> regulators;  ///< rising; empty if there is no list
    std::vector<InputFile> files;
    std::vector<std::string> notes;  ///< two lines on what was read, then any warnings
};

/// Throws InputError.
[[nodiscard]] Dataset read_dataset(const DataRequest& request);

}  // namespace bni
