#include "report/layout.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <map>
#include <set>
#include <sstream>

#include "support/process.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

constexpr double points_per_inch = 72;

/// Layers show a small network's flow best, but take long and grow wide on a large one.
const char* layout_settings(std::size_t nodes, std::size_t edges) {
    if (nodes <= 30 && edges <= 70) return "layout=dot, rankdir=LR, nodesep=0.12, ranksep=0.9";
    if (nodes <= 150 && edges <= 400)
        return "layout=neato, maxiter=100, overlap=prism, sep=\"+6\", pack=12";
    return "layout=sfdp, overlap=prism, sep=\"+4\", pack=12";
}

/// Genes go by number, so no name reaches Graphviz.
std::string graph_source(std::span<const Edge> edges, std::span<const std::string> genes) {
    constexpr std::size_t longest_label = 16;
    std::set<GeneIndex> nodes;
    std::string body;
    for (const Edge& edge : edges) {
        nodes.insert({edge.regulator, edge.target});
        body += fmt::format("{} -> {};\n", edge.regulator, edge.target);
    }
    for (const GeneIndex gene : nodes) {
        const auto letters = static_cast<double>(std::min(genes[gene].size(), longest_label));
        body += fmt::format("{} [width={:.2f}];\n", gene, 0.22 + 0.1 * letters);
    }
    return fmt::format(
        "digraph {{\ngraph [{}];\nnode [shape=box, label=\"\", fixedsize=true, height=0.3];\n"
        "edge [arrowhead=none, len=1.3];\n{}}}\n",
        layout_settings(nodes.size(), edges.size()), body);
}

}  // namespace

Json lay_out(std::span<const Edge> edges, std::span<const std::string> genes) {
    const ProgramOutcome graphviz =
        run_program({"dot", "-Tplain", "-y"}, graph_source(edges, genes));
    if (graphviz.status != 0)
        throw std::runtime_error(fmt::format("Graphviz failed: {}", trim(graphviz.err)));

    Json layout{{"nodes", Json::array()}, {"paths", Json::array()}};
    std::map<std::pair<GeneIndex, GeneIndex>, Json> paths;
    for (const std::string& line : split_words(graphviz.out, "\n")) {
        std::istringstream fields(line);
        const auto points = [&](std::size_t count, Json list) {
            for (double inches = 0; count > 0 && fields >> inches; --count)
                list.push_back(std::lround(inches * points_per_inch));
            return list;
        };
        std::string kind;
        GeneIndex first = 0;
        fields >> kind >> first;
        if (kind == "graph") layout["size"] = points(2, Json::array());
        if (kind == "node") layout["nodes"].push_back(points(4, Json::array({first})));
        GeneIndex second = 0;
        std::size_t count = 0;
        if (kind == "edge" && fields >> second >> count)
            paths[{first, second}] = points(2 * count, Json::array());
    }
    for (const Edge& edge : edges) layout["paths"].push_back(paths[{edge.regulator, edge.target}]);
    return layout;
}

}  // namespace bni
