// Evidence from continuous steady states of knockouts, knockdowns and over-expressions.
#pragma once

#include <bni/call.hpp>

#include "../evidence.hpp"

namespace bni::bayes {

/// Null unless the data hold a perturbed steady state with continuous values.
[[nodiscard]] std::unique_ptr<Evidence> perturbation_evidence(const Call& call);

}  // namespace bni::bayes
