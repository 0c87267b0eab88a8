// Short formulas for tables.
#pragma once

#include "models/formula.hpp"

namespace bni {

/// A conjunction. A literal is an input's position times two, plus one if it is negated.
using Cube = std::vector<std::uint32_t>;

/// The disjunction of the cubes over `inputs`, with common literals factored out.
[[nodiscard]] Operand factor_cubes(Formula& formula, std::span<const Operand> inputs,
                                   std::vector<Cube> cubes);

/// A complete table whose lowest index bit is inputs[0]. No input that never matters appears.
[[nodiscard]] Operand minimise_table(Formula& formula, std::span<const Operand> inputs,
                                     BitColumn outputs);

}  // namespace bni
