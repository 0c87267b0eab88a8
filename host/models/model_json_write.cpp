// model.json is written as text, without a tree of JSON values: that is many times faster, and
// gives each rule and edge a line of its own. docs/models.md defines the format.
#include <fmt/compile.h>

#include <cmath>

#include "models/model_json.hpp"
#include "models/names.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

/// JSON has no word for NaN or infinity.
std::string json_number(double value) {
    if (std::isnan(value)) return "null";
    if (std::isinf(value)) return value > 0 ? R"("inf")" : R"("-inf")";
    return fmt::format(FMT_COMPILE("{}"), value);
}

class ModelJsonWriter {
public:
    explicit ModelJsonWriter(const Model& model) : model_(model) {
        for (const std::string& gene : model.genes) names_.push_back(quoted_name(gene));
    }

    std::string write(const StoredModel& stored) {
        text_ = fmt::format("{{\n  \"format_version\": {}", model_format_version);
        if (stored.provenance) {
            section("provenance");
            const std::string nested = json_text(*stored.provenance);
            for (const char c : trim(nested)) {
                text_ += c;
                if (c == '\n') text_ += "  ";
            }
        }
        section("genes");
        list(names_, [&](const std::string& name) { text_ += name; });
        if (model_.ranking_only()) section("ranking_only", "true");
        if ((model_.flags & BNI_MODEL_LISTED_PAIRS) != 0) section("listed_pairs", "true");
        if (!model_.member_weights.empty()) {
            section("member_weights");
            list(model_.member_weights, [&](double weight) { text_ += json_number(weight); });
        }
        write_unresolved();
        section("rules");
        lines(model_.rules, [&](const Rule& rule) { write_rule(rule); });
        section("thresholds");
        lines(stored.splits, [&](const Split& split) { write_split(split); });
        section("edges");
        write_edges();
        text_ += "\n}\n";
        return std::move(text_);
    }

private:
    void section(std::string_view key, std::string_view value = "") {
        text_.append(",\n  \"").append(key).append("\": ").append(value);
    }

    void field(std::string_view key, std::string_view value = "") {
        text_.append(", \"").append(key).append("\": ").append(value);
    }

    template <class Items, class Write>
    void list(const Items& items, Write write_item, std::string_view before_item = "") {
        text_ += '[';
        std::string_view separator;
        for (const auto& item : items) {
            text_.append(separator).append(before_item);
            separator = before_item.empty() ? ", " : ",";
            write_item(item);
        }
        text_ += before_item.empty() || items.empty() ? "]" : "\n  ]";
    }

    template <class Items, class Write>
    void lines(const Items& items, Write write_item) {
        list(items, write_item, "\n    ");
    }

    void write_genes(std::span<const GeneIndex> genes) {
        list(genes, [&](GeneIndex gene) { text_ += names_[gene]; });
    }

    void write_sign(Sign sign) { text_.append(1, '"').append(sign_text(sign)).append(1, '"'); }

    void write_bits(BitColumn bits, std::size_t count) {
        const std::size_t start = text_.size() + 1;
        text_.append(count + 2, '"');
        for (std::size_t i = 0; i < count; ++i) text_[start + i] = bit_at(bits, i) ? '1' : '0';
    }

    void write_unresolved() {
        if (model_.rules.empty()) return;
        const std::vector<const Rule*> rules = main_rules(model_);
        std::vector<GeneIndex> unresolved;
        for (GeneIndex gene = 0; gene < model_.gene_count(); ++gene) {
            if (rules[gene] == nullptr) unresolved.push_back(gene);
        }
        section("unresolved");
        write_genes(unresolved);
    }

    void write_rule(const Rule& rule) {
        text_.append(R"({"target": )").append(names_[rule.target]);
        field("reads_as", quoted_name(rule_text(rule, model_.genes)));
        if (rule.weight != 1) field("weight", json_number(rule.weight));
        if (rule.member != 0) field("member", std::to_string(rule.member));
        field("regulators");
        write_genes(rule.regulators);
        field("signs");
        list(rule.signs, [&](Sign sign) { write_sign(sign); });
        field("nodes");
        list(rule.nodes, [&](const Node& node) { write_node(rule, node); });
        text_ += '}';
    }

    void write_operand(std::uint32_t code) {
        const Operand operand{code};
        if (operand.negated()) text_ += '-';
        text_ += std::to_string(operand.node() + 1);
    }

    void write_node(const Rule& rule, const Node& node) {
        const auto value = static_cast<std::size_t>(node.value);
        const auto operands = rule.operands_of(node);
        text_.append("{\"").append(node_names.at(node.operation)).append("\": ");
        if (node.operation == BNI_NODE_CONSTANT) {
            text_ += value != 0 ? '1' : '0';
        } else if (node.operation == BNI_NODE_INPUT) {
            text_ += names_[rule.regulators[value]];
        } else {
            list(operands.first(operands.size() - (node.operation == BNI_NODE_ROWS ? 1 : 0)),
                 [&](std::uint32_t code) { write_operand(code); });
        }
        if (node.operation == BNI_NODE_THRESHOLD) {
            field("weights");
            list(rule.words_of(node).first(operands.size()),
                 [&](Word weight) { text_ += std::to_string(static_cast<std::int64_t>(weight)); });
            field("at_least", std::to_string(node.value));
        } else if (node.operation == BNI_NODE_TABLE) {
            field("outputs");
            write_bits(rule.words_of(node), std::size_t{1} << operands.size());
        } else if (node.operation == BNI_NODE_ROWS) {
            write_rows(rule.words_of(node), value, operands.size() - 1);
            field("otherwise");
            write_operand(operands.back());
        }
        text_ += '}';
    }

    void write_rows(BitColumn words, std::size_t row_count, std::size_t inputs) {
        const std::size_t width = words_for(inputs);
        for (const bool output : {true, false}) {
            std::vector<BitColumn> keys;
            for (std::size_t row = 0; row < row_count; ++row) {
                if (bit_at(words.subspan(row_count * width), row) == output) {
                    keys.push_back(words.subspan(row * width));
                }
            }
            field(output ? "on" : "off");
            list(keys, [&](BitColumn key) { write_bits(key, inputs); });
        }
    }

    void write_split(const Split& split) {
        text_.append(R"({"gene": )").append(names_[split.gene]);
        field("threshold", json_number(split.threshold));
        field("quality", json_number(split.quality));
        if ((split.flags & BNI_SPLIT_CONSTANT) != 0) field("constant", "true");
        if ((split.flags & BNI_SPLIT_UNRELIABLE) != 0) field("unreliable", "true");
        text_ += '}';
    }

    void write_edges() {
        constexpr std::size_t fields = 4;
        append_each(
            text_ += '[', model_.edges.size(), fields, [&](std::string& line, std::size_t index) {
                const Edge& edge = model_.edges[index];
                line.append(index == 0 ? "\n    [" : ",\n    [").append(names_[edge.regulator]);
                line.append(", ")
                    .append(names_[edge.target])
                    .append(", \"")
                    .append(sign_text(edge.sign));
                line.append("\", ").append(json_number(edge.score));
                for (const auto& [name, flag] : edge_flag_names) {
                    if ((edge.flags & flag) != 0) line.append(", \"").append(name) += '"';
                }
                line += ']';
            });
        text_ += model_.edges.empty() ? "]" : "\n  ]";
    }

    const Model& model_;
    std::vector<std::string> names_;
    std::string text_;
};

}  // namespace

std::string model_json_text(const StoredModel& stored, const WriteOptions& /*options*/) {
    return ModelJsonWriter(stored.model).write(stored);
}

}  // namespace bni
