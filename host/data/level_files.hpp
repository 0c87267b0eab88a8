// All of a request's tables of levels, as one.
#pragma once

#include "data/level_table.hpp"

namespace bni::tables {

struct JoinedLevels {
    Measurements measurements;
    bool from_midas = false;
};

/// Genes are in the order of the first table. `known_genes` help to tell a table's orientation.
[[nodiscard]] JoinedLevels read_level_files(std::vector<std::string> known_genes, Reading& reading);

}  // namespace bni::tables
