#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bni {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

/// Leading apostrophes are skipped, so that guarding can be undone for any text.
bool looks_like_formula(std::string_view text) {
    const std::size_t first = text.find_first_not_of('\'');
    return first != std::string_view::npos &&
           std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

}  // namespace

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = static_cast<char>(std::tolower(letter & 0xFF));
    return lower;
}

std::vector<std::string> split_words(std::string_view text, std::string_view separators) {
    std::vector<std::string> words;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        const std::string_view word = trim(text.substr(start, end - start));
        if (!word.empty()) words.emplace_back(word);
        start = end + 1;
    }
    return words;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) {
        if (&part != parts.data()) text += separator;
        text += part;
    }
    return text;
}

std::string some_of(std::span<const std::string> names) {
    constexpr std::size_t listed = 5;
    if (names.size() <= listed) return join(names, ", ");
    return fmt::format("{} and {} more", join(names.first(listed), ", "), names.size() - listed);
}

std::string counted(std::size_t count, std::string_view singular, std::string_view plural) {
    if (count == 1) return fmt::format("1 {}", singular);
    return plural.empty() ? fmt::format("{} {}s", count, singular)
                          : fmt::format("{} {}", count, plural);
}

std::string suggestion(std::string_view name, std::span<const std::string> known) {
    constexpr std::size_t longest_name = 100;
    constexpr std::size_t most_listed = 25;
    if (known.empty()) return "There are none.";
    const std::string wanted = lower_case(name.substr(0, longest_name));
    const std::string* nearest = nullptr;
    std::size_t least = std::max<std::size_t>(2, wanted.size() / 2) + 1;
    for (const std::string& candidate : known) {
        const std::size_t distance = edit_distance(wanted, lower_case(candidate));
        if (distance < least) {
            least = distance;
            nearest = &candidate;
        }
    }
    if (nearest != nullptr) return fmt::format("Did you mean '{}'?", *nearest);
    return fmt::format("Choose from: {}{}.",
                       join(known.first(std::min(known.size(), most_listed)), ", "),
                       known.size() > most_listed ? ", and more" : "");
}

std::string format_number(double value) {
    return std::isnan(value) ? "NA" : fmt::format("{:.6g}", value);
}

std::string format_duration(double seconds) {
    constexpr double minute = 60;
    constexpr double hour = 60 * minute;
    constexpr double day = 24 * hour;
    if (seconds < 10) return fmt::format("{:.2g} s", seconds);
    if (seconds < 2 * minute) return fmt::format("{:.0f} s", seconds);
    if (seconds < 2 * hour) return fmt::format("{:.0f} min", seconds / minute);
    if (seconds < 2 * day) return fmt::format("{:.1f} h", seconds / hour);
    return fmt::format("{:.1f} days", seconds / day);
}

std::string text_cell(std::string_view text) {
    std::string cell = looks_like_formula(text) ? "'" : "";
    if (text.find_first_of("\t\r\n\"") == std::string_view::npos) return cell.append(text);
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    return '"' + cell + '"';
}

std::vector<std::string> text_cells(std::span<const std::string> texts) {
    std::vector<std::string> cells(texts.size());
    std::ranges::transform(texts, cells.begin(), text_cell);
    return cells;
}

std::string_view without_formula_guard(std::string_view cell) {
    return cell.starts_with('\'') && looks_like_formula(cell) ? cell.substr(1) : cell;
}

std::string aligned_table(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            text += i + 1 == row.size() ? row[i] : fmt::format("{:{}}  ", row[i], widths[i]);
        }
        text += '\n';
    }
    return text;
}

}  // namespace bni
