// How a generator hands over its network.
#pragma once

#include <bni/call.hpp>
#include <numeric>

namespace bni {

/// The genes in random order. A generator makes hubs and regulators first, and a method must not
/// learn that from the order. For the same reason, genes without a name become G1, G2, ... only
/// now.
[[nodiscard]] inline Model shuffled_network(Model network, Random& random) {
    std::vector<GeneIndex> place(network.genes.size());
    std::iota(place.begin(), place.end(), 0);
    random.shuffle(place);
    std::vector<std::string> names(place.size());
    for (GeneIndex gene = 0; gene < place.size(); ++gene) {
        std::string& name = names[place[gene]] = std::move(network.genes[gene]);
        if (name.empty()) name.append("G").append(std::to_string(place[gene] + 1));
    }
    network.genes = std::move(names);
    for (Edge& edge : network.edges) {
        edge.regulator = place[edge.regulator];
        edge.target = place[edge.target];
    }
    for (Rule& rule : network.rules) {
        rule.target = place[rule.target];
        for (GeneIndex& regulator : rule.regulators) regulator = place[regulator];
    }
    std::stable_sort(network.rules.begin(), network.rules.end(), [](const Rule& a, const Rule& b) {
        return std::pair(a.member, a.target) < std::pair(b.member, b.target);
    });
    return network;
}

/// Makes the network the call's result. The host derives the edges of rules.
inline void publish_network(Call& call, const Model& network) {
    call.set_genes(network.genes);
    if (!network.member_weights.empty()) call.set_members(network.member_weights);
    for (const Rule& rule : network.rules) call.add_rule(rule);
    if (network.rules.empty()) call.add_edges(network.edges);
}

[[nodiscard]] constexpr Edge true_edge(GeneIndex regulator, GeneIndex target, Sign sign) {
    return {regulator, target, 1, sign, BNI_EDGE_SELECTED};
}

}  // namespace bni
