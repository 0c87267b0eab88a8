// Numbers and times as people write them, whatever the locale.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>

#include "tables/text_table.hpp"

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

    /// The same for the cursor's next cell. A plain decimal of up to eight bytes is read as one
    /// word, since a loop over its digits would mispredict in nearly every cell.
    [[gnu::always_inline]] double read_next(CellCursor& cursor) {
        const char* start = cursor.position();
        const char* digits = start + (*start == '-' ? 1 : 0);
        std::uint64_t word = digit_values(digits);
        const std::uint64_t others = non_digits(word);
        const int whole = std::countr_zero(others) / 8;
        if (whole == 0 || whole == 8) return read(cursor.next());
        const char mark = digits[whole];
        if (mark != '.' && mark != decimal_comma_) {
            if (!cursor.end_cell_at(digits + whole)) return read(cursor.next());
            return std::copysign(decimal_value(word, whole), start - digits);
        }
        const int length = std::countr_zero(others & (others - 1)) / 8;
        const int decimals = length - whole - 1;
        const bool doubtful = decimals == 3 && whole <= 3 && *digits != '0';
        if ((doubtful && mark == grouping_mark_) || !cursor.end_cell_at(digits + length)) {
            return read(cursor.next());
        }
        remember(mark, doubtful, {start, digits + length});
        const std::uint64_t before_mark = (std::uint64_t{1} << (8 * whole)) - 1;
        word = (word & before_mark) | ((word >> 8U) & ~before_mark);
        // Both operands are exact, so the quotient is rounded correctly (Clinger 1990).
        return std::copysign(decimal_value(word, length - 1) / powers_of_ten[decimals],
                             start - digits);
    }

    /// Appends up to `most` of the cursor's next cells, for as long as they are plain counts. It
    /// finds the ends of many cells at once, so that no cell waits for the one before it.
    void read_counts(CellCursor& cursor, std::size_t most, std::vector<double>& values) const;

    /// Call it after the last cell. Throws InputError if the table can be read in two ways.
    void require_one_reading() const;

private:
    static constexpr std::array<double, 7> powers_of_ten{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};

    static constexpr std::uint64_t each_byte = 0x0101010101010101;

    /// Eight bytes of text, in which each digit has become its value.
    static std::uint64_t digit_values(const char* text) {
        static_assert(std::endian::native == std::endian::little);
        std::uint64_t word = 0;
        std::memcpy(&word, text, sizeof word);
        return word ^ ('0' * each_byte);
    }

    /// The highest bit of each byte that was not a digit. A byte past ASCII may mark the next too.
    static std::uint64_t non_digits(std::uint64_t word) {
        return ((word + 0x76 * each_byte) | word) & (0x80 * each_byte);
    }

    /// The number whose digits are the lowest `count` bytes: pairs, then fours, then all eight.
    static double decimal_value(std::uint64_t word, int count) {
        word <<= 64 - 8 * count;
        word = ((word * (10 * 0x100 + 1)) >> 8U) & 0x00FF00FF00FF00FF;
        word = ((word * (100 * 0x10000 + 1)) >> 16U) & 0x0000FFFF0000FFFF;
        return static_cast<std::int32_t>((word * (10000 * 0x100000000 + 1)) >> 32U);
    }

    /// For a cell that is too long for its mark to be doubtful.
    std::optional<double> read_long(Cell cell);

    void remember(char mark, bool doubtful, Cell cell) {
        Witnesses& witnesses = mark == '.' ? point_ : comma_;
        Cell& first = doubtful ? witnesses.doubtful : witnesses.certain;
        if (first.empty()) first = cell;
    }

    /// The first cell in which a mark must be decimal, and the first in which it may not be.
    struct Witnesses {
        Cell certain;
        Cell doubtful;
        bool groups = false;  ///< in some cell it stands between thousands
    };

    const TextTable* table_;
    char decimal_comma_;  ///< '.' where commas separate cells
    char grouping_mark_;  ///< 0 unless the user has named the decimal mark
    Witnesses point_;
    Witnesses comma_;
};

}  // namespace bni::tables
