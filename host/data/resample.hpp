// Time series at even steps.
#pragma once

#include <bni/data.hpp>

namespace bni::tables {

/// Each time series from its first time on, every `step`, without going past its last. Levels are
/// interpolated linearly, and are missing beside a missing one; 0/1 data holds its last value.
/// Other series are unchanged. Gives `values` only. Throws InputError past the limits.
[[nodiscard]] Data resampled(const Data& data, double step);

}  // namespace bni::tables
