// Numbers and times as people write them, whatever the locale.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <optional>

#include "data/text_table.hpp"

namespace bni::tables {

/// Empty, NA, NaN, null or #N/A, in any case.
[[nodiscard]] bool is_missing_cell(Cell cell);

/// A finite number. A lone point or comma is the decimal mark.
[[nodiscard]] std::optional<double> parse_number(Cell cell);

struct Time {
    double value = 0;
    double unit_seconds = 0;  ///< 0 if no unit is written
};

/// "30", "0,5", "30 min", "2h", "t=10", "day 3".
[[nodiscard]] std::optional<Time> parse_time(Cell cell);

/// Reads the values of one table. Each cell may have its own decimal mark, as in GeneNetWeaver's
/// files; but 1,234 may also be a thousand, so the whole table has to vouch for it.
class ValueReader {
public:
    /// `decimal` is "auto", "point" or "comma".
    ValueReader(const TextTable& table, std::string_view decimal);

    /// NaN for a missing value. Throws InputError for anything else that is no finite number.
    double read(Cell cell);

    /// The same for the cursor's next cell, with a short cut for plain decimals.
    double read_next(CellCursor& cursor) {
        const char* start = cursor.position();
        const char* digits = start + (*start == '-' ? 1 : 0);
        std::uint64_t mantissa = 0;
        // The file ends in a NUL, so the scans need no bound.
        const char* mark = scan_digits(digits, mantissa);
        if (mark == digits) return read(cursor.next());
        const bool has_mark = *mark == '.' || *mark == decimal_comma_;
        const char* end = has_mark ? scan_digits(mark + 1, mantissa) : mark;
        const auto decimals = has_mark ? static_cast<std::size_t>(end - mark - 1) : 0;
        const bool doubtful = decimals == 3 && mark - digits <= 3 && *digits != '0';
        const bool exact = end - digits <= exact_digits;
        if ((doubtful && *mark == grouping_mark_) || (!exact && *mark == ',' && has_mark) ||
            end - digits > longest_plain || !cursor.end_cell_at(end)) {
            return read(cursor.next());
        }
        if (has_mark) remember(*mark, doubtful, {start, end});
        // Both operands are exact, so the quotient is rounded correctly (Clinger 1990).
        double value = static_cast<double>(static_cast<std::int64_t>(mantissa));
        if (!exact) {
            std::from_chars(digits, end, value);
        } else if (has_mark) {
            value /= powers_of_ten[decimals];
        }
        return digits == start ? value : -value;
    }

    /// Call it after the last cell. Throws InputError if the table can be read in two ways.
    void require_one_reading() const;

private:
    static constexpr std::ptrdiff_t exact_digits = 15;
    static constexpr std::ptrdiff_t longest_plain = 100;
    static constexpr std::array<double, exact_digits> powers_of_ten{
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};

    static const char* scan_digits(const char* text, std::uint64_t& mantissa) {
        for (; *text >= '0' && *text <= '9'; ++text) mantissa = 10 * mantissa + (*text - '0');
        return text;
    }

    void remember(char mark, bool doubtful, Cell cell) {
        Witnesses& witnesses = mark == '.' ? point_ : comma_;
        Cell& first = doubtful ? witnesses.doubtful : witnesses.certain;
        if (first.empty()) first = cell;
    }

    /// The first cell in which a mark must be decimal, and the first in which it may not be.
    struct Witnesses {
        Cell certain;
        Cell doubtful;
    };

    const TextTable* table_;
    char decimal_comma_;  ///< '.' where commas separate cells
    char grouping_mark_;  ///< 0 unless the user has named the decimal mark
    Witnesses point_;
    Witnesses comma_;
};

}  // namespace bni::tables
