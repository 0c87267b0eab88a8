// The wiring, for programs that draw networks: SIF, GraphML and DOT.
#include <fmt/core.h>

#include "models/xml.hpp"
#include "support/text.hpp"
#include "tables/network_builder.hpp"

namespace bni {
namespace {

/// Graphviz reads a backslash in a label as an escape.
std::string dot_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\' || c == '\n') quoted += '\\';
        quoted += c == '\n' ? 'n' : c;
    }
    return quoted + '"';
}

const char* dot_arrowhead(Sign sign) {
    switch (sign) {
        case BNI_SIGN_POSITIVE: return "normal";
        case BNI_SIGN_NEGATIVE: return "tee";
        case BNI_SIGN_DUAL: return "teenormal";
        default: return "odot";
    }
}

}  // namespace

std::string sif_text(const StoredModel& stored, const WriteOptions& options) {
    const Model& model = stored.model;
    std::vector<bool> connected(model.genes.size());
    std::string text;
    for (const Edge& edge : network_edges(model, options)) {
        connected[edge.regulator] = connected[edge.target] = true;
        const auto add = [&](std::string_view relation) {
            text += fmt::format("{}\t{}\t{}\n", text_cell(model.genes[edge.regulator]), relation,
                                text_cell(model.genes[edge.target]));
        };
        if (edge.sign == BNI_SIGN_UNKNOWN) add("regulates");
        if (edge.sign == BNI_SIGN_POSITIVE || edge.sign == BNI_SIGN_DUAL) add("1");
        if (edge.sign == BNI_SIGN_NEGATIVE || edge.sign == BNI_SIGN_DUAL) add("-1");
    }
    // A file without a tab is split at spaces, which names can hold.
    const std::string_view line_end = text.empty() ? "\t\n" : "\n";
    for (GeneIndex gene = 0; gene < model.gene_count(); ++gene) {
        if (!connected[gene] || tables::is_gate_name(model.genes[gene])) {
            text.append(text_cell(model.genes[gene])).append(line_end);
        }
    }
    return text;
}

std::string graphml_text(const StoredModel& stored, const WriteOptions& options) {
    const Model& model = stored.model;
    pugi::xml_document document;
    const auto root =
        add_element(document, "graphml", {{"xmlns", "http://graphml.graphdrawing.org/xmlns"}});
    const auto declare = [&](const char* key, const char* owner, const char* type) {
        add_element(root, "key",
                    {{"id", key}, {"for", owner}, {"attr.name", key}, {"attr.type", type}});
    };
    declare("name", "node", "string");
    declare("rule", "node", "string");
    declare("sign", "edge", "string");
    declare("weight", "edge", "double");
    const auto set = [](pugi::xml_node owner, const char* key, const std::string& value) {
        add_element(owner, "data", {{"key", key}}).text() = value.c_str();
    };
    const auto graph = add_element(root, "graph", {{"id", "network"}, {"edgedefault", "directed"}});
    const std::vector<const Rule*> rules = single_rules(model, options);
    for (GeneIndex gene = 0; gene < model.gene_count(); ++gene) {
        const auto node = add_element(graph, "node", {{"id", model.genes[gene].c_str()}});
        set(node, "name", model.genes[gene]);
        if (rules[gene] != nullptr) set(node, "rule", rule_text(*rules[gene], model.genes));
    }
    for (const Edge& edge : network_edges(model, options)) {
        const auto element = add_element(graph, "edge",
                                         {{"source", model.genes[edge.regulator].c_str()},
                                          {"target", model.genes[edge.target].c_str()}});
        set(element, "sign", sign_word(edge.sign));
        set(element, "weight", fmt::format("{}", edge.score));
    }
    return xml_text(document);
}

std::string dot_text(const StoredModel& stored, const WriteOptions& options) {
    const Model& model = stored.model;
    const std::vector<const Rule*> rules = single_rules(model, options);
    std::string text = "digraph network {\n";
    for (GeneIndex gene = 0; gene < model.gene_count(); ++gene) {
        text += "  " + dot_string(model.genes[gene]);
        if (rules[gene] != nullptr) {
            text += fmt::format(" [rule={}]", dot_string(rule_text(*rules[gene], model.genes)));
        }
        text += ";\n";
    }
    // Graphviz keeps "weight" for its layout, and wants a whole number there.
    for (const Edge& edge : network_edges(model, options)) {
        text += fmt::format("  {} -> {} [arrowhead={}, sign={}, score=\"{}\"];\n",
                            dot_string(model.genes[edge.regulator]),
                            dot_string(model.genes[edge.target]), dot_arrowhead(edge.sign),
                            sign_word(edge.sign), edge.score);
    }
    return text + "}\n";
}

}  // namespace bni
