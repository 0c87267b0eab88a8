// The evidence of continuous time series, and of cells in pseudotime.
#pragma once

#include <bni/call.hpp>

#include "../evidence.hpp"

namespace bni::bayes {

/// Null unless the data hold a series with two times. Borrows the call.
[[nodiscard]] std::unique_ptr<Evidence> series_evidence(const Call& call);

}  // namespace bni::bayes
