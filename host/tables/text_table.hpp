// A text file as lines of cells. Cells are views into the file, so that a large table is never
// copied, and any cell can say where it stands.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "support/errors.hpp"

namespace bni::tables {

/// As the file has it: with its quotes, without the blanks around it.
using Cell = std::string_view;
using Cells = std::vector<Cell>;

/// The text that a cell stands for.
[[nodiscard]] std::string cell_text(Cell cell);
/// Without quotes and padding; quotes within stay doubled.
[[nodiscard]] std::string_view bare_cell(Cell cell);
/// A heading's letters and digits in lower case, so that "Wild type" is "wild_type".
[[nodiscard]] std::string keyword(Cell cell);
/// Whether `word` is among the space-separated `words`.
[[nodiscard]] bool is_one_of(std::string_view word, std::string_view words);
/// The position of the first cell whose keyword is one of `words`, or the number of cells.
[[nodiscard]] std::size_t find_heading(const Cells& header, std::string_view words);
/// A cell as a message shows it.
[[nodiscard]] std::string shown(Cell cell);

/// Walks along a line. The separator ' ' stands for any run of blanks.
class CellCursor {
public:
    CellCursor(std::string_view line, char separator)
        : position_(line.data()), end_(line.data() + line.size()), separator_(separator) {}

    [[nodiscard]] bool done() const { return position_ > end_; }
    Cell next();

    /// For a caller that scans a cell itself: if a cell can end at `stop`, moves past it.
    [[nodiscard]] const char* position() const { return position_; }
    bool end_cell_at(const char* stop) {
        if (stop != end_ && *stop != separator_) return false;
        position_ = stop + 1;
        return true;
    }

private:
    const char* position_;
    const char* end_;
    char separator_;
};

struct Line {
    std::string_view text;
    std::size_t number = 0;
    bool after_blank = false;
};

class TextTable {
public:
    /// NULs follow the last line, so that a scanner can load 64 bytes from anywhere in it.
    static constexpr std::size_t padding_bytes = 72;

    /// Finds the separator from the content. Refuses what is not text, with advice.
    TextTable(Path path, std::string content);

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] char separator() const { return separator_; }
    void set_separator(char separator) { separator_ = separator; }
    /// Never empty. Blank lines and comments are left out.
    [[nodiscard]] std::span<const Line> lines() const { return lines_; }

    [[nodiscard]] Cells cells(const Line& line) const;
    /// Without the empty cells at the end.
    [[nodiscard]] Cells filled_cells(const Line& line) const;
    /// The cells of a line under `header`. Refuses a line with more, or with fewer than `least`,
    /// and pads the others.
    [[nodiscard]] Cells cells_under(const Cells& header, const Line& line, std::size_t least) const;
    /// The index of the first line near the top that has one of these headings, or of the end.
    [[nodiscard]] std::size_t find_header(std::string_view words) const;

    [[nodiscard]] InputError error(const Line& line, const std::string& message) const;
    /// The column in the message counts cells.
    [[nodiscard]] InputError error(Cell cell, const std::string& message) const;

private:
    void find_lines();
    void find_separator();
    void drop_comments();

    Path path_;
    std::unique_ptr<const std::string> content_;  ///< on the heap, so that views survive a move
    std::vector<Line> lines_;
    char separator_ = ' ';
};

}  // namespace bni::tables
