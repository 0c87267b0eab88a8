// Bit columns: one bit per sample, 64 to a word, with zero padding.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <vector>

namespace bni {

using Word = std::uint64_t;
using BitColumn = std::span<const Word>;
inline constexpr std::size_t word_bits = 64;
inline constexpr Word all_ones = ~Word{0};

[[nodiscard]] constexpr std::size_t words_for(std::size_t bits) {
    return (bits + word_bits - 1) / word_bits;
}

/// A word whose lowest `count` bits are set; all of them from 64 on.
[[nodiscard]] constexpr Word low_bits(std::size_t count) {
    return count >= word_bits ? all_ones : (Word{1} << count) - 1;
}

/// The same value in all 64 lanes.
[[nodiscard]] constexpr Word broadcast(bool value) { return value ? all_ones : 0; }

[[nodiscard]] constexpr bool bit_at(BitColumn column, std::size_t index) {
    return ((column[index / word_bits] >> (index % word_bits)) & 1U) != 0;
}

constexpr void set_bit(std::span<Word> column, std::size_t index, bool value = true) {
    const Word mask = Word{1} << (index % word_bits);
    Word& word = column[index / word_bits];
    word = (word & ~mask) | (broadcast(value) & mask);
}

[[nodiscard]] constexpr std::size_t count_ones(Word word) {
    return static_cast<std::size_t>(std::popcount(word));
}

[[nodiscard]] constexpr std::size_t count_ones(BitColumn column) {
    std::size_t count = 0;
    for (const Word word : column) count += count_ones(word);
    return count;
}

/// Calls visit(position) for each set bit, lowest first.
template <class Visit>
constexpr void for_each_one(Word word, Visit&& visit) {
    for (; word != 0; word &= word - 1) visit(static_cast<std::size_t>(std::countr_zero(word)));
}

/// Storage that starts on a cache line, as the widest vector loads want.
template <class T>
struct CacheAligned {
    using value_type = T;
    static constexpr std::size_t line_bytes = 64;

    CacheAligned() = default;
    template <class Other>
    explicit constexpr CacheAligned(const CacheAligned<Other>& /*other*/) {}

    [[nodiscard]] T* allocate(std::size_t count) {
        return static_cast<T*>(::operator new (count * sizeof(T), std::align_val_t{line_bytes}));
    }
    void deallocate(T* memory, std::size_t /*count*/) {
        ::operator delete (memory, std::align_val_t{line_bytes});
    }
    bool operator==(const CacheAligned& /*other*/) const = default;
};

template <class T>
using AlignedVector = std::vector<T, CacheAligned<T>>;

/// Bit columns of equal length, each starting on a cache line: matrix[gene] is a column.
struct BitMatrix {
    std::size_t columns = 0;
    std::size_t length = 0;  ///< bits per column
    AlignedVector<Word> words;

    BitMatrix() = default;
    BitMatrix(std::size_t column_count, std::size_t bit_count)
        : columns(column_count), length(bit_count), words(column_count * stride()) {}

    /// Words from one column to the next: a multiple of 8, padded with zeros.
    [[nodiscard]] std::size_t stride() const { return (words_for(length) + 7) / 8 * 8; }
    [[nodiscard]] bool empty() const { return columns == 0; }

    [[nodiscard]] BitColumn operator[](std::size_t column) const {
        return {words.data() + column * stride(), words_for(length)};
    }
    [[nodiscard]] std::span<Word> operator[](std::size_t column) {
        return {words.data() + column * stride(), words_for(length)};
    }
    bool operator==(const BitMatrix& other) const = default;
};

/// The bits at `positions` of every column, in that order.
[[nodiscard]] inline BitMatrix gather_bits(const BitMatrix& source,
                                           std::span<const std::uint32_t> positions) {
    BitMatrix gathered(source.columns, positions.size());
    for (std::size_t column = 0; column < source.columns; ++column) {
        const BitColumn from = source[column];
        const std::span<Word> to = gathered[column];
        for (std::size_t w = 0; w < to.size(); ++w) {
            const auto rest = positions.subspan(w * word_bits);
            Word word = 0;
            for (std::size_t i = 0; i < std::min(word_bits, rest.size()); ++i)
                word |= static_cast<Word>(bit_at(from, rest[i])) << i;
            to[w] = word;
        }
    }
    return gathered;
}

}  // namespace bni
