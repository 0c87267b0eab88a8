// Tells time series that are 0/1 values in disguise from those of gradual kinetics.
#pragma once

#include <bni/data.hpp>

namespace bni::bayes {

/// Whether the data came as 0/1, or most genes jump between two clear levels from step to step.
/// Then the levels hold nothing that the bits lack, and logical rules fit better than sums.
[[nodiscard]] bool has_two_level_series(const Data& data);

}  // namespace bni::bayes
