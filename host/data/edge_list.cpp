#include "data/edge_list.hpp"

#include <bni/edges.hpp>

#include "data/names.hpp"

namespace bni {

MappedModel map_onto_genes(const Model& model, std::span<const std::string> genes) {
    MappedModel mapped{{{genes.begin(), genes.end()}, {}, {}, model.member_weights, model.flags},
                       {}};
    const tables::NameIndex index(genes);
    std::vector<GeneIndex> places;
    for (const std::string& gene : model.genes) {
        places.push_back(index.find(gene).value_or(BNI_NONE));
        if (places.back() == BNI_NONE) mapped.unmatched.push_back(gene);
    }
    for (Edge edge : model.edges) {
        edge.regulator = places[edge.regulator];
        edge.target = places[edge.target];
        if (edge.regulator != BNI_NONE && edge.target != BNI_NONE)
            mapped.model.edges.push_back(edge);
    }
    for (Rule rule : model.rules) {
        rule.target = places[rule.target];
        for (GeneIndex& regulator : rule.regulators) regulator = places[regulator];
        std::vector<GeneIndex> sorted = rule.regulators;
        std::ranges::sort(sorted);
        const bool distinct = std::ranges::adjacent_find(sorted) == sorted.end();
        if (rule.target != BNI_NONE && distinct && !std::ranges::binary_search(sorted, BNI_NONE)) {
            mapped.model.rules.push_back(std::move(rule));
        }
    }
    std::ranges::stable_sort(mapped.model.rules, {},
                             [](const Rule& rule) { return std::pair(rule.member, rule.target); });
    // Two spellings can name one gene.
    if (has_repeats(mapped.model))
        merge_repeats(mapped.model.edges, [](double a, double b) { return std::max(a, b); });
    sort_by_rank(mapped.model.edges);
    return mapped;
}

}  // namespace bni
