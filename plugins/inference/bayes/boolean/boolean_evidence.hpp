// Evidence from data that came as 0 and 1.
#pragma once

#include <bni/call.hpp>

#include "../evidence.hpp"

namespace bni::bayes {

/// Reads the bits alone. Null unless the data hold a time series.
[[nodiscard]] std::unique_ptr<Evidence> boolean_series_evidence(const Call& call);

/// Null unless the data are 0/1 and hold a perturbed steady state.
[[nodiscard]] std::unique_ptr<Evidence> boolean_steady_evidence(const Call& call);

}  // namespace bni::bayes
