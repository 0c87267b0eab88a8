// A table of numbers under a header, before anyone asks which side holds the genes.
#pragma once

#include "data/measurements.hpp"

namespace bni::tables {

/// Where a table's header and rows are.
struct Layout {
    Cells header;  ///< one per column; empty for the column of row names that R leaves unnamed
    std::size_t header_line = 0;
    std::span<const Line> rows;
    std::vector<Cells> first_rows;  ///< a sample of them, as wide as the header

    /// Whether the sampled rows have something there that is neither a number nor missing.
    [[nodiscard]] bool has_text(std::size_t column) const;
    [[nodiscard]] bool is_empty(std::size_t column) const;
    /// Whether they have words there, and nothing that starts like a number.
    [[nodiscard]] bool has_only_words(std::size_t column) const;
};

/// Takes `lines[0]` as the header.
[[nodiscard]] Layout layout_under(const TextTable& table, std::span<const Line> lines);

/// Finds the header below any title rows, and reports those.
[[nodiscard]] Layout find_layout(const TextTable& table, Reading& reading);

void note_title_rows(const TextTable& table, std::size_t count, Reading& reading);

struct Grid {
    Cells headings;                    ///< of the columns of values
    std::vector<std::size_t> columns;  ///< per heading: its place in the layout
    std::vector<bool> after_gap;       ///< per heading: an empty column comes before it
    std::vector<Cells> texts;    ///< by the layout's column, then by row; only for text columns
    std::vector<double> values;  ///< row by row
};

/// Every column holds values, but for the text columns and the empty ones.
[[nodiscard]] Grid read_grid(const TextTable& table, const Layout& layout,
                             std::span<const std::size_t> text_columns, Reading& reading);

[[nodiscard]] std::vector<double> transposed(std::span<const double> values, std::size_t columns);

[[nodiscard]] std::vector<std::string> texts_of(const Cells& cells);

}  // namespace bni::tables
