// The options of every command that reads DATA, which are also the keys of a study's data set.
#pragma once

#include "data/dataset.hpp"
#include "support/option.hpp"

namespace bni {

/// All but the positional DATA. They point into `request`.
[[nodiscard]] std::vector<Option> data_options(DataRequest& request);

}  // namespace bni
