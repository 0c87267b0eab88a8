// The words that the reader and the writer of model.json share.
#pragma once

#include <array>

#include "models/formats.hpp"

namespace bni {

/// Every release reads all earlier versions.
inline constexpr int model_format_version = 1;

/// Indexed by BNI_NODE_*.
inline constexpr auto node_names = std::to_array<std::string_view>(
    {"constant", "input", "and", "or", "xor", "threshold", "table", "rows"});

inline constexpr std::array<std::pair<std::string_view, std::uint32_t>, 3> edge_flag_names{
    {{"selected", BNI_EDGE_SELECTED},
     {"required", BNI_EDGE_REQUIRED},
     {"forbidden", BNI_EDGE_FORBIDDEN}}};

}  // namespace bni
