// A set of genes that grows within a source network, by modularity (Marbach et al. 2009).
#pragma once

#include <bni/model.hpp>

namespace bni::subnetwork {

class GrowingModule {
public:
    explicit GrowingModule(const Model& source)
        : neighbours_(source.genes.size()),
          regulates_(source.genes.size()),
          inside_(source.genes.size()),
          links_(source.genes.size()) {
        for (const Edge& edge : source.edges) {
            if (!is_selected(edge)) continue;
            regulates_[edge.regulator] = true;
            if (edge.regulator == edge.target) continue;
            ++directed_edges_;
            neighbours_[edge.regulator].push_back(edge.target);
            neighbours_[edge.target].push_back(edge.regulator);
        }
        for (std::vector<GeneIndex>& list : neighbours_) {
            std::sort(list.begin(), list.end());
            const auto repeats = std::unique(list.begin(), list.end());
            mutual_ends_ += list.end() - repeats;
            list.erase(repeats, list.end());
        }
    }

    /// In the order of their addition.
    [[nodiscard]] const std::vector<GeneIndex>& members() const { return members_; }
    [[nodiscard]] bool contains(GeneIndex gene) const { return inside_[gene]; }

    void add(GeneIndex gene) {
        members_.push_back(gene);
        inside_[gene] = true;
        degree_sum_ += std::ssize(neighbours_[gene]);
        std::erase(border_, gene);
        for (const GeneIndex neighbour : neighbours_[gene]) {
            if (links_[neighbour]++ == 0 && !inside_[neighbour]) border_.push_back(neighbour);
        }
    }

    /// The genes that may come next: neighbours, which are regulators until the module has
    /// `regulator_count` genes and others from then on, unless that count is 0. If there is no such
    /// neighbour, any gene outside.
    [[nodiscard]] std::vector<GeneIndex> candidates(std::size_t regulator_count) const {
        const bool wants_regulator = members_.size() < regulator_count;
        std::vector<GeneIndex> genes;
        for (const GeneIndex gene : border_) {
            if (regulator_count == 0 || regulates_[gene] == wants_regulator) genes.push_back(gene);
        }
        if (!genes.empty()) return genes;
        // The first gene has no neighbours to choose from, and is a regulator all the same.
        const bool only_regulators = members_.empty() && wants_regulator;
        for (GeneIndex gene = 0; gene < inside_.size(); ++gene) {
            if (!inside_[gene] && (!only_regulators || regulates_[gene])) genes.push_back(gene);
        }
        return genes;
    }

    /// The modularity that the split into the module and the rest gains by the gene, times twice
    /// the square of the edge count. GeneNetWeaver counts mutual edges twice in that total, but
    /// once in the degrees, which gives the last term.
    [[nodiscard]] std::int64_t score(GeneIndex gene) const {
        const std::int64_t degree = std::ssize(neighbours_[gene]);
        return 4 * directed_edges_ * links_[gene] -
               degree * (2 * degree_sum_ + degree + mutual_ends_);
    }

private:
    std::vector<std::vector<GeneIndex>> neighbours_;
    std::vector<bool> regulates_;
    std::vector<bool> inside_;
    std::vector<std::int64_t> links_;  ///< from each gene to the module
    std::vector<GeneIndex> members_;
    std::vector<GeneIndex> border_;
    std::int64_t directed_edges_ = 0;
    std::int64_t mutual_ends_ = 0;  ///< two for each pair of genes that regulate one another
    std::int64_t degree_sum_ = 0;
};

}  // namespace bni::subnetwork
