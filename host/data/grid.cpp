#include "data/grid.hpp"

#include <fmt/core.h>

#include "data/names.hpp"
#include "support/huge_pages.hpp"
#include "support/text.hpp"
#include "tables/numbers.hpp"

namespace bni::tables {
namespace {

constexpr std::size_t sampled_rows = 30;

bool is_text(Cell cell) {
    return !is_missing_cell(cell) && !parse_number(cell) && !is_one_of(keyword(cell), "true false");
}

bool starts_like_number(Cell cell) {
    return parse_number(cell) || bare_cell(cell).substr(0, 1).find_first_of("0123456789") == 0;
}

/// The width of a full row, from the end of the file, where no titles are.
std::size_t usual_width(const TextTable& table) {
    const auto lines = table.lines();
    std::vector<std::size_t> widths;
    for (const Line& line : lines.last(std::min(lines.size(), sampled_rows))) {
        widths.push_back(table.filled_cells(line).size());
    }
    std::ranges::sort(widths);
    return widths[widths.size() * 2 / 3];
}

bool is_title(const TextTable& table, const Line& line, const Line& next, std::size_t width) {
    const Cells cells = table.filled_cells(line);
    const Cells below = table.filled_cells(next);
    const auto filled = static_cast<std::size_t>(
        std::ranges::count_if(cells, [](Cell cell) { return !bare_cell(cell).empty(); }));
    const bool header_below =
        below.size() > 1 && std::all_of(below.begin() + 1, below.end(), is_text);
    if (header_below) return filled < below.size() || table.separator() == ' ';
    // A header may leave the corner out.
    return cells.size() + 1 < width && 2 * filled <= width;
}

/// A spreadsheet's total, or HTSeq's count of the reads that belong to no gene.
bool is_sum_name(Cell name) {
    return is_one_of(keyword(name),
                     bare_cell(name).starts_with("__")
                         ? "nofeature ambiguous toolowaqual notaligned alignmentnotunique"
                         : "total totals grandtotal sum");
}

enum class Content : std::uint8_t { value, text, remark, nothing };

/// Also sets the grid's headings.
std::vector<Content> column_contents(Grid& grid, const TextTable& table, const Layout& layout,
                                     std::span<const std::size_t> text_columns, Reading& reading) {
    std::vector<Content> contents(layout.header.size(), Content::value);
    for (const std::size_t column : text_columns) contents[column] = Content::text;
    std::vector<std::string> remarks;
    for (std::size_t column = 0; column < contents.size(); ++column) {
        if (contents[column] == Content::text) continue;
        if (bare_cell(layout.header[column]).empty()) {
            contents[column] = Content::nothing;
        } else if (layout.rows.size() > 2 && layout.has_only_words(column)) {
            contents[column] = Content::remark;
            remarks.push_back(shown(layout.header[column]));
        } else {
            grid.headings.push_back(layout.header[column]);
            grid.columns.push_back(column);
            grid.after_gap.push_back(column > 0 && contents[column - 1] == Content::nothing);
        }
    }
    if (!remarks.empty()) {
        reading.note(table.path(),
                     fmt::format("skipped {} of text: {}", counted(remarks.size(), "column"),
                                 some_of(remarks)));
    }
    return contents;
}

}  // namespace

bool Layout::has_text(std::size_t column) const {
    return std::ranges::any_of(first_rows, [&](const Cells& row) { return is_text(row[column]); });
}

bool Layout::has_only_words(std::size_t column) const {
    const auto has_number = [&](const Cells& row) { return starts_like_number(row[column]); };
    return std::ranges::none_of(first_rows, has_number) && has_text(column);
}

bool Layout::is_empty(std::size_t column) const {
    return std::ranges::all_of(first_rows,
                               [&](const Cells& row) { return bare_cell(row[column]).empty(); });
}

Layout layout_under(const TextTable& table, std::span<const Line> lines) {
    if (lines.size() < 2) throw table.error(lines[0], "a header and rows below it are needed");
    Layout layout{table.filled_cells(lines[0]), lines[0].number, lines.subspan(1), {}};
    const auto sampled = layout.rows.first(std::min(layout.rows.size(), sampled_rows));
    const std::size_t header_cells = table.cells(lines[0]).size();
    std::size_t longer = 0;
    bool all_have_room = true;
    for (const Line& row : sampled) {
        if (table.filled_cells(row).size() == layout.header.size() + 1) ++longer;
        all_have_room = all_have_room && table.cells(row).size() > header_cells;
    }
    // R's write.table gives the row names no heading.
    const bool has_corner =
        layout.header.empty() || is_one_of(keyword(layout.header[0]), "gene genes idref");
    if (!has_corner && (longer == sampled.size() || (longer > 0 && all_have_room))) {
        layout.header.insert(layout.header.begin(), lines[0].text.substr(0, 0));
    }
    for (const Line& row : sampled) {
        layout.first_rows.push_back(table.cells_under(layout.header, row, 0));
    }
    return layout;
}

void note_title_rows(const TextTable& table, std::size_t count, Reading& reading) {
    if (count == 0) return;
    reading.note(table.path(),
                 fmt::format("skipped {} above the header", counted(count, "title row")));
}

Layout find_layout(const TextTable& table, Reading& reading) {
    auto lines = table.lines();
    std::vector<std::string> sums;
    while (lines.size() > 3) {
        const Cell name = CellCursor(lines.back().text, table.separator()).next();
        if (!is_sum_name(name)) break;
        sums.push_back(shown(name));
        lines = lines.first(lines.size() - 1);
    }
    if (!sums.empty()) {
        reading.note(table.path(), fmt::format("skipped {} at the end: {}",
                                               counted(sums.size(), "row"), some_of(sums)));
    }
    const std::size_t width = usual_width(table);
    std::size_t titles = 0;
    while (titles + 2 < lines.size() && is_title(table, lines[titles], lines[titles + 1], width)) {
        ++titles;
    }
    note_title_rows(table, titles, reading);
    Layout layout = layout_under(table, lines.subspan(titles));
    const std::size_t unused =
        table.cells(lines[titles]).size() - table.filled_cells(lines[titles]).size();
    if (unused > 0) {
        reading.note(table.path(),
                     fmt::format("skipped {} at the end", counted(unused, "empty column")));
    }
    return layout;
}

Grid read_grid(const TextTable& table, const Layout& layout,
               std::span<const std::size_t> text_columns, Reading& reading) {
    Grid grid;
    grid.texts.resize(layout.header.size());
    const std::vector<Content> contents =
        column_contents(grid, table, layout, text_columns, reading);
    if (grid.headings.empty()) {
        throw InputError(table.path(), layout.header_line, 0,
                         "the table has no column of values. Columns are separated by tabs, "
                         "commas, semicolons or spaces");
    }
    const auto [fewer, more] = std::minmax({layout.rows.size(), grid.headings.size()});
    require_within_limits(table.path(), fewer, more);

    // A value takes at least a byte, so short rows cannot claim more memory than the file's worth.
    std::size_t bytes = 0;
    for (const Line& row : layout.rows) bytes += row.text.size() + 1;
    reserve_huge(grid.values, std::min(fewer * more, bytes));
    ValueReader reader(table, reading.request.decimal);
    // The columns of values that stand side by side from the first on.
    const std::size_t run_start = grid.columns[0];
    std::size_t run = 1;
    while (run < grid.columns.size() && grid.columns[run] == run_start + run) ++run;
    for (const Line& row : layout.rows) {
        CellCursor cursor(row.text, table.separator());
        std::size_t column = 0;
        for (; column < contents.size() && !cursor.done(); ++column) {
            if (column == run_start) {
                // The run's last cell is left to read_next().
                const std::size_t before = grid.values.size();
                reader.read_counts(cursor, run - 1, grid.values);
                column += grid.values.size() - before;
                if (cursor.done()) break;
            }
            if (contents[column] == Content::value) {
                grid.values.push_back(reader.read_next(cursor));
            } else if (const Cell cell = cursor.next(); contents[column] == Content::text) {
                grid.texts[column].push_back(cell);
            } else if (contents[column] == Content::remark && parse_number(cell)) {
                throw table.error(cell, fmt::format("{} is a number, but the column {} starts with "
                                                    "text. Write a missing value as NA",
                                                    shown(cell), shown(layout.header[column])));
            } else if (contents[column] == Content::nothing && !bare_cell(cell).empty()) {
                throw table.error(cell, fmt::format("{} has no heading", shown(cell)));
            }
        }
        if (column < contents.size() || !cursor.done()) {
            // Throws, unless the surplus is empty.
            std::ignore = table.cells_under(layout.header, row, contents.size());
        }
    }
    reader.require_one_reading();
    return grid;
}

std::vector<double> transposed(std::span<const double> values, std::size_t columns) {
    constexpr std::size_t block = 32;
    const std::size_t rows = values.size() / columns;
    std::vector<double> result;
    reserve_huge(result, values.size());
    result.resize(values.size());
    for (std::size_t first = 0; first < rows; first += block) {
        const std::size_t end = std::min(rows, first + block);
        for (std::size_t column = 0; column < columns; ++column) {
            for (std::size_t row = first; row < end; ++row) {
                result[column * rows + row] = values[row * columns + column];
            }
        }
    }
    return result;
}

std::vector<std::string> texts_of(const Cells& cells) {
    std::vector<std::string> texts(cells.size());
    std::ranges::transform(cells, texts.begin(), cell_text);
    return texts;
}

}  // namespace bni::tables
