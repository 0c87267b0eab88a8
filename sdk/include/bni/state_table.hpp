// The next state of every state, for spaces small enough to list. A state is its own index.
#pragma once

#include <sys/mman.h>

#include <array>
#include <bni/state_space.hpp>
#include <cstdlib>
#include <memory>

namespace bni {

/// A number per state. Its memory is first touched by the threads that fill it.
class StateTable {
public:
    /// The states of one work item.
    static constexpr std::size_t chunk_states = std::size_t{1} << 16U;

    explicit StateTable(const StateSpace& space) : size_(std::size_t{1} << space.size()) {
        const std::size_t bytes = std::max(size_, batch_states) * sizeof(std::uint32_t);
        const std::size_t alignment = std::min(bytes, huge_page_bytes);
        entries_.reset(static_cast<std::uint32_t*>(std::aligned_alloc(alignment, bytes)));
        if (!entries_) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
        // Searches jump all over the table, and small pages would miss the TLB at every jump.
        if (alignment == huge_page_bytes) madvise(entries_.get(), bytes, MADV_HUGEPAGE);
#endif
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t chunk_count() const { return (size_ - 1) / chunk_states + 1; }
    [[nodiscard]] std::span<std::uint32_t> chunk(std::size_t index) {
        return {entries_.get() + index * chunk_states, std::min(size_, chunk_states)};
    }
    [[nodiscard]] std::uint32_t& operator[](std::size_t state) { return entries_[state]; }

    /// Fills one chunk with the next states by one of the two wires of each gene.
    void fill(std::size_t index, const StateSpace& space, Wire NextValue::*wire) {
        Signals<Lanes> signals(space.circuit);
        const std::size_t first = index * chunk_states;
        for (std::size_t state = first; state < first + chunk(index).size();
             state += batch_states) {
            for (std::size_t gene = 0; gene < space.size(); ++gene) {
                signals.set_input(gene, counting_lanes(gene, state));
            }
            signals.propagate();
            Square square{};
            for (std::size_t gene = 0; gene < space.size(); ++gene) {
                square[gene] = signals[space.next[gene].*wire];
            }
            transpose(square);
            std::copy_n(reinterpret_cast<const char*>(square.data()), sizeof(square),
                        reinterpret_cast<char*>(entries_.get() + state));
        }
    }

private:
    static constexpr std::size_t huge_page_bytes = std::size_t{1} << 21U;

    // Bit b of element e stands for state 8 b + e of a batch. After a transposition within each
    // element, the rows in memory are therefore the table's entries in order.
    static constexpr std::size_t elements = 8;
    static constexpr std::size_t element_bits = 32;
    static constexpr std::size_t batch_states = elements * element_bits;

    /// Plain loops over the elements, which compilers turn into vector instructions.
    struct Lanes {
        std::array<std::uint32_t, elements> element;

        Lanes operator&(Lanes other) const {
            for (std::size_t e = 0; e < elements; ++e) other.element[e] &= element[e];
            return other;
        }
        Lanes operator~() const {
            Lanes opposite = *this;
            for (std::uint32_t& bits : opposite.element) bits = ~bits;
            return opposite;
        }
    };
    using Square = std::array<Lanes, element_bits>;

    /// One gene's values in the batch that starts at `first_state`.
    static Lanes counting_lanes(std::size_t gene, std::size_t first_state) {
        constexpr std::size_t genes_across_elements = 3;
        Lanes lanes{};
        if (gene >= genes_across_elements) {
            lanes.element.fill(static_cast<std::uint32_t>(
                pattern_word(gene - genes_across_elements, first_state / (2 * batch_states)) >>
                (first_state / batch_states % 2 * element_bits)));
            return lanes;
        }
        for (std::uint32_t e = 0; e < elements; ++e) lanes.element[e] = 0 - ((e >> gene) & 1U);
        return lanes;
    }

    /// Swaps the off-diagonal blocks of `Half` rows, and then those within each block.
    template <std::uint32_t Half = element_bits / 2>
    static void transpose(Square& rows) {
        constexpr std::uint32_t low_halves = UINT32_MAX / ((1U << Half) + 1);
        for (std::size_t block = 0; block < element_bits; block += 2 * Half) {
            for (std::size_t row = block; row < block + Half; ++row) {
                auto& upper = rows[row].element;
                auto& lower = rows[row + Half].element;
                for (std::size_t e = 0; e < elements; ++e) {
                    const std::uint32_t change = ((upper[e] >> Half) ^ lower[e]) & low_halves;
                    upper[e] ^= change << Half;
                    lower[e] ^= change;
                }
            }
        }
        if constexpr (Half > 1) transpose<Half / 2>(rows);
    }

    std::size_t size_;
    std::unique_ptr<std::uint32_t[], decltype(&std::free)> entries_{nullptr, &std::free};
};

}  // namespace bni
