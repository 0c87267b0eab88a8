// The six mutations under the path constraints: a species for canalysing::Evolution.
#pragma once

#include <bni/canalysing/mutation.hpp>
#include <optional>

#include "problem.hpp"
#include "random_starts.hpp"

namespace bni::cga {

class Breeder {
public:
    using Member = cga::Member;

    /// Borrows everything. With `random_starts` null, experiments start from observed wild types.
    Breeder(const Problem& problem, std::span<const canalysing::Batch> batches,
            const RandomStarts* random_starts, bool guided)
        : problem_(problem), batches_(batches), random_starts_(random_starts), guided_(guided) {}

    [[nodiscard]] bool can_mutate(const Network& /*network*/, GeneIndex gene) const {
        return !problem_.frozen[gene];
    }
    [[nodiscard]] bool mutate(Layers& layers, GeneIndex gene, Random& random) const;
    [[nodiscard]] std::optional<Member> child(const Member& parent, GeneIndex gene,
                                              const Layers& layers) const;

    void score_founder(Member& member) const;

private:
    bool mutate_uniformly(Layers& layers, GeneIndex gene, Random& random) const;
    bool mutate_guided(Layers& layers, GeneIndex gene, Random& random) const;
    bool insert_correlated(Layers& layers, GeneIndex gene, Random& random) const;
    [[nodiscard]] bool may_insert(const Layers& layers, GeneIndex regulator, GeneIndex gene) const;

    const Problem& problem_;
    std::span<const canalysing::Batch> batches_;
    const RandomStarts* random_starts_;
    bool guided_;
};

}  // namespace bni::cga
