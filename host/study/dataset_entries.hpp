// The "datasets" of a study file: paths, patterns and generators.
#pragma once

#include "study/study.hpp"
#include "support/json_place.hpp"

namespace bni {

/// Paths are relative to `folder`, then to $BNI_DATA. Throws InputError.
[[nodiscard]] std::vector<DatasetEntry> read_dataset_entries(const JsonPlace& list,
                                                             const Path& folder,
                                                             const Catalogue& catalogue);

}  // namespace bni
