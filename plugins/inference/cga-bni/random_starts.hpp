// The wild types of the authors' program: the closest attractors that random states lead to.
#pragma once

#include "problem.hpp"

namespace bni::cga {

class RandomStarts {
public:
    /// Borrows the call and the batches. The states are drawn once.
    RandomStarts(const Call& call, std::span<const canalysing::Batch> batches, std::size_t count,
                 Random random);

    /// Scores all genes, starting each experiment on the attractor closest to its wild type.
    void score(Member& member) const;

    /// The same for a copy of a member with the network `before`, whose dynamics differ in
    /// `changed` alone. Distances are sums over genes, so those of the others carry over.
    void rescore(Member& member, const Network& before, std::span<const GeneIndex> changed) const;

private:
    /// Adds the genes' part of the distances or, with a `sign` of -1, takes it out.
    void add_distances(const Network& network, std::span<const GeneIndex> genes, std::int32_t sign,
                       Member& member) const;
    void score_from_closest(Member& member) const;

    const Call& call_;
    std::span<const canalysing::Batch> batches_;
    std::size_t count_;
    std::vector<Experiments> starts_;
    std::vector<std::size_t> wild_type_of_;  ///< per lane of each batch
    BitMatrix observed_;                     ///< per wild type, a bit column over the genes
    BitMatrix known_;
};

}  // namespace bni::cga
