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

    auto operator<=>(const Term& other) const = default;  // NOLINT(modernize-use-nullptr)
};

/// In rising order, so that equal rules compare equal.
using Terms = std::vector<Term>;
/// The terms of each gene.
using Logic = std::vector<Terms>;

[[nodiscard]] GeneSet genes_in(const Terms& terms);

/// Evaluates all rules of a model without a branch on the state.
class Update {
public:
    /// With `basal`, a gene that has inhibitors alone is on in their absence; otherwise it is off.
    Update(const Logic& logic, bool basal);

    [[nodiscard]] GeneSet operator()(GeneSet state) const {
        GeneSet activated = basal_;
        GeneSet inhibited = 0;
        for (std::size_t i = 0; i < inputs_.size(); ++i) {
            const GeneSet holds = (state & inputs_[i]) == inputs_[i] ? ~GeneSet{0} : 0;
            activated |= holds & activates_[i];
            inhibited |= holds & inhibits_[i];
        }
        return activated & ~inhibited;
    }

private:
    GeneSet basal_ = 0;
    std::vector<GeneSet> inputs_;  ///< all three per term
    std::vector<GeneSet> activates_;
    std::vector<GeneSet> inhibits_;
};

/// The rules one step away: a gene of `allowed` joins, alone or with a single gene, or a gene that
/// is not `required` leaves.
[[nodiscard]] std::vector<Terms> neighbours_of(const Terms& terms, GeneSet allowed,
                                               GeneSet required);

[[nodiscard]] Rule to_rule(GeneIndex target, const Terms& terms, bool basal);

}  // namespace bni::btr
