// The conditions of SBML-qual, which compare levels in MathML.
#pragma once

#include <unordered_map>

#include "models/xml.hpp"

namespace bni {

/// What a <ci> can name.
struct MathSymbols {
    const std::unordered_map<std::string_view, GeneIndex>& species;
    std::unordered_map<std::string_view, double> thresholds = {};  ///< by the id of an input
};

/// Adds the content of a <math> element to `rule`.
[[nodiscard]] Operand read_math(pugi::xml_node math, const MathSymbols& symbols, RuleBuilder& rule,
                                const ModelSource& source);

}  // namespace bni
