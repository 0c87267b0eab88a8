// The words that the reader and the writer of SBML-qual share.
#pragma once

namespace bni::sbml_qual {

inline constexpr const char* qual_namespace =
    "http://www.sbml.org/sbml/level3/version1/qual/version1";

/// The name of the transition that holds a gene without a rule at 0.
inline constexpr const char* unresolved = "unresolved: no rule was found";

}  // namespace bni::sbml_qual
