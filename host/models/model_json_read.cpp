#include <fmt/core.h>
#include <bni/checks.hpp>
#include <nlohmann/json.hpp>

#include <cmath>
#include <unordered_map>

#include "models/model_json.hpp"
#include "support/limits.hpp"

namespace bni {
namespace {

/// Keys that it does not know are left alone, so that a version can gain some.
class ModelJsonReader {
public:
    explicit ModelJsonReader(const Path& path) : path_(path) {}

    StoredModel read(Json& document) {
        check_version(document);
        StoredModel stored;
        Model& model = stored.model;
        each(document, "genes", [&](const Json& name) { add_gene(text(name), model); });
        if (flag(document, "ranking_only")) model.flags |= BNI_MODEL_RANKING_ONLY;
        if (flag(document, "listed_pairs")) model.flags |= BNI_MODEL_LISTED_PAIRS;
        if (document.contains("member_weights")) {
            each(document, "member_weights",
                 [&](const Json& value) { model.member_weights.push_back(weight(value)); });
        }
        each(document, "rules", [&](const Json& one) { model.rules.push_back(rule(one, model)); });
        each(document, "edges", [&](const Json& one) { model.edges.push_back(edge(one)); });
        each(document, "thresholds", [&](const Json& one) { stored.splits.push_back(split(one)); });
        if (!stored.splits.empty() && stored.splits.size() != model.genes.size()) {
            fail("\"thresholds\" must have one entry per gene, or none");
        }
        if (document.contains("provenance")) {
            if (!document["provenance"].is_object()) wrong(document["provenance"], "an object");
            stored.provenance = std::make_shared<const Json>(std::move(document["provenance"]));
        }
        return stored;
    }

private:
    [[noreturn]] void fail(const std::string& message) const {
        throw InputError(path_, section_.empty() ? message
                                                 : fmt::format("entry {} of \"{}\": {}", entry_,
                                                               section_, message));
    }

    [[noreturn]] void wrong(const Json& value, std::string_view expected) const {
        constexpr std::size_t shown = 40;
        fail(fmt::format("expected {}, and found {}", expected,
                         value.dump(-1, ' ', true).substr(0, shown)));
    }

    void check_version(const Json& document) const {
        if (!document.is_object() || !document.contains("format_version")) {
            fail("it is not a bni model: it has no \"format_version\"");
        }
        const std::int64_t version = integer(document["format_version"]);
        if (version != model_format_version) {
            fail(fmt::format("its format_version is {}, and this bni reads version {}{}", version,
                             model_format_version,
                             version > model_format_version ? "; use a newer bni" : ""));
        }
    }

    template <class Read>
    void each(const Json& document, const char* key, Read read_entry) {
        const Json& entries = array(member(document, key));
        section_ = key;
        for (entry_ = 1; entry_ <= entries.size(); ++entry_) read_entry(entries[entry_ - 1]);
        section_ = {};
    }

    const Json& member(const Json& object, const char* key) const {
        if (!object.is_object()) wrong(object, "an object");
        if (!object.contains(key)) fail(fmt::format("\"{}\" is missing", key));
        return object[key];
    }

    const Json& array(const Json& value) const {
        if (!value.is_array()) wrong(value, "a list");
        return value;
    }

    const std::string& text(const Json& value) const {
        if (!value.is_string()) wrong(value, "text");
        return value.get_ref<const std::string&>();
    }

    std::int64_t integer(const Json& value, std::int64_t low = INT64_MIN,
                         std::int64_t high = INT64_MAX) const {
        if (!value.is_number_integer()) wrong(value, "a whole number");
        const auto result = value.get<std::int64_t>();
        if (result < low || result > high || (value.is_number_unsigned() && result < 0)) {
            wrong(value, fmt::format("a number from {} to {}", low, high));
        }
        return result;
    }

    double number(const Json& value) const {
        if (value.is_number()) return value.get<double>();
        if (value.is_null()) return missing;
        if (value != "inf" && value != "-inf") wrong(value, "a number");
        return value == "inf" ? infinity : -infinity;
    }

    double weight(const Json& value) const {
        const double result = number(value);
        if (!(result > 0) || std::isinf(result)) wrong(value, "a positive weight");
        return result;
    }

    bool flag(const Json& object, const char* key) const {
        if (!object.contains(key)) return false;
        if (!object[key].is_boolean()) wrong(object[key], "true or false");
        return object[key].get<bool>();
    }

    void add_gene(const std::string& name, Model& model) {
        if (model.genes.size() == limits::genes) {
            fail(fmt::format("it has more genes than the limit of {}", limits::genes));
        }
        if (!index_.try_emplace(name, model.gene_count()).second) fail(name + " stands twice");
        model.genes.push_back(name);
    }

    GeneIndex gene(const Json& name) const {
        const auto found = index_.find(text(name));
        if (found == index_.end()) wrong(name, "one of the model's \"genes\"");
        return found->second;
    }

    Sign sign(const Json& value) const {
        for (const Sign one :
             {BNI_SIGN_POSITIVE, BNI_SIGN_NEGATIVE, BNI_SIGN_DUAL, BNI_SIGN_UNKNOWN}) {
            if (text(value) == sign_text(one)) return one;
        }
        wrong(value, "a sign: +, -, +- or ?");
    }

    std::vector<Word> bits(const Json& value, std::size_t count) const {
        const std::string& digits = text(value);
        if (digits.size() != count || digits.find_first_not_of("01") != std::string::npos) {
            wrong(value, fmt::format("{} digits, each 0 or 1", count));
        }
        std::vector<Word> column(words_for(count));
        for (std::size_t i = 0; i < count; ++i) set_bit(column, i, digits[i] == '1');
        return column;
    }

    Edge edge(const Json& row) const {
        constexpr std::size_t fields = 4;
        if (array(row).size() < fields) wrong(row, "a regulator, a target, a sign and a score");
        Edge result{gene(row[0]), gene(row[1]), number(row[3]), sign(row[2]), 0};
        if (std::isnan(result.score)) wrong(row[3], "a score");
        for (std::size_t i = fields; i < row.size(); ++i) {
            const auto* const found =
                std::find_if(edge_flag_names.begin(), edge_flag_names.end(),
                             [&](const auto& named) { return named.first == text(row[i]); });
            if (found == edge_flag_names.end()) wrong(row[i], "selected, required or forbidden");
            result.flags |= found->second;
        }
        return result;
    }

    Split split(const Json& object) const {
        const GeneIndex of = gene(member(object, "gene"));
        if (of != entry_ - 1) fail("the entries must have the order of \"genes\"");
        return {of,
                (flag(object, "constant") ? BNI_SPLIT_CONSTANT : 0) |
                    (flag(object, "unreliable") ? BNI_SPLIT_UNRELIABLE : 0),
                number(member(object, "threshold")), number(member(object, "quality"))};
    }

    Rule rule(const Json& object, const Model& model) const {
        Rule result{.target = gene(member(object, "target"))};
        if (object.contains("weight")) result.weight = weight(object["weight"]);
        if (object.contains("member")) {
            const std::int64_t last =
                std::max<std::int64_t>(std::ssize(model.member_weights), 1) - 1;
            result.member = static_cast<std::uint32_t>(integer(object["member"], 0, last));
        }
        std::unordered_map<GeneIndex, std::int64_t> positions;
        for (const Json& name : array(member(object, "regulators"))) {
            positions[gene(name)] = std::ssize(result.regulators);
            result.regulators.push_back(gene(name));
        }
        for (const Json& one : array(member(object, "signs"))) result.signs.push_back(sign(one));
        if (result.signs.size() != result.regulators.size()) fail("it needs a sign per regulator");
        for (const Json& one : array(member(object, "nodes"))) {
            Node added = node(one, result);
            if (added.operation == BNI_NODE_INPUT) {
                const auto found = positions.find(gene(one["input"]));
                if (found == positions.end()) wrong(one["input"], "one of the rule's regulators");
                added.value = found->second;
            }
            result.nodes.push_back(added);
        }
        try {
            check_rule(result, model.genes.size());
        } catch (const Error& error) {
            fail(error.what());
        }
        return result;
    }

    /// Nodes count from 1, so that a minus can negate any of them.
    void add_operand(const Json& value, Rule& rule) const {
        const std::int64_t earlier = std::ssize(rule.nodes);
        const std::int64_t signed_node = integer(value, -earlier, earlier);
        if (signed_node == 0) wrong(value, "a node's number, counted from 1");
        const Operand plain{static_cast<std::uint32_t>(2 * (std::abs(signed_node) - 1))};
        rule.operands.push_back(plain.equals(signed_node > 0).code);
    }

    /// Appends the node's operands and words to the rule.
    Node node(const Json& object, Rule& rule) const {
        const auto* const name = std::find_if(node_names.begin(), node_names.end(),
                                              [&](auto key) { return object.contains(key); });
        if (name == node_names.end()) wrong(object, "a node such as {\"and\": [1, -2]}");
        const Json& content = object[std::string(*name)];
        Node result{static_cast<std::uint32_t>(name - node_names.begin()),
                    static_cast<std::uint32_t>(rule.operands.size()), 0,
                    static_cast<std::uint32_t>(rule.words.size()), 0};
        if (result.operation == BNI_NODE_CONSTANT) result.value = integer(content, 0, 1);
        if (result.operation <= BNI_NODE_INPUT) return result;

        for (const Json& operand : array(content)) add_operand(operand, rule);
        if (result.operation == BNI_NODE_THRESHOLD) {
            const Json& weights = array(member(object, "weights"));
            if (weights.size() != content.size()) wrong(weights, "a weight per operand");
            for (const Json& one : weights) rule.words.push_back(static_cast<Word>(integer(one)));
            result.value = integer(member(object, "at_least"));
        } else if (result.operation == BNI_NODE_TABLE) {
            if (content.size() > BNI_MAX_TABLE_INPUTS) wrong(content, "at most 16 inputs");
            const auto outputs = bits(member(object, "outputs"), std::size_t{1} << content.size());
            rule.words.insert(rule.words.end(), outputs.begin(), outputs.end());
        } else if (result.operation == BNI_NODE_ROWS) {
            add_operand(member(object, "otherwise"), rule);
            result.value = add_rows(object, content.size(), rule);
        }
        result.operand_count =
            static_cast<std::uint32_t>(rule.operands.size()) - result.first_operand;
        return result;
    }

    std::int64_t add_rows(const Json& object, std::size_t inputs, Rule& rule) const {
        std::vector<TableRow> rows;
        for (const bool output : {true, false}) {
            for (const Json& key : array(member(object, output ? "on" : "off"))) {
                rows.push_back({bits(key, inputs), output});
            }
        }
        const std::int64_t count = std::ssize(rows);
        // The builder knows the layout of a partial table's words.
        RuleBuilder layout(0);
        const Operand fallback = layout.constant(false);
        const Rule laid_out = layout.finish(layout.rows({}, std::move(rows), fallback));
        rule.words.insert(rule.words.end(), laid_out.words.begin(), laid_out.words.end());
        return count;
    }

    const Path& path_;
    std::unordered_map<std::string, GeneIndex> index_;
    std::string_view section_;
    std::size_t entry_ = 0;
};

}  // namespace

StoredModel read_model_json(const ModelSource& source) {
    Json document = parse_json(source.text, source.path);
    return ModelJsonReader(source.path).read(document);
}

}  // namespace bni
