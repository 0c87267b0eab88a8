// Matrix Market coordinate files, as 10x Genomics writes them.
#include <fmt/core.h>

#include <cmath>

#include "data/data_folder.hpp"
#include "data/special_formats.hpp"
#include "support/text.hpp"
#include "tables/numbers.hpp"

namespace bni::tables {
namespace {

/// GEO puts one prefix before the names of all three files.
Path file_beside(const Path& matrix, std::string_view stems) {
    const std::string name = matrix.filename().string();
    const std::size_t prefix = name.rfind("matrix");
    std::vector<std::string> wanted = split_words(stems);
    if (prefix != std::string::npos) {
        for (std::string& stem : wanted) stem.insert(0, name, 0, prefix);
    }
    Path found = find_table(matrix.parent_path(), wanted);
    if (found.empty())
        throw InputError(
            matrix, fmt::format("its names are missing: {}.tsv should lie beside it", wanted[0]));
    return found;
}

/// A line's second cell is the symbol, if it has one.
std::vector<std::string> read_names(TextTable table, std::size_t column,
                                    std::vector<std::size_t>& lines) {
    if (table.separator() == ' ') table.set_separator('\t');
    std::vector<std::string> names;
    for (const Line& line : table.lines()) {
        const Cells cells = table.filled_cells(line);
        names.push_back(cell_text(cells[column < cells.size() ? column : 0]));
        if (names.back().empty()) throw table.error(line, "a name is missing");
        lines.push_back(line.number);
    }
    return names;
}

/// The three numbers of a line.
std::array<double, 3> read_triple(const TextTable& table, const Line& line, ValueReader& reader) {
    std::array<double, 3> numbers{};
    CellCursor cursor(trim(line.text), ' ');
    std::size_t count = 0;
    for (; count < numbers.size() && !cursor.done(); ++count)
        numbers[count] = reader.read_next(cursor);
    if (count < numbers.size() || !cursor.done()) throw table.error(line, "expected three numbers");
    return numbers;
}

}  // namespace

bool is_matrix_market(const TextTable& table) {
    return lower_case(table.lines()[0].text.substr(0, 14)) == "%%matrixmarket";
}

LevelTable read_matrix_market(TextTable& table, Reading& reading) {
    table.set_separator(' ');
    auto lines = table.lines();
    if (!is_one_of(
            keyword(lines[0].text),
            "matrixmarketmatrixcoordinateintegergeneral matrixmarketmatrixcoordinaterealgeneral")) {
        throw table.error(lines[0],
                          "only 'matrix coordinate integer general' and 'matrix coordinate real "
                          "general' can be read");
    }
    while (!lines.empty() && lines[0].text.starts_with('%')) lines = lines.subspan(1);
    if (lines.empty()) throw InputError(table.path(), "the line with the matrix's size is missing");
    ValueReader reader(table, "point");
    const auto [rows, columns, entries] = read_triple(table, lines[0], reader);
    if (entries != static_cast<double>(lines.size() - 1)) {
        throw table.error(lines[0], fmt::format("{} entries are announced, but {} follow", entries,
                                                lines.size() - 1));
    }

    LevelTable result{.has_names = true};
    Measurements& measured = result.measurements;
    measured.genes = read_names(reading.open(file_beside(table.path(), "features genes")), 1,
                                result.gene_places);
    std::vector<std::size_t> cell_lines;
    for (std::string& name :
         read_names(reading.open(file_beside(table.path(), "barcodes")), 0, cell_lines)) {
        measured.samples.push_back({.name = std::move(name),
                                    .column = measured.columns,
                                    .origin = reading.origin(cell_lines[measured.columns])});
        ++measured.columns;
    }
    result.after_gap.resize(measured.columns);
    const std::pair shape(static_cast<double>(measured.genes.size()),
                          static_cast<double>(measured.columns));
    const bool by_gene = shape == std::pair(rows, columns) &&
                         (rows != columns || reading.request.genes_in != "columns");
    if (!by_gene && shape != std::pair(columns, rows)) {
        throw table.error(
            lines[0], fmt::format("the matrix is {} by {}, but the files beside it name {} and {}",
                                  rows, columns, counted(measured.genes.size(), "gene"),
                                  counted(measured.columns, "cell")));
    }
    require_within_limits(table.path(), measured.genes.size(), measured.columns);
    measured.values.resize(measured.genes.size() * measured.columns);
    const auto within = [](double index, double count) {
        return index >= 1 && index <= count && index == std::floor(index);
    };
    for (const Line& line : lines.subspan(1)) {
        const auto [row, column, value] = read_triple(table, line, reader);
        if (!within(row, rows) || !within(column, columns)) {
            throw table.error(
                line, fmt::format("row {} and column {} are outside the matrix of {} by {}", row,
                                  column, rows, columns));
        }
        // Repeated entries add up, as in SciPy and R.
        measured.levels(static_cast<std::size_t>(by_gene ? row : column) -
                        1)[static_cast<std::size_t>(by_gene ? column : row) - 1] += value;
    }
    return result;
}

}  // namespace bni::tables
