// A benchmark as the files of a DATA folder.
#pragma once

#include <map>

#include "generate/generate.hpp"

namespace bni {

/// The content of each file, by name.
using FolderContent = std::map<std::string, std::string>;

[[nodiscard]] FolderContent benchmark_files(Benchmark benchmark);

}  // namespace bni
