#include <fmt/core.h>

#include <cmath>

#include "models/expression.hpp"
#include "support/text.hpp"
#include "tables/numbers.hpp"

namespace bni {
namespace {

using BnetRow = std::vector<std::string_view>;

/// Splits outside parentheses and quotes. A spreadsheet adds the quotes, and empty last fields.
BnetRow bnet_fields(std::string_view line, char separator) {
    BnetRow fields;
    std::size_t start = 0;
    std::ptrdiff_t depth = 0;
    bool quoted = false;
    for (std::size_t i = 0; i <= line.size(); ++i) {
        if (i < line.size() && (line[i] != separator || depth > 0 || quoted)) {
            depth += static_cast<int>(line[i] == '(') - static_cast<int>(line[i] == ')');
            quoted = quoted != (line[i] == '"');
            continue;
        }
        std::string_view field = trim(line.substr(start, i - start));
        if (field.size() >= 2 && field.starts_with('"') && field.ends_with('"')) {
            field = trim(field.substr(1, field.size() - 2));
        }
        fields.push_back(field);
        start = i + 1;
    }
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
    return fields;
}

bool is_bnet_header(const BnetRow& fields) {
    return fields.size() >= 2 && tables::is_one_of(lower_case(fields[0]), "targets target") &&
           tables::is_one_of(lower_case(fields[1]), "factors factor functions function");
}

/// No rule holds a semicolon, and a tab counts only where no comma does.
char bnet_separator(std::span<const std::string_view> lines) {
    for (const std::string_view line : lines) {
        for (const char separator : {',', ';', '\t'}) {
            if (is_bnet_header(bnet_fields(line, separator))) return separator;
        }
    }
    for (const char separator : {';', ',', '\t'}) {
        if (!lines.empty() && bnet_fields(lines[0], separator).size() > 1) return separator;
    }
    return ',';
}

bool is_gene_field(std::string_view field) {
    return !field.empty() && field != "0" && field != "1" &&
           field.find_first_of(" \t!~&|^()[],=<>") == std::string_view::npos;
}

/// The rows that hold rules: a target, a formula and perhaps a probability.
std::vector<BnetRow> bnet_rows(const RuleLines& file) {
    const char separator = bnet_separator(file.lines());
    std::vector<BnetRow> all;
    for (const std::string_view line : file.lines()) all.push_back(bnet_fields(line, separator));
    const auto header = std::find_if(all.begin(), all.end(), is_bnet_header);
    std::vector<BnetRow> rows;
    for (auto row = all.begin(); row != all.end(); ++row) {
        // Joined files repeat the header, but further down "target" is a gene like any other.
        if (row->empty() || row == header) continue;
        if (is_bnet_header(*row) && lower_case(row->front()) == "targets") continue;
        const std::string_view line = file.lines()[static_cast<std::size_t>(row - all.begin())];
        const bool has_target = row->size() >= 2 && is_gene_field(row->front());
        if (!has_target && header != all.end() && row < header) {
            file.note(fmt::format("skipped the title '{}'", line));
        } else if (!has_target) {
            file.fail(line, "expected a gene, a comma and its rule, as in: A, B & !C");
        } else if (row->size() > 3) {
            file.fail(line, "a line has at most three fields: a gene, its rule and a probability");
        } else {
            rows.push_back(std::move(*row));
        }
    }
    return rows;
}

double parse_probability(std::string_view field, const RuleLines& file) {
    const double value = tables::parse_number(field).value_or(-1);
    if (value < 0 || value > 1) {
        file.fail(field, fmt::format("expected a probability from 0 to 1, and found '{}'", field));
    }
    return value;
}

/// Appends one gene's rules.
void add_alternatives(GeneIndex gene, std::span<const BnetRow* const> rows, RuleLines& file,
                      std::vector<Rule>& rules) {
    const std::string_view name = rows[0]->front();
    const bool weighted = rows[0]->size() == 3;
    if (!weighted && rows.size() > 1) {
        file.note(fmt::format("{} has {} rules and no probabilities, so they get equal weights",
                              name, rows.size()));
    }
    double total = 0;
    for (const BnetRow* row : rows) {
        if ((row->size() == 3) != weighted) {
            file.fail(row->front(), fmt::format("only some rules of {} have a probability", name));
        }
        Rule rule = parse_rule(gene, (*row)[1], file);
        rule.weight =
            weighted ? parse_probability((*row)[2], file) : 1 / static_cast<double>(rows.size());
        total += rule.weight;
        if (rule.weight > 0) rules.push_back(std::move(rule));
    }
    // People write a third as 0.33.
    constexpr double rounding = 0.0101;
    if (std::abs(total - 1) > rounding) {
        file.fail(name, fmt::format("the probabilities of {} sum to {}, and not to 1", name,
                                    format_number(total)));
    }
}

/// A name without a rule is an input, which is easily a slip of the shift key.
void note_case_slips(const RuleLines& file, std::size_t target_count) {
    const std::span<const std::string> genes = file.genes();
    std::unordered_map<std::string, std::string_view> targets;
    for (const std::string& gene : genes.first(target_count)) targets[lower_case(gene)] = gene;
    for (const std::string& input : genes.subspan(target_count)) {
        if (const auto found = targets.find(lower_case(input)); found != targets.end()) {
            file.note(fmt::format("{} has no rule and is read as an input; is {} meant?", input,
                                  found->second));
        }
    }
}

}  // namespace

bool has_bnet_header(const ModelSource& source) {
    // An edge list can be gigabytes long.
    constexpr std::size_t top = std::size_t{1} << 16U;
    const ModelSource start{source.path, source.text.substr(0, top), source.notes};
    const RuleLines file(start);
    const char separator = bnet_separator(file.lines());
    return std::any_of(file.lines().begin(), file.lines().end(), [&](std::string_view line) {
        // A list of edges may start with the same two words, but goes on to its regulators.
        const BnetRow fields = bnet_fields(line, separator);
        return is_bnet_header(fields) && (fields.size() == 2 || fields[2].empty() ||
                                          lower_case(fields[2]).starts_with("prob"));
    });
}

StoredModel read_bnet(const ModelSource& source) {
    RuleLines file(source);
    const std::vector<BnetRow> rows = bnet_rows(file);
    std::vector<std::vector<const BnetRow*>> of_gene;
    for (const BnetRow& row : rows) {
        const GeneIndex gene = file.gene(row[0]);
        of_gene.resize(file.genes().size());
        of_gene[gene].push_back(&row);
    }
    std::vector<Rule> rules;
    GeneIndex gene = 0;
    for (; gene < of_gene.size(); ++gene) add_alternatives(gene, of_gene[gene], file, rules);
    if (gene < file.genes().size()) note_case_slips(file, gene);
    for (; gene < file.genes().size(); ++gene) rules.push_back(copy_rule(gene, gene));
    return file.finish(std::move(rules));
}

}  // namespace bni
