// Chooses the candidates that a round samples among.
#pragma once

#include <bni/call.hpp>
#include <functional>

#include "hub_prior.hpp"
#include "knowledge.hpp"

namespace bni::bayes {

/// Whether there are too many regulators for every target to have them all as candidates.
[[nodiscard]] bool needs_screening(const Knowledge& knowledge);

/// All allowed regulators of each target or, if it needs screening, the most promising ones.
/// `previous` is null in the first round. `after_target` follows each screening, and may throw.
[[nodiscard]] Graph choose_candidates(const Call& call, const Terms& terms,
                                      const Knowledge& knowledge, const HubPrior& prior,
                                      const Posterior* previous,
                                      const std::function<void()>& after_target);

}  // namespace bni::bayes
