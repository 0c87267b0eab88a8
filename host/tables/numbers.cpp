#include "tables/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bni/data.hpp>
#include <charconv>
#include <cmath>
#include <utility>

#include "support/text.hpp"

namespace bni::tables {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

std::optional<double> plain_number(std::string_view text) {
    double value = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (failure != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

/// Whether `whole` is digits in groups of three, as in -12,345,678.
bool is_grouped(std::string_view whole, char mark) {
    if (whole.starts_with('-')) whole.remove_prefix(1);
    if (whole.size() < 5 || whole.size() % 4 == 0 || whole.front() == '0') return false;
    for (std::size_t i = 0; i < whole.size(); ++i) {
        const bool digit = whole[i] >= '0' && whole[i] <= '9';
        if ((whole.size() - i) % 4 == 0 ? whole[i] != mark : !digit) return false;
    }
    return true;
}

struct Spelling {
    std::optional<double> value;
    char mark = 0;          ///< the decimal mark that it shows or implies
    char grouped_by = 0;    ///< the mark between its thousands
    bool doubtful = false;  ///< the mark could also group thousands
};

Spelling read_spelling(Cell cell, char grouping_mark) {
    std::string text(without_formula_guard(bare_cell(cell)));
    using Replacement = std::pair<std::string_view, std::string_view>;
    // The minus sign, and the spaces and apostrophe that typesetting puts between thousands.
    for (const auto& [typeset, plain] : {Replacement{"\u2212", "-"}, Replacement{"\u00A0", " "},
                                         Replacement{"\u202F", " "}, Replacement{"\u2019", "'"}}) {
        constexpr int most_in_a_number = 8;
        for (int i = 0; i < most_in_a_number && text.find(typeset) != std::string::npos; ++i) {
            text.replace(text.find(typeset), typeset.size(), plain);
        }
    }
    if (text.starts_with('+') && !text.starts_with("+-")) text.erase(0, 1);

    Spelling spelling;
    const std::size_t first = text.find_first_of(".,' ");
    if (first != std::string::npos) {
        const char mark = text[first];
        const std::size_t whole = text.find_first_not_of(std::string(decimal_digits) + mark, first);
        if (is_grouped(std::string_view(text).substr(0, whole), mark)) {
            const bool alone = text.find_first_of(".,", first + 1) == std::string::npos;
            if (!alone || mark == grouping_mark || mark == ' ' || mark == '\'') {
                std::erase(text, mark);
                spelling.grouped_by = mark;
            } else {
                spelling.doubtful = whole == std::string::npos;
            }
        }
    }
    if (const std::size_t mark = text.find_first_of(".,"); mark != std::string::npos) {
        spelling.mark = std::exchange(text[mark], '.');
    }
    spelling.value = plain_number(text);
    return spelling;
}

double seconds_in(std::string_view unit) {
    if (is_one_of(unit, "s sec secs second seconds")) return 1;
    if (is_one_of(unit, "m min mins minute minutes")) return 60;
    if (is_one_of(unit, "h hr hrs hour hours hpi hpf")) return 3600;
    if (is_one_of(unit, "d day days dpi dpf")) return 86'400;
    if (is_one_of(unit, "w wk week weeks")) return 604'800;
    return 0;
}

}  // namespace

bool is_missing_cell(Cell cell) {
    const std::string_view text = bare_cell(cell);
    return text.empty() ||
           (text.size() <= 4 && is_one_of(lower_case(text), "na nan null #n/a n/a <na> -nan"));
}

std::optional<double> parse_number(Cell cell) {
    if (const auto value = plain_number(cell)) return value;
    return read_spelling(cell, 0).value;
}

std::optional<Time> parse_time(Cell cell) {
    if (const auto value = parse_number(cell)) return Time{*value};
    const std::string_view text = bare_cell(cell);
    std::size_t first = text.find_first_of(decimal_digits);
    if (first == std::string_view::npos) return std::nullopt;
    if (first > 0 && text[first - 1] == '-' && (first == 1 || text[first - 2] == '=')) --first;
    const std::size_t end = text.find_last_of(decimal_digits) + 1;
    const auto value = parse_number(text.substr(first, end - first));
    const std::string before = keyword(text.substr(0, first));
    const std::string after = keyword(text.substr(end));
    if (!value || (after.empty() && (before.empty() || end != text.size()))) return std::nullopt;
    if (after.empty() && is_one_of(before, "day week hour")) {
        return Time{*value, seconds_in(before)};
    }
    if (!before.empty() && !is_one_of(before, "t time")) return std::nullopt;
    if (!after.empty() && seconds_in(after) == 0) return std::nullopt;
    return Time{*value, seconds_in(after)};
}

ValueReader::ValueReader(const TextTable& table, std::string_view decimal)
    : table_(&table),
      decimal_comma_(table.separator() == ',' ? '.' : ','),
      grouping_mark_(decimal == "point"   ? ','
                     : decimal == "comma" ? '.'
                                          : '\0') {}

std::optional<double> ValueReader::read_long(Cell cell) {
    if (const auto value = plain_number(cell)) {
        if (point_.certain.empty() && cell.find('.') != Cell::npos) point_.certain = cell;
        return value;
    }
    std::array<char, 32> copy{};
    if (cell.size() > copy.size()) return std::nullopt;
    std::ranges::replace_copy(cell, copy.begin(), ',', '.');
    const auto value = plain_number({copy.data(), cell.size()});
    if (value) remember(',', false, cell);
    return value;
}

double ValueReader::read(Cell cell) {
    if (cell.size() > std::string_view("-123,456").size() || cell.find('e') != Cell::npos) {
        if (const auto value = read_long(cell)) return *value;
    }
    if (cell == "NA" || is_missing_cell(cell)) return missing;
    const Spelling spelling = read_spelling(cell, grouping_mark_);
    if (spelling.value) {
        if (spelling.mark != 0) remember(spelling.mark, spelling.doubtful, cell);
        point_.groups = point_.groups || spelling.grouped_by == '.';
        comma_.groups = comma_.groups || spelling.grouped_by == ',';
        return *spelling.value;
    }
    const std::string word = lower_case(bare_cell(cell));
    if (word == "true" || word == "false") return word == "true" ? 1 : 0;
    throw table_->error(
        cell, fmt::format("{} is not a finite number. Write a missing value as NA", shown(cell)));
}

void ValueReader::read_counts(CellCursor& cursor, std::size_t most,
                              std::vector<double>& values) const {
    constexpr std::size_t block_bytes = 64;
    // Moves the highest bit of each byte into the highest byte.
    constexpr std::uint64_t gather = 0x0002040810204081;
    const char separator = table_->separator();
    std::array<double, block_bytes / 2> counts{};
    while (!cursor.done()) {
        const char* block = cursor.position();
        std::uint64_t ends = 0;
        for (std::size_t byte = 0; byte < block_bytes; byte += 8)
            ends |= (non_digits(digit_values(block + byte)) * gather) >> 56U << byte;
        std::size_t found = 0;
        int start = 0;
        for (; ends != 0; ends &= ends - 1) {
            const int end = std::countr_zero(ends);
            if (end == start || end - start > 8 || block[end] != separator) break;
            counts[found++] = decimal_value(digit_values(block + start), end - start);
            start = end + 1;
        }
        if (found == 0 || found > most) return;
        most -= found;
        values.insert(values.end(), counts.data(), counts.data() + found);
        cursor.end_cell_at(block + start - 1);
    }
}

void ValueReader::require_one_reading() const {
    if (grouping_mark_ != 0) return;
    const char usual_mark = table_->separator() == ';' ? ',' : '.';
    const auto in_doubt = [&](char mark, const Witnesses& own, const Witnesses& other) {
        const bool vouched = !own.certain.empty() || (mark == usual_mark && other.certain.empty());
        return vouched && !own.groups ? Cell() : own.doubtful;
    };
    Cell doubtful = in_doubt(',', comma_, point_);
    if (doubtful.empty()) doubtful = in_doubt('.', point_, comma_);
    if (doubtful.empty()) return;
    throw table_->error(doubtful,
                        fmt::format("{} may have a decimal mark or a mark between thousands. Name "
                                    "the decimal mark with --decimal point or --decimal comma",
                                    shown(doubtful)));
}

}  // namespace bni::tables
