// Boolean rules for a network whose edges came from continuous time series.
#pragma once

#include <bni/call.hpp>
#include <bni/candidates.hpp>

#include "../evidence.hpp"

namespace bni::bayes {

/// A nested canalysing rule per gene in which every parent matters, with its sign. A gene may also
/// sustain itself. The rules are chosen so that the network, run freely from the start of each
/// series, stays close to the data.
[[nodiscard]] std::vector<Rule> fit_series_rules(const Call& call, const Wiring& wiring,
                                                 const Candidates& constraints);

}  // namespace bni::bayes
