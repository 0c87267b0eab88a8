// The files that DATA stands for.
#pragma once

#include "data/dataset.hpp"

namespace bni::tables {

/// The folder's file with the first of these stems that it has, in any letter case and with any
/// extension of a table, gzipped or not. Empty if there is none.
[[nodiscard]] Path find_table(const Path& folder, std::span<const std::string> stems);

/// The request with a path for every file that is to be read.
[[nodiscard]] DataRequest with_files_found(DataRequest request, std::vector<std::string>& notes);

}  // namespace bni::tables
