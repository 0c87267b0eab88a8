// The rows of an edge list, whatever its columns.
#pragma once

#include <bni/model.hpp>

#include "data/text_table.hpp"

namespace bni::tables {

/// read_edge_list() for a file that is open already.
[[nodiscard]] Model parse_edge_list(TextTable table, std::vector<std::string>& notes);

}  // namespace bni::tables
