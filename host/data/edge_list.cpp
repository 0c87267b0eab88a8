#include "data/edge_list.hpp"

#include <bni/edges.hpp>

#include "data/names.hpp"
#include "models/model_file.hpp"
#include "support/files.hpp"

namespace bni {

Model read_edge_list(const Path& path, std::vector<std::string>& notes) {
    return parse_network(path, read_file(path), notes);
}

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
    merge_repeats(mapped.model.edges, [](double a, double b) { return std::max(a, b); });
    std::ranges::sort(mapped.model.edges, ranks_before);
    return mapped;
}

}  // namespace bni
