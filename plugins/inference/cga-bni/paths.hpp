// Whether a network has the paths that the indirect constraints demand.
#pragma once

#include <bni/canalysing/network.hpp>

#include "constraints.hpp"

namespace bni::cga {

using canalysing::Layer;
using canalysing::Layers;
using canalysing::Network;

/// The genes that walks from one source reach, with each sign.
class Reach {
public:
    Reach(const Network& network, GeneIndex source);

    [[nodiscard]] bool satisfies(const Constraint& constraint) const {
        return reached_[index_of(constraint.target, constraint.positive)] != 0;
    }

private:
    static std::size_t index_of(GeneIndex gene, bool positive) {
        return 2 * std::size_t{gene} + (positive ? 1 : 0);
    }

    std::vector<std::uint8_t> reached_;
};

/// Whether the constraints, in order of source, still hold after an edge that left `regulator` has
/// been removed or has changed its sign.
[[nodiscard]] bool paths_survive(const Network& network, GeneIndex regulator,
                                 std::span<const Constraint> constraints);

/// The test in the authors' program: running counts of the positive and negative paths between all
/// pairs, of which the demanded sign must have more. On a graph with cycles they are approximate.
class PathCounts {
public:
    static constexpr GeneIndex most_genes = 1000;

    explicit PathCounts(GeneIndex gene_count);

    /// Counts one edge in, or with `change` of -1 out.
    void count(GeneIndex regulator, GeneIndex target, bool positive, double change = 1);

    [[nodiscard]] bool satisfies(const Constraint& constraint) const {
        return lead(constraint) > 0;
    }

    /// Whether no constraint that held `before` is broken, and no violation has grown.
    [[nodiscard]] bool no_worse_than(const PathCounts& before,
                                     std::span<const Constraint> constraints) const;

    /// Counts the edge in unless that makes matters worse.
    bool try_edge(GeneIndex regulator, GeneIndex target, bool positive,
                  std::span<const Constraint> constraints);

private:
    struct Paths {
        double positive = 0;
        double negative = 0;
    };

    [[nodiscard]] double lead(const Constraint& constraint) const;

    std::size_t genes_;
    std::vector<Paths> paths_;  ///< by source and target
};

}  // namespace bni::cga
