#include <fmt/core.h>

#include <bni/signs.hpp>

#include "models/expression.hpp"
#include "models/rule_formula.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

std::string_view aeon_name(std::string_view text, const RuleLines& file) {
    const std::string_view name = trim(text);
    if (name.empty() || !std::all_of(name.begin(), name.end(), is_identifier_character)) {
        file.fail(text,
                  fmt::format("expected a name of letters, digits and _, and found '{}'", name));
    }
    return name;
}

/// "A -> B", "A -| B" or "A -? B", each perhaps with a further ?.
Edge parse_regulation(std::string_view line, RuleLines& file) {
    const std::size_t dash = line.find('-');
    const std::string_view head = dash == std::string_view::npos ? "" : line.substr(dash + 1, 1);
    if (head != ">" && head != "|" && head != "?") {
        file.fail(line, "expected a regulation such as A -> B, or a rule such as $B: A & !C");
    }
    std::string_view target = line.substr(dash + 2);
    if (target.starts_with('?')) target.remove_prefix(1);
    Sign sign = head == ">" ? BNI_SIGN_POSITIVE : BNI_SIGN_UNKNOWN;
    if (head == "|") sign = BNI_SIGN_NEGATIVE;
    return {file.gene(aeon_name(line.substr(0, dash), file)), file.gene(aeon_name(target, file)), 1,
            sign, BNI_EDGE_SELECTED};
}

/// AEON lets f(A, B) stand for any function.
bool has_unknown_function(std::string_view formula) {
    char last = ' ';
    for (const char c : formula) {
        if (c == '(' && is_identifier_character(last)) return true;
        if (c != ' ' && c != '\t') last = c;
    }
    return false;
}

/// AEON checks what an arrow claims, so only an effect that is known to exist goes without a ?.
std::string regulation_line(const std::string& regulator, Sign sign, bool has_effect,
                            const std::string& target) {
    char head = sign == BNI_SIGN_POSITIVE ? '>' : '?';
    if (sign == BNI_SIGN_NEGATIVE) head = '|';
    return fmt::format("{} -{}{} {}\n", regulator, head, has_effect ? "" : "?", target);
}

std::string aeon_rule_lines(const Rule& rule, const Model& model,
                            std::span<const std::string> names) {
    const Formula formula = exported_formula(rule, model.genes);
    const std::vector<bool> used = formula.used_inputs();
    const std::vector<Sign> signs = derive_signs(rule);
    const bool exact = signs.size() <= BNI_MAX_TABLE_INPUTS;
    std::string text;
    for (std::size_t i = 0; i < used.size(); ++i) {
        if (!used[i]) continue;
        text += regulation_line(names[rule.regulators[i]], signs[i],
                                exact && signs[i] != BNI_SIGN_UNKNOWN, names[rule.target]);
    }
    return text + fmt::format("${}: {}\n", names[rule.target],
                              infix_text(formula, rule, names, {"false", "true"}));
}

}  // namespace

StoredModel read_aeon(const ModelSource& source) {
    RuleLines file(source);
    std::vector<std::string_view> formulas;
    for (const std::string_view line : file.lines()) {
        if (!line.starts_with('$')) continue;
        const std::size_t colon = line.find(':');
        if (colon == std::string_view::npos) file.fail(line, "expected a rule such as $B: A & !C");
        const std::string_view name = aeon_name(line.substr(1, colon - 1), file);
        if (file.knows(name)) file.fail(line, fmt::format("{} has a second rule", name));
        file.gene(name);
        formulas.push_back(line.substr(colon + 1));
    }
    std::vector<Edge> edges;
    for (const std::string_view line : file.lines()) {
        if (!line.starts_with('$')) edges.push_back(parse_regulation(line, file));
    }

    std::vector<Rule> rules;
    GeneIndex incomplete = BNI_NONE;
    for (const Edge& edge : edges) {
        if (edge.target >= formulas.size()) incomplete = edge.target;
    }
    for (GeneIndex gene = 0; gene < file.genes().size(); ++gene) {
        if (gene >= formulas.size()) {
            rules.push_back(copy_rule(gene, gene));
        } else if (has_unknown_function(formulas[gene])) {
            incomplete = gene;
        } else {
            rules.push_back(parse_rule(gene, formulas[gene], file));
        }
    }
    StoredModel stored = file.finish(std::move(rules));
    if (incomplete != BNI_NONE) keep_only_edges(stored.model, std::move(edges), incomplete, source);
    return stored;
}

std::string aeon_text(const StoredModel& stored, const WriteOptions& options) {
    const Model& model = stored.model;
    const std::vector<std::string> names = portable_names(model.genes);
    std::string text = renaming_comments(model.genes, names);
    if (has_only_edges(model)) {
        for (const Edge& edge : network_edges(model, options)) {
            text += regulation_line(names[edge.regulator], edge.sign, true, names[edge.target]);
        }
        return text;
    }
    const std::vector<const Rule*> rules = single_rules(model, options);
    for (GeneIndex gene = 0; gene < model.gene_count(); ++gene) {
        text += rules[gene] != nullptr
                    ? aeon_rule_lines(*rules[gene], model, names)
                    : fmt::format("{}${}: false\n", unresolved_comment(names[gene]), names[gene]);
    }
    return text;
}

}  // namespace bni
