// Random kinetics for a given network, with GeneNetWeaver's distributions.
#pragma once

#include <bni/call.hpp>

#include "model.hpp"

namespace bni::kinetic {

/// Keeps the signs that the selected edges have, and gives the others one.
[[nodiscard]] KineticModel draw_model(const Call& call, const Model& network);

}  // namespace bni::kinetic
