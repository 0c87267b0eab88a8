// The wild types of the authors' program: the closest attractors that random states lead to.
#pragma once

#include <bni/canalysing/fitness.hpp>

namespace bni::cga {

class RandomStarts {
public:
    /// Borrows the call and the batches. The states are drawn once.
    RandomStarts(const Call& call, std::span<const canalysing::Batch> batches, std::size_t count,
                 Random random);

    /// Scores all genes, starting each experiment on the attractor closest to its wild type.
    void score(canalysing::Individual& individual) const;

private:
    /// For each wild type, a state of its closest attractor as a bit column over the genes.
    [[nodiscard]] BitMatrix closest_states(canalysing::Individual& individual) const;

    const Call& call_;
    std::span<const canalysing::Batch> batches_;
    std::vector<Experiments> starts_;
    std::vector<std::size_t> wild_type_of_;  ///< per lane of each batch
    BitMatrix observed_;                     ///< per wild type, a bit column over the genes
    BitMatrix known_;
};

}  // namespace bni::cga
