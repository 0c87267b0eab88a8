// Evidence from unperturbed steady states and unordered cells, which shows links but no direction.
#pragma once

#include <bni/call.hpp>

#include "../evidence.hpp"

namespace bni::bayes {

/// Whether the unperturbed steady states are the experiment, and not the controls of another one.
[[nodiscard]] bool is_mostly_unperturbed(const Data& data);

/// Null unless is_mostly_unperturbed().
[[nodiscard]] std::unique_ptr<Evidence> correlation_evidence(const Call& call);

}  // namespace bni::bayes
