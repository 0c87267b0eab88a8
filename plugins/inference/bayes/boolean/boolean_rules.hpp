// Rules for a selected wiring, from steady states and from 0/1 time series.
#pragma once

#include <bni/call.hpp>
#include <bni/candidates.hpp>

#include "../evidence.hpp"

namespace bni::bayes {

/// One nested canalysing rule per gene, in which each parent matters and has its sign. Where
/// it can reproduce 0/1 data exactly, it loses parents that it does not need for that, or gains
/// one.
[[nodiscard]] std::vector<Rule> fit_boolean_rules(const Call& call, const Wiring& wiring,
                                                  const Posterior& posterior,
                                                  const Candidates& constraints);

}  // namespace bni::bayes
