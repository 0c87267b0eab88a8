// Places a network's genes and edges in the plane, with Graphviz.
#pragma once

#include <bni/model.hpp>

#include "support/json.hpp"

namespace bni {

/// {"size": [width, height], "nodes": [[gene, x, y, width, height]], "paths": [[x, y, ...]]}, in
/// points from the top left, with the control points of a cubic spline for each of `edges`. Only
/// their genes are placed. Throws std::runtime_error.
[[nodiscard]] Json lay_out(std::span<const Edge> edges, std::span<const std::string> genes);

}  // namespace bni
