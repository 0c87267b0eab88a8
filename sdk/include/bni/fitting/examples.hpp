// What the methods that fit one rule per gene learn from.
#pragma once

#include <bni/call.hpp>
#include <bni/candidates.hpp>
#include <bni/fitting/weights.hpp>
#include <bni/transitions.hpp>

namespace bni::fitting {

using Genes = std::vector<GeneIndex>;

/// The rows in which each gene is known to be off, and known to be on.
struct Sides {
    BitMatrix off;
    BitMatrix on;

    Sides(const BitMatrix& values, const BitMatrix& known) : off(known), on(known) {
        for (std::size_t w = 0; w < known.words.size(); ++w) {
            off.words[w] &= ~values.words[w];
            on.words[w] &= values.words[w];
        }
    }

    [[nodiscard]] BitColumn operator()(GeneIndex gene, bool value) const {
        return value ? on[gene] : off[gene];
    }
};

/// Weighted transitions, a row each, and the regulators that each target may have.
class Examples {
public:
    Examples(const Inputs& inputs, std::span<const Step> steps, bool with_self)
        : Examples(inputs, Transitions(*inputs.data, steps),
                   // At rest every gene equals itself, which explains nothing.
                   with_self && std::ranges::any_of(
                                    steps, [](const Step& step) { return step.from != step.to; })) {
    }
    Examples(const Inputs& inputs, bool with_self)
        : Examples(inputs, all_steps(*inputs.data), with_self) {}

    Sides before;
    Sides after;  ///< holds neither side where a row cannot train the gene
    Weights weights;

    [[nodiscard]] GeneIndex gene_count() const { return static_cast<GeneIndex>(after.on.columns); }
    [[nodiscard]] std::size_t rows() const { return after.on.length; }
    [[nodiscard]] std::size_t words() const { return words_for(rows()); }

    /// The weight of the rows in which the target takes `value`.
    [[nodiscard]] Weight weight(GeneIndex target, bool value) const {
        return weights.of(after(target, value));
    }
    [[nodiscard]] Weight total(GeneIndex target) const {
        return weight(target, false) + weight(target, true);
    }
    /// The target's more frequent next value; 0 in a tie.
    [[nodiscard]] bool majority(GeneIndex target) const {
        return weight(target, true) > weight(target, false);
    }
    /// The error of the best constant rule.
    [[nodiscard]] Weight constant_error(GeneIndex target) const {
        return weight(target, !majority(target));
    }
    [[nodiscard]] bool has_gaps(GeneIndex gene) const {
        return count_ones(before.on[gene]) + count_ones(before.off[gene]) < rows();
    }

    [[nodiscard]] Genes required(GeneIndex target) const {
        const auto genes = candidates_.required(target);
        return {genes.begin(), genes.end()};
    }
    /// The regulators that a search may add to the required ones, in rising order.
    [[nodiscard]] Genes optional(GeneIndex target) const {
        Genes genes = candidates_.of(target, with_self_);
        const auto fixed = candidates_.required(target);
        std::erase_if(genes,
                      [&](GeneIndex gene) { return std::ranges::binary_search(fixed, gene); });
        return genes;
    }

private:
    Examples(const Inputs& inputs, const Transitions& steps, bool with_self)
        : before(steps.before, steps.before_known),
          after(steps.after, steps.usable),
          weights(whole_weights(steps.weights, steps.count())),
          candidates_(inputs),
          with_self_(with_self) {
        if (rows() == 0) throw UnsupportedInput("it needs a transition or a steady state");
    }

    Candidates candidates_;
    bool with_self_;
};

/// Calls `fit(target)`, which gives a rule, for each gene that has a row to learn from. The other
/// genes stay unresolved.
template <class Fit>
void fit_each_gene(Call& call, const Examples& examples, Fit&& fit) {
    call.for_each(examples.gene_count(), [&](GeneIndex target) {
        if (examples.total(target) > 0) call.add_rule(fit(target));
    });
}

constexpr Parameter<bool> self_parameter(bool preset) {
    return boolean_parameter("self", preset,
                             "Let a gene regulate itself; it never does on steady states alone");
}

}  // namespace bni::fitting
