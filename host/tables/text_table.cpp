#include "tables/text_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/limits.hpp"
#include "support/text.hpp"
#include "tables/text_file.hpp"

namespace bni::tables {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view cell_borders = "\t;,| \r\n";

/// The quote that closes the one at `open`. Two in a row stand for one.
std::size_t closing_quote(std::string_view text, std::size_t open) {
    std::size_t quote = text.find('"', open + 1);
    while (quote != nowhere && text.substr(quote + 1, 1) == "\"") quote = text.find('"', quote + 2);
    return quote;
}

/// The next place of a character, searched for only once the last one is passed.
class NextOf {
public:
    NextOf(std::string_view text, char wanted)
        : text_(text), wanted_(wanted), found_(text.find(wanted)) {}

    std::size_t from(std::size_t start) {
        if (found_ < start) found_ = text_.find(wanted_, start);
        return std::min(found_, text_.size());
    }

private:
    std::string_view text_;
    char wanted_;
    std::size_t found_;
};

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

/// Whether every cell is empty, whatever the separator is.
bool shows_nothing(std::string_view line) {
    for (std::size_t before = nowhere; line.size() < before;) {
        before = line.size();
        line = bare_cell(line.substr(std::min(line.find_first_not_of("\t;,| \""), line.size())));
    }
    return line.empty();
}

}  // namespace

std::string_view bare_cell(Cell cell) {
    if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"') {
        cell = cell.substr(1, cell.size() - 2);
    }
    constexpr std::string_view no_break_space = "\xC2\xA0";
    for (cell = trim(cell);; cell = trim(cell)) {
        if (cell.starts_with(no_break_space)) {
            cell.remove_prefix(no_break_space.size());
        } else if (cell.ends_with(no_break_space)) {
            cell.remove_suffix(no_break_space.size());
        } else {
            return cell;
        }
    }
}

std::string cell_text(Cell cell) {
    const std::string_view bare = without_formula_guard(bare_cell(cell));
    if (!cell.starts_with('"')) return std::string(bare);
    std::string text;
    for (std::size_t i = 0; i < bare.size(); ++i) {
        text += bare[i];
        if (bare.substr(i, 2) == "\"\"") ++i;
    }
    return text;
}

std::string keyword(Cell cell) {
    std::string word = lower_case(cell);
    std::erase_if(word, [](unsigned char letter) { return std::isalnum(letter) == 0; });
    return word;
}

bool is_one_of(std::string_view word, std::string_view words) {
    for (std::size_t start = 0; start < words.size();) {
        const std::size_t end = std::min(words.find(' ', start), words.size());
        if (words.substr(start, end - start) == word) return true;
        start = end + 1;
    }
    return false;
}

std::size_t find_heading(const Cells& header, std::string_view words) {
    return std::ranges::find_if(header,
                                [&](Cell cell) { return is_one_of(keyword(cell), words); }) -
           header.begin();
}

std::string shown(Cell cell) {
    constexpr std::size_t longest = 60;
    std::string text(bare_cell(cell).substr(0, longest));
    std::ranges::replace_if(
        text, [](unsigned char letter) { return std::iscntrl(letter) != 0; }, ' ');
    return fmt::format("'{}{}'", text, bare_cell(cell).size() > longest ? "..." : "");
}

Cell CellCursor::next() {
    const auto pads = [&](char letter) {
        return is_blank(letter) && (separator_ == ' ' || letter != separator_);
    };
    while (position_ < end_ && pads(*position_)) ++position_;
    const std::string_view rest(position_, end_);
    const std::size_t close = rest.starts_with('"') ? closing_quote(rest, 0) : nowhere;
    const std::size_t from = close == nowhere ? 0 : close;
    std::size_t length =
        std::min(separator_ == ' ' ? rest.find_first_of(" \t", from) : rest.find(separator_, from),
                 rest.size());
    position_ += length + 1;
    while (length > 0 && pads(rest[length - 1])) --length;
    return rest.substr(0, length);
}

TextTable::TextTable(Path path, std::string content)
    : path_(std::move(path)),
      content_(std::make_unique<const std::string>(
          std::move(as_text(std::move(content), path_).append(padding_bytes, '\0')))) {
    find_lines();
    find_separator();
    drop_comments();
    if (lines_.empty()) throw InputError(path_, "the file is empty");
}

void TextTable::find_lines() {
    const std::string_view text(content_->data(), content_->size() - padding_bytes);
    NextOf feed(text, '\n');
    NextOf carriage_return(text, '\r');
    NextOf quote(text, '"');
    const auto line_end = [&](std::size_t from) {
        return std::min(feed.from(from), carriage_return.from(from));
    };
    const auto borders = [&](std::size_t at) {
        return at >= text.size() || cell_borders.find(text[at]) != nowhere;
    };
    std::size_t number = 1;
    bool after_blank = false;
    for (std::size_t start = 0; start < text.size(); ++number) {
        std::size_t end = line_end(start);
        // A quoted cell may hold line breaks.
        for (std::size_t open = quote.from(start); open < end; open = quote.from(open + 1)) {
            if (open != start && !borders(open - 1)) continue;
            const std::size_t close = closing_quote(text, open);
            if (close == nowhere || !borders(close + 1)) continue;
            open = close;
            end = line_end(close);
        }
        if (end - start > limits::line_bytes) {
            throw InputError(path_, number, 0,
                             fmt::format("the line is longer than the limit of {} MiB",
                                         limits::line_bytes >> 20U));
        }
        const std::string_view line = text.substr(start, end - start);
        const bool blank = shows_nothing(line);
        if (!blank) lines_.push_back({line, number, after_blank});
        after_blank = blank;
        for (std::size_t at = line.find('\n'); at != nowhere; at = line.find('\n', at + 1))
            ++number;
        start = end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
    }
}

void TextTable::find_separator() {
    // Earlier ones win, since a comma may also be a decimal mark or part of a list. The last lines
    // decide, since titles and metadata come first.
    constexpr std::array<char, 4> separators{'\t', ';', ',', '|'};
    constexpr std::size_t sampled = 40;
    std::array<std::size_t, separators.size()> votes{};
    std::size_t voters = 0;
    for (auto line = lines_.rbegin(); line != lines_.rend() && voters < sampled; ++line) {
        if (line->text.starts_with('#') && line->text.find('\t') == nowhere) continue;
        ++voters;
        std::string unquoted;
        bool quoted = false;
        for (const char letter : line->text.substr(0, 4096)) {
            if (letter == '"') quoted = !quoted;
            if (!quoted) unquoted += letter;
        }
        for (std::size_t i = 0; i < separators.size(); ++i) {
            if (unquoted.find(separators[i]) != nowhere) ++votes[i];
        }
    }
    const std::size_t most = std::ranges::max(votes);
    if (most == 0 || (3 * most < voters && votes[0] == 0)) return;
    const auto* winner =
        std::ranges::find_if(votes, [&](std::size_t count) { return 2 * count > most; });
    separator_ = separators[winner - votes.begin()];
}

void TextTable::drop_comments() {
    std::size_t kept = 0;
    bool after_blank = false;
    for (Line line : lines_) {
        const bool comment =
            line.text.starts_with('#') && (separator_ == ' ' || filled_cells(line).size() == 1);
        if (separator_ == ' ') line.text = trim(line.text);
        line.after_blank = line.after_blank || after_blank;
        after_blank = comment && line.after_blank;
        if (!comment) lines_[kept++] = line;
    }
    lines_.resize(kept);
}

Cells TextTable::cells(const Line& line) const {
    Cells all;
    for (CellCursor cursor(line.text, separator_); !cursor.done();) {
        // The margin is for columns of names and remarks.
        if (all.size() > limits::samples + limits::samples / 100) {
            throw error(line, fmt::format("the row has more cells than the limit of {} samples",
                                          limits::samples));
        }
        all.push_back(cursor.next());
    }
    return all;
}

Cells TextTable::filled_cells(const Line& line) const {
    Cells all = cells(line);
    while (!all.empty() && bare_cell(all.back()).empty()) all.pop_back();
    return all;
}

Cells TextTable::cells_under(const Cells& header, const Line& line, std::size_t least) const {
    Cells all = cells(line);
    for (std::size_t i = header.size(); i < all.size(); ++i) {
        if (bare_cell(all[i]).empty()) continue;
        throw error(all[i], fmt::format("{} has no heading: the header has only {}", shown(all[i]),
                                        counted(header.size(), "column")));
    }
    if (all.size() < least) {
        throw error(line, fmt::format("the row is short: it has {}, and the header has {}",
                                      counted(all.size(), "cell"), header.size()));
    }
    all.resize(header.size(), line.text.substr(line.text.size()));
    return all;
}

std::size_t TextTable::find_header(std::string_view words) const {
    constexpr std::size_t searched = 100;
    const std::size_t last_width = filled_cells(lines_.back()).size();
    for (std::size_t i = 0; i < std::min(searched, lines_.size()); ++i) {
        const Cells header = filled_cells(lines_[i]);
        // A title can be one of the words too.
        if (header.size() == 1 && last_width > 1) continue;
        if (find_heading(header, words) < header.size()) return i;
    }
    return lines_.size();
}

InputError TextTable::error(const Line& line, const std::string& message) const {
    return {path_, line.number, 0, message};
}

InputError TextTable::error(Cell cell, const std::string& message) const {
    const auto after = std::ranges::partition_point(
        lines_, [&](const Line& line) { return line.text.data() <= cell.data(); });
    const Line& line = *std::prev(after);
    const auto column =
        std::ranges::count_if(cells(line), [&](Cell other) { return other.data() <= cell.data(); });
    return {path_, line.number, static_cast<std::size_t>(column), message};
}

}  // namespace bni::tables
