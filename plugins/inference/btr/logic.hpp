// BTR's rules: (any activating term) and not (any inhibiting term).
#pragma once

#include <bni/rule.hpp>

namespace bni::btr {

/// A bit per gene: a state, or a set of genes.
using GeneSet = std::uint32_t;

[[nodiscard]] constexpr GeneSet only(std::size_t gene) { return GeneSet{1} << gene; }

/// One gene, or the AND of two.
struct Term {
    GeneSet genes = 0;
    bool inhibits = false;

    auto operator<=>(const Term& other) const = default;
};

/// In rising order, so that equal rules compare equal.
using Terms = std::vector<Term>;
/// The terms of each gene.
using Logic = std::vector<Terms>;

[[nodiscard]] GeneSet genes_in(const Terms& terms);

/// With `basal`, a gene that has inhibitors alone is on in their absence; otherwise it is off.
[[nodiscard]] inline bool next_value(const Terms& terms, GeneSet state, bool basal) {
    bool activated = false;
    bool has_activator = false;
    for (const Term& term : terms) {
        const bool holds = (state & term.genes) == term.genes;
        if (term.inhibits && holds) return false;
        activated |= holds;
        has_activator |= !term.inhibits;
    }
    return activated || (basal && !has_activator && !terms.empty());
}

/// The rules one step away: a gene of `allowed` joins, alone or with a single gene, or a gene that
/// is not `required` leaves.
[[nodiscard]] std::vector<Terms> neighbours_of(const Terms& terms, GeneSet allowed,
                                               GeneSet required);

[[nodiscard]] Rule to_rule(GeneIndex target, const Terms& terms, bool basal);

}  // namespace bni::btr
