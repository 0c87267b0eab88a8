// From a rule of any form to a short formula.
#pragma once

#include "models/formula.hpp"

namespace bni {

/// Whether a format has words for a threshold, as BoolNet's has.
enum class Thresholds : std::uint8_t { expand, may_stay };

/// The rule for a file. A narrow rule is minimised, and keeps its own form unless that gives fewer
/// literals; a wide one is never tabulated. Throws InputError if it is too long to write.
[[nodiscard]] Formula exported_formula(const Rule& rule, std::span<const std::string> genes,
                                       Thresholds thresholds = Thresholds::expand);

}  // namespace bni
