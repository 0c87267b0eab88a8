// GeneNetWeaver's dialect of SBML level 2: parameters by name, and no formulas.
#pragma once

#include "document.hpp"
#include "model.hpp"

namespace bni::kinetic {

/// The species from which mRNA is made and to which it decays.
inline constexpr const char* void_species = "_void_";

/// Throws UnsupportedInput with the line at fault.
[[nodiscard]] KineticModel read_sbml(const Document& document);

/// read_sbml() restores every number exactly.
[[nodiscard]] std::string sbml_text(const KineticModel& model);

}  // namespace bni::kinetic
