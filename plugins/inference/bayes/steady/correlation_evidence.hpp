// Evidence from unperturbed steady states and unordered cells, which shows links but no direction.
#pragma once

#include <bni/call.hpp>

#include "../evidence.hpp"

namespace bni::bayes {

/// Null unless is_mostly_unperturbed().
[[nodiscard]] std::unique_ptr<Evidence> correlation_evidence(const Call& call);

}  // namespace bni::bayes
