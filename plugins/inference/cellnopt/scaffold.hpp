// The gates among which the search chooses, and how a prior network becomes them.
#pragma once

#include <bni/result.hpp>

#include "design.hpp"

namespace bni::cellnopt {

struct Literal {
    GeneIndex gene = 0;
    bool positive = true;

    auto operator<=>(const Literal& other) const = default;  // NOLINT(modernize-use-nullptr)
};

/// The AND of its inputs, which are in rising order. A node is the OR of its selected gates.
struct Gate {
    std::vector<Literal> inputs;
    bool required = false;
};

struct Scaffold {
    std::vector<std::vector<Gate>> gates;  ///< per gene
    std::vector<bool> present;             ///< false once a gene is cut or bypassed

    /// Adds a gate that the target lacks.
    void add(GeneIndex target, Gate gate);
};

/// The given structure if there is one, and otherwise the prior's edges and gates. An edge without
/// a single sign enters with both.
[[nodiscard]] Scaffold scaffold_of(const Inputs& inputs);

/// Removes the nodes that no treatment reaches, and those that reach no measured node.
void cut(Scaffold& scaffold, const Design& design);

/// Bypasses the nodes that are neither measured nor treated and have one input or one output.
void compress(Scaffold& scaffold, const Design& design);

/// Adds the AND of every two to `widest` single inputs from different genes.
void expand(Scaffold& scaffold, std::size_t widest);

}  // namespace bni::cellnopt
