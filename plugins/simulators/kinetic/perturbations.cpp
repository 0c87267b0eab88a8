#include "perturbations.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <bni/words.hpp>
#include <map>

namespace bni::kinetic {
namespace {

/// The gene names. An apostrophe keeps a spreadsheet from running one as a formula.
std::vector<std::string> header_of(const KineticModel& model) {
    std::vector<std::string> cells = model.gene_names;
    for (std::string& cell : cells) {
        if (cell.find_first_of("=+-@") == 0) cell.insert(cell.begin(), '\'');
    }
    return cells;
}

/// The gene of each column.
std::vector<GeneIndex> match_header(const KineticModel& model,
                                    std::span<const std::string_view> cells,
                                    const Document& table) {
    const std::vector<std::string> header = header_of(model);
    std::map<std::string_view, GeneIndex> unmatched;
    for (const std::string& name : header) unmatched.emplace(name, unmatched.size());
    std::vector<GeneIndex> genes;
    for (const std::string_view cell : cells) {
        const auto found = unmatched.find(cell);
        if (found == unmatched.end()) {
            table.refuse(
                cell,
                fmt::format("'{}' is repeated, or is not spelt as any gene of the network", cell));
        }
        genes.push_back(found->second);
        unmatched.erase(found);
    }
    if (!unmatched.empty()) {
        table.refuse(cells[0], fmt::format("there is no column '{}'", unmatched.begin()->first));
    }
    return genes;
}

}  // namespace

Row draw_multifactorial_shifts(Random& random, const KineticModel& model) {
    Row shifts(model.genes.size());
    for (double& shift : shifts) shift = 0.25 * random.normal();
    return shifts;
}

Row draw_dream4_shifts(Random& random, const KineticModel& model) {
    Row shifts;
    for (const Gene& gene : model.genes) {
        shifts.push_back(random.chance(0.33) ? random.uniform() - gene.levels[0] : 0);
    }
    return shifts;
}

std::vector<std::pair<GeneIndex, GeneIndex>> coregulating_pairs(const KineticModel& model) {
    std::vector<std::vector<GeneIndex>> regulators(model.genes.size());
    for (const Edge& edge : signed_edges(model)) regulators[edge.target].push_back(edge.regulator);
    std::map<std::pair<GeneIndex, GeneIndex>, std::ptrdiff_t> shared;
    for (const std::vector<GeneIndex>& group : regulators) {
        for (const GeneIndex first : group) {
            for (const GeneIndex second : group) {
                if (first < second) ++shared[{first, second}];
            }
        }
    }
    std::vector<std::pair<GeneIndex, GeneIndex>> pairs;
    for (const auto& entry : shared) pairs.push_back(entry.first);
    std::ranges::stable_sort(pairs, {}, [&](const auto& pair) { return -shared.at(pair); });
    pairs.resize(std::min(pairs.size(), model.genes.size()));
    return pairs;
}

std::string row_table(const KineticModel& model, std::span<const Row> rows) {
    fmt::memory_buffer text;
    fmt::format_to(fmt::appender(text), "{}\n", fmt::join(header_of(model), "\t"));
    for (const Row& row : rows) {
        for (const double value : row)
            fmt::format_to(fmt::appender(text), FMT_COMPILE("{}\t"), value);
        text[text.size() - 1] = '\n';
    }
    return fmt::to_string(text);
}

std::vector<Row> read_row_table(const KineticModel& model, const Document& table) {
    std::vector<GeneIndex> columns;
    std::vector<Row> rows;
    for (const std::string_view content : words_of(table.text, "\r\n")) {
        const std::vector<std::string_view> cells = words_of(content, "\t\"");
        if (cells.empty()) continue;
        if (columns.empty()) {
            columns = match_header(model, cells, table);
            continue;
        }
        if (cells.size() != columns.size()) {
            table.refuse(cells[0],
                         fmt::format("{} values for {} genes", cells.size(), columns.size()));
        }
        Row& row = rows.emplace_back(columns.size());
        for (std::size_t column = 0; column < cells.size(); ++column) {
            const std::optional<double> value = parse_number(std::string(cells[column]));
            if (!value) table.refuse(cells[0], fmt::format("'{}' is not a number", cells[column]));
            row[columns[column]] = *value;
        }
    }
    if (rows.empty()) table.refuse(table.text, "the table has no rows");
    return rows;
}

}  // namespace bni::kinetic
