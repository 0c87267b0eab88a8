#include "tables/edge_rows.hpp"

#include <fmt/core.h>

#include <bni/edges.hpp>
#include <cmath>

#include "support/text.hpp"
#include "tables/network_builder.hpp"
#include "tables/numbers.hpp"

namespace bni::tables {
namespace {

constexpr std::string_view regulator_headings =
    "regulator regulators gene1 source tf from regulatorygene";
constexpr std::string_view target_headings = "target targets gene2 to targetgene";
constexpr std::size_t no_column = std::numeric_limits<std::size_t>::max();

struct EdgeColumns {
    std::size_t regulator = 0;
    std::size_t target = 1;
    std::size_t sign = no_column;
    std::size_t selected = no_column;
    /// Each of their cells says by its content whether it is a sign, a number or a constraint.
    std::vector<std::size_t> labels;
    std::size_t first_row = 0;
    bool has_header = false;
    bool has_score = false;
};

std::uint32_t constraint_named(Cell cell) {
    const std::string word = keyword(cell);
    if (word == "required") return BNI_EDGE_REQUIRED;
    return word == "forbidden" ? BNI_EDGE_FORBIDDEN : 0;
}

bool is_constrained(const Edge& edge) {
    return (edge.flags & (BNI_EDGE_REQUIRED | BNI_EDGE_FORBIDDEN)) != 0;
}

std::optional<double> label_number(Cell cell) {
    if (const auto number = parse_number(cell)) return number;
    const std::string word = keyword(cell);
    if (is_one_of(word, "true yes")) return 1;
    return is_one_of(word, "false no") ? std::optional(0.0) : std::nullopt;
}

bool is_label(Cell cell) {
    return sign_named(cell) || label_number(cell) || constraint_named(cell) != 0;
}

std::optional<EdgeColumns> named_columns(const TextTable& table) {
    const std::size_t top = table.find_header(target_headings);
    if (top == table.lines().size()) return std::nullopt;
    Cells header = table.filled_cells(table.lines()[top]);
    // Genes can be called Gene1 and Gene2, too.
    if (std::ranges::any_of(header, is_label)) return std::nullopt;
    if (top + 1 < table.lines().size()) {
        const Cells below = table.filled_cells(table.lines()[top + 1]);
        const std::string name = below.empty() ? "" : keyword(below[0]);
        if (header.size() == 2 && name.starts_with("gene") &&
            keyword(header[0]).starts_with("gene"))
            return std::nullopt;
        // R's row numbers have no heading.
        if (below.size() == header.size() + 1 && parse_number(below[0]))
            header.insert(header.begin(), "");
    }
    const auto column = [&](std::string_view words) {
        const std::size_t found = find_heading(header, words);
        return found < header.size() ? found : no_column;
    };
    EdgeColumns columns{column(regulator_headings), column(target_headings),
                        column("sign type effect mode interaction relation mor"),
                        column("selected")};
    if (columns.regulator == no_column) return std::nullopt;
    const std::size_t score = column("score weight edgeweight importance probability confidence");
    for (const std::size_t label :
         {score, column("label edge value"), column("constraint status")}) {
        if (label != no_column) columns.labels.push_back(label);
    }
    if (header.size() == 3 && columns.regulator + columns.target == 1 && columns.labels.empty() &&
        columns.sign == no_column && columns.selected == no_column) {
        columns.labels.push_back(2);
    }
    columns.first_row = top + 1;
    columns.has_header = true;
    columns.has_score = score != no_column;
    return columns;
}

/// Without a known header, the rows start at the first line that looks like an edge.
EdgeColumns unnamed_columns(const TextTable& table) {
    const auto lines = table.lines();
    const bool labelled = table.filled_cells(lines.back()).size() > 2;
    // Where spaces separate cells, any title of two words would pass for an edge.
    const bool pairs_count = !labelled || table.separator() != ' ';
    const auto first = std::ranges::find_if(lines, [&](const Line& line) {
        const Cells cells = table.filled_cells(line);
        return cells.size() > 2 ? is_label(cells[2])
                                : cells.size() == 2 && pairs_count && !line.text.starts_with('#');
    });
    return {.first_row =
                first == lines.end() ? 0 : static_cast<std::size_t>(first - lines.begin())};
}

bool is_sif(const TextTable& table) {
    const std::string name = lower_case(table.path().filename().string());
    if (name.ends_with(".sif") || name.ends_with(".sif.gz")) return true;
    const Cells last = table.filled_cells(table.lines().back());
    return last.size() == 3 && is_label(last[1]) && !is_label(last[2]) && !parse_number(last[0]) &&
           table.find_header(target_headings) == table.lines().size();
}

/// The score is NaN if the row has none.
Edge parse_edge(const TextTable& table, const Line& line, const EdgeColumns& columns,
                NetworkBuilder& network) {
    const Cells cells = table.cells(line);
    if (cells.size() <= std::max(columns.regulator, columns.target)) {
        throw table.error(line, "expected a regulator and a target");
    }
    Edge edge{network.gene(cells[columns.regulator]), network.gene(cells[columns.target]), missing,
              BNI_SIGN_UNKNOWN, 0};
    if (!columns.has_header && is_one_of(bare_cell(cells[columns.target]), "+ - +-")) {
        throw table.error(cells[columns.target], "expected a target, but this is a sign");
    }
    const auto read_label = [&](std::size_t column) {
        if (column >= cells.size() || is_missing_cell(cells[column])) return;
        const Cell cell = cells[column];
        if (columns.has_score && column == columns.labels[0] &&
            is_one_of(lower_case(bare_cell(cell)), "inf -inf")) {
            edge.score = bare_cell(cell).starts_with('-') ? -infinity : infinity;
        } else if (const auto number = label_number(cell)) {
            if (column == columns.selected) {
                edge.flags |= *number != 0 ? BNI_EDGE_SELECTED : 0;
            } else if (column == columns.sign && (*number != 0 || columns.has_score)) {
                edge.sign = *number == 2
                                ? BNI_SIGN_DUAL
                                : static_cast<int>(*number > 0) - static_cast<int>(*number < 0);
            } else if (std::isnan(edge.score)) {
                edge.score = *number;
            }
        } else if (const auto sign = sign_named(cell); sign && column != columns.selected) {
            edge.sign = *sign;
        } else if (constraint_named(cell) != 0) {
            edge.flags |= constraint_named(cell);
        } else {
            throw table.error(
                cell,
                fmt::format("{} is not a number, a sign (+, -, +-, ?), 'required' or 'forbidden'",
                            shown(cell)));
        }
    };
    for (const std::size_t column : columns.labels) read_label(column);
    read_label(columns.sign);
    read_label(columns.selected);
    for (std::size_t column = 2; !columns.has_header && column < cells.size(); ++column)
        read_label(column);
    return edge;
}

/// An edge without a score counts as sure, which is wrong for a gap among scores or among 1 and 0.
void refuse_gaps_among_numbers(const TextTable& table, const EdgeColumns& columns,
                               std::span<const Edge> edges) {
    const auto lacks_score = [](const Edge& edge) { return std::isnan(edge.score); };
    if (std::ranges::all_of(edges, lacks_score) || (columns.has_header && columns.labels.empty()))
        return;
    const std::size_t column = columns.has_header ? columns.labels[0] : 2;
    for (std::size_t row = 0; row < edges.size(); ++row) {
        if (!lacks_score(edges[row]) || is_constrained(edges[row])) continue;
        const Cells cells = table.cells(table.lines()[columns.first_row + row]);
        if (column < cells.size() && is_missing_cell(cells[column])) {
            throw table.error(
                cells[column],
                "the edge has no number, as the others do. Give it one, or remove the row");
        }
    }
}

/// Negative numbers among positive ones are signs, unless the file ranks them last.
void take_signs_from_scores(std::vector<Edge>& edges, bool are_labels) {
    const bool mixed =
        std::ranges::any_of(edges, [](const Edge& edge) { return edge.score > 0; }) &&
        !std::ranges::is_sorted(edges, std::greater(), &Edge::score);
    const bool negative =
        std::ranges::any_of(edges, [](const Edge& edge) { return edge.score < 0; });
    if (!negative || !(are_labels || mixed)) return;
    for (Edge& edge : edges) {
        if (edge.sign == BNI_SIGN_UNKNOWN && edge.score != 0)
            edge.sign = edge.score > 0 ? BNI_SIGN_POSITIVE : BNI_SIGN_NEGATIVE;
        edge.score = std::abs(edge.score);
    }
}

/// Of the ordered pairs of different genes, or of those that start at a listed regulator.
double share_of_pairs(const Model& model, bool from_regulators) {
    std::vector<bool> regulates(model.genes.size(), !from_regulators);
    double pairs = 0;
    for (const Edge& edge : model.edges) {
        regulates[edge.regulator] = true;
        if (edge.regulator != edge.target) ++pairs;
    }
    const auto regulators =
        static_cast<double>(std::count(regulates.begin(), regulates.end(), true));
    return model.genes.size() < 2 ? 1 : pairs / (regulators * (model.gene_count() - 1));
}

void merge_repeated_edges(Model& model, const std::string& file, std::vector<std::string>& notes) {
    const std::size_t listed = model.edges.size();
    merge_repeats(model.edges, [](double a, double b) { return std::max(a, b); });
    if (listed == model.edges.size()) return;
    notes.push_back(
        fmt::format("{}: merged {}", file, counted(listed - model.edges.size(), "repeated edge")));
}

/// Decides which edges are the network's, where no column says so.
void select_edges(Model& model, bool are_labels) {
    if (!are_labels && share_of_pairs(model, true) > 0.5 &&
        std::ranges::none_of(model.edges, is_constrained)) {
        model.flags |= BNI_MODEL_RANKING_ONLY;
        return;
    }
    for (Edge& edge : model.edges) {
        if (edge.score != 0 && (edge.flags & BNI_EDGE_FORBIDDEN) == 0)
            edge.flags |= BNI_EDGE_SELECTED;
    }
    const auto is_non_edge = [](const Edge& edge) { return edge.flags == 0; };
    if (!are_labels || std::ranges::none_of(model.edges, is_non_edge)) return;
    if (share_of_pairs(model, false) < 1) {
        model.flags |= BNI_MODEL_LISTED_PAIRS;
    } else {
        std::erase_if(model.edges, is_non_edge);
    }
}

Model parse_edge_rows(const TextTable& table, std::vector<std::string>& notes) {
    const std::string file = table.path().filename().string();
    const auto named = named_columns(table);
    const EdgeColumns columns = named ? *named : unnamed_columns(table);
    const std::size_t titles = columns.first_row - (columns.has_header ? 1 : 0);
    if (titles > 0)
        notes.push_back(
            fmt::format("{}: skipped {} above the edges", file, counted(titles, "row")));
    NetworkBuilder network(table);
    for (const Line& line : table.lines().subspan(columns.first_row)) {
        network.model.edges.push_back(parse_edge(table, line, columns, network));
    }
    Model model = std::move(network.model);
    refuse_gaps_among_numbers(table, columns, model.edges);
    for (Edge& edge : model.edges) {
        if (std::isnan(edge.score)) edge.score = (edge.flags & BNI_EDGE_FORBIDDEN) != 0 ? 0 : 1;
    }
    const bool are_labels = std::ranges::all_of(
        model.edges, [](const Edge& edge) { return edge.score == 0 || std::abs(edge.score) == 1; });
    if (columns.sign == no_column) take_signs_from_scores(model.edges, are_labels);
    merge_repeated_edges(model, file, notes);
    if (columns.selected == no_column) {
        select_edges(model, are_labels);
    } else if (!model.edges.empty() && std::ranges::none_of(model.edges, is_selected) &&
               !are_labels) {
        model.flags |= BNI_MODEL_RANKING_ONLY;
    }
    const auto represses = [](const Edge& edge) {
        return is_selected(edge) && edge.sign == BNI_SIGN_NEGATIVE;
    };
    constexpr double nearly_all = 0.9;
    if (model.genes.size() > 2 && share_of_pairs(model, false) >= nearly_all &&
        std::ranges::all_of(model.edges, is_selected) &&
        std::ranges::any_of(model.edges, represses)) {
        notes.push_back(fmt::format(
            "{}: nearly all pairs are edges. '-' means repression; write 0 for no edge", file));
    }
    return model;
}

}  // namespace

Model parse_edge_list(TextTable table, std::vector<std::string>& notes) {
    Model model;
    if (is_sif(table)) {
        // Lone names can outnumber the lines that show the separator.
        const auto has_tab = [](const Line& line) { return line.text.find('\t') != Cell::npos; };
        if (std::ranges::any_of(table.lines(), has_tab)) table.set_separator('\t');
        model = parse_sif(table);
        merge_repeats(model.edges, [](double a, double /*b*/) { return a; });
    } else {
        model = parse_edge_rows(table, notes);
    }
    sort_by_rank(model.edges);
    return model;
}

}  // namespace bni::tables
