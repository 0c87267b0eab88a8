// What a path leads to, in a graph of genes.
#pragma once

#include <bni/data.hpp>
#include <utility>

namespace bni {

/// `starts` without repeats, and then all that they lead to, nearest first. `links[gene]` lists the
/// genes that one step leads to.
template <class Links>
[[nodiscard]] std::vector<GeneIndex> reachable(const Links& links,
                                               std::span<const GeneIndex> starts) {
    std::vector<GeneIndex> genes;
    std::vector<std::uint8_t> seen(links.size());
    const auto add_new = [&](std::span<const GeneIndex> found) {
        for (const GeneIndex gene : found) {
            if (std::exchange(seen[gene], 1) == 0) genes.push_back(gene);
        }
    };
    add_new(starts);
    for (std::size_t next = 0; next < genes.size();) add_new(links[genes[next++]]);
    return genes;
}

}  // namespace bni
