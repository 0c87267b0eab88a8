// Weighted thresholds in and and or.
#pragma once

#include <optional>

#include "models/formula.hpp"

namespace bni {

/// True if the weights of the true operands sum to `bound` or more. Where and and or would take
/// more than `budget` literals it is an `at_least`, and nothing if that would too.
[[nodiscard]] std::optional<Operand> threshold_formula(Formula& formula,
                                                       std::span<const Operand> operands,
                                                       BitColumn weights, std::int64_t bound,
                                                       std::size_t budget);

}  // namespace bni
