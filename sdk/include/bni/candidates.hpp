// Which genes may, and which must, regulate a target.
#pragma once

#include <bni/cutoff.hpp>
#include <bni/result.hpp>

namespace bni {

/// Joins the regulator list, a prior's required and forbidden edges, and a given structure. A
/// method that asks here can declare that it uses a prior and a structure, and so fit the rules
/// for any ranking of edges.
class Candidates {
public:
    explicit Candidates(const Inputs& inputs)
        : required_(inputs.data->genes.size()),
          forbidden_(required_.size()),
          may_regulate_(required_.size(), inputs.regulators.empty()) {
        const Data& data = *inputs.data;
        for (const GeneIndex gene : inputs.regulators) may_regulate_[gene] = true;
        for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
            // A gene that never changes explains nothing.
            if (!data.values.empty() && !varies(data.levels(gene))) may_regulate_[gene] = false;
            if (may_regulate_[gene]) regulators_.push_back(gene);
        }
        if (inputs.prior != nullptr) {
            for (const Edge& edge : inputs.prior->edges) {
                if ((edge.flags & BNI_EDGE_REQUIRED) != 0) add(required_, edge);
                if ((edge.flags & BNI_EDGE_FORBIDDEN) != 0) add(forbidden_, edge);
            }
        }
        if (inputs.model != nullptr) {
            structure_.resize(required_.size());
            for (const Edge& edge : structure_of(*inputs.model)) add(structure_, edge);
        }
    }

    /// The genes that may regulate anything, in rising order.
    [[nodiscard]] std::span<const GeneIndex> regulators() const { return regulators_; }

    /// In rising order.
    [[nodiscard]] std::span<const GeneIndex> required(GeneIndex target) const {
        return required_[target];
    }

    /// A gene may keep its own value unless the prior forbids that, whatever the list says.
    [[nodiscard]] bool allows(GeneIndex regulator, GeneIndex target) const {
        if (has(required_[target], regulator)) return true;
        if (has(forbidden_[target], regulator)) return false;
        if (regulator == target) return true;
        return may_regulate_[regulator] &&
               (structure_.empty() || has(structure_[target], regulator));
    }

    /// All that allows() admits, in rising order, with or without the target itself.
    [[nodiscard]] std::vector<GeneIndex> of(GeneIndex target, bool with_self) const {
        std::vector<GeneIndex> genes = structure_.empty() ? regulators_ : structure_[target];
        for (const GeneIndex gene : required_[target]) insert(genes, gene);
        insert(genes, target);
        std::erase_if(genes, [&](GeneIndex gene) {
            const bool unwanted_self =
                gene == target && !with_self && !has(required_[target], gene);
            return unwanted_self || !allows(gene, target);
        });
        return genes;
    }

private:
    using Genes = std::vector<GeneIndex>;

    static bool has(const Genes& genes, GeneIndex gene) {
        return std::binary_search(genes.begin(), genes.end(), gene);
    }
    static void insert(Genes& genes, GeneIndex gene) {
        const auto place = std::lower_bound(genes.begin(), genes.end(), gene);
        if (place == genes.end() || *place != gene) genes.insert(place, gene);
    }
    static void add(std::vector<Genes>& by_target, const Edge& edge) {
        insert(by_target[edge.target], edge.regulator);
    }

    std::vector<Genes> required_;
    std::vector<Genes> forbidden_;
    std::vector<Genes> structure_;  ///< empty if none is given
    std::vector<bool> may_regulate_;
    Genes regulators_;
};

/// The rule of a gene without inputs: it keeps its value or, if it may not read itself, is constant
/// at its more frequent one.
[[nodiscard]] inline Rule input_rule(const Data& data, const Candidates& candidates,
                                     GeneIndex gene) {
    if (candidates.allows(gene, gene)) return copy_rule(gene, gene);
    return constant_rule(gene, majority_value(data, gene));
}

}  // namespace bni
