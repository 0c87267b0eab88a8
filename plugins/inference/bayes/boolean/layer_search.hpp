// The nested canalysing rule on given signed inputs that fits a gene's 0/1 values best.
#pragma once

#include "../evidence.hpp"
#include "../layered_rule.hpp"
#include "observations.hpp"

namespace bni::bayes {

/// Every parent gets a layer with its sign, and so matters. The target joins them as an activator
/// if that saves more than `memory_cost` errors.
[[nodiscard]] LayeredRule best_layers(const Observations& observations, Gene target,
                                      std::span<const Parent> parents, double memory_cost);

}  // namespace bni::bayes
