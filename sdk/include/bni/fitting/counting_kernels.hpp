// Defines the functions of counting.hpp. Highway includes this file again for each instruction set
// (AVX-512 with VPOPCNTDQ, AVX2 and portable code), so it has no include guard, and the source file
// that includes it must stay out of unity builds.
#include <algorithm>
#include <array>
#include <bni/fitting/counting.hpp>

#ifndef HWY_TARGET_INCLUDE
#define HWY_WANT_AVX3_DL
// Vectors whose size is unknown at compile time cannot be kept in arrays.
#define HWY_DISABLED_TARGETS \
    (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#define HWY_TARGET_INCLUDE "bni/fitting/counting_kernels.hpp"
#endif
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bni::fitting::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Bits = hn::CappedTag<std::uint32_t, narrow_block>;
using Counts = hn::CappedTag<std::int32_t, narrow_block>;
constexpr std::size_t step = hn::MaxLanes(Bits());

#if HWY_TARGET == HWY_AVX2
// Without a vector instruction for it, bits are counted per byte, and bytes are summed late.
HWY_INLINE hn::Vec<Bits> partial_counts(hn::Vec<Bits> bits) {
    const hn::Repartition<std::uint8_t, Bits> bytes;
    return hn::BitCast(Bits(), hn::PopulationCount(hn::BitCast(bytes, bits)));
}
HWY_INLINE hn::Vec<Bits> whole_counts(hn::Vec<Bits> bytes) {
    const auto even = hn::Set(Bits(), 0x00FF00FFU);
    const auto pairs = (bytes & even) + (hn::ShiftRight<8>(bytes) & even);
    return hn::ShiftRight<16>(pairs + hn::ShiftLeft<16>(pairs));
}
#else
HWY_INLINE hn::Vec<Bits> partial_counts(hn::Vec<Bits> bits) { return hn::PopulationCount(bits); }
HWY_INLINE hn::Vec<Bits> whole_counts(hn::Vec<Bits> counts) { return counts; }
#endif

/// The pieces of 32 rows that hold a selected row. They are few enough for counts to fit a byte.
struct Pieces {
    static constexpr std::size_t words = 15;
    std::array<std::uint32_t, 2 * words> rows;
    std::array<std::uint32_t, 2 * words> places;
    std::size_t count = 0;

    HWY_INLINE void add(std::size_t place, Word selected) {
        rows[count] = static_cast<std::uint32_t>(selected);
        places[count] = static_cast<std::uint32_t>(place);
        count += rows[count] != 0 ? 1 : 0;
    }
};

template <std::size_t Lanes>
HWY_INLINE void add_counts(const LaneColumns& columns, const Pieces& pieces, std::int32_t* counts) {
    constexpr std::size_t vectors = std::min<std::size_t>(Lanes / step, 8);
    const auto factor = hn::Set(Counts(), columns.factor);
    for (std::size_t first = 0; first < Lanes; first += vectors * step) {
        hn::Vec<Bits> sums[vectors];
        for (auto& sum : sums) sum = hn::Zero(Bits());
        for (std::size_t i = 0; i < pieces.count; ++i) {
            const auto rows = hn::Set(Bits(), pieces.rows[i]);
            const std::uint32_t* words = &columns.words[pieces.places[i] * Lanes + first];
#pragma GCC unroll 8
            for (std::size_t v = 0; v < vectors; ++v) {
                sums[v] += partial_counts(rows & hn::Load(Bits(), words + v * step));
            }
        }
#pragma GCC unroll 8
        for (std::size_t v = 0; v < vectors; ++v) {
            std::int32_t* place = counts + first + v * step;
            const auto sum = hn::BitCast(Counts(), whole_counts(sums[v]));
            hn::Store(hn::Load(Counts(), place) + sum * factor, Counts(), place);
        }
    }
}

template <std::size_t Lanes>
void count_block(const Tally& tally, BitColumn rows, const BitMatrix& columns, std::size_t count,
                 std::int32_t* counts, const std::int32_t* read_next) {
    const std::size_t stride = columns.stride();
    for (std::size_t c = 0; c < count; ++c, counts += Lanes) {
        const Word* column = columns.words.data() + c * stride;
        for (std::size_t lane = 0; read_next != nullptr && lane < Lanes; lane += narrow_block) {
            __builtin_prefetch(read_next + c * Lanes + lane, 0, 2);
        }
        std::int32_t common = 0;
        for (const SharedColumn& shared : tally.shared) {
            for (std::size_t w = 0; w < rows.size(); ++w) {
                common += shared.factor * std::popcount(rows[w] & column[w] & shared.words[w]);
            }
        }
        for (std::size_t lane = 0; lane < Lanes; lane += step) {
            hn::Store(hn::Set(Counts(), common), Counts(), counts + lane);
        }
        for (std::size_t first = 0; first < rows.size(); first += Pieces::words) {
            Pieces pieces;
            for (std::size_t w = first; w < std::min(rows.size(), first + Pieces::words); ++w) {
                const Word selected = rows[w] & column[w];
                pieces.add(2 * w, selected);
                pieces.add(2 * w + 1, selected >> lane_bits);
            }
            for (const LaneColumns& own : tally.own) add_counts<Lanes>(own, pieces, counts);
        }
    }
}

HWY_NOINLINE void count_lanes(const Tally& tally, BitColumn rows, const BitMatrix& columns,
                              std::size_t count, std::int32_t* counts,
                              const std::int32_t* read_next) {
    const auto block =
        tally.lanes == wide_block ? count_block<wide_block> : count_block<narrow_block>;
    block(tally, rows, columns, count, counts, read_next);
}

/// `Fixed` is the number of arrays of counts, which then stay in registers, or 0 for any number.
template <std::size_t Fixed>
HWY_INLINE hn::Vec<Counts> gain_from_subsets(const Extensions& sets, std::size_t place,
                                             std::size_t lane) {
    const std::size_t count = Fixed != 0 ? Fixed : sets.counts.size();
    hn::Vec<Counts> cells[Fixed != 0 ? Fixed : std::size_t{1} << (max_set_size - 1)];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) cells[i] = hn::Load(Counts(), sets.counts[i] + place);
        // Inclusion and exclusion turn the counts of ANDs into the counts of cells.
#pragma GCC unroll 4
    for (std::size_t bit = 1; bit < count; bit *= 2) {
#pragma GCC unroll 8
        for (std::size_t i = 0; i < count; ++i) {
            if ((i & bit) == 0) cells[i] = cells[i] - cells[i | bit];
        }
    }
    const auto zero = hn::Zero(Counts());
    auto gain = zero;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) {
        const auto whole = hn::Load(Counts(), sets.prefix_cells + i * sets.lanes + lane);
        gain += hn::Max(cells[i], zero) + hn::Max(whole - cells[i], zero);
    }
    return gain;
}

HWY_INLINE hn::Vec<Counts> gain_from_cells(const Extensions& sets, std::size_t place,
                                           std::size_t /*lane*/) {
    auto gain = hn::Zero(Counts());
    for (const std::int32_t* cell : sets.counts) {
        gain += hn::Max(hn::Load(Counts(), cell + place), hn::Zero(Counts()));
    }
    return gain;
}

template <auto Gain>
void scan(const Extensions& given, std::int32_t* gains, std::vector<std::uint32_t>& hits) {
    const Extensions sets = given;  // a copy, which no store can alias
    for (std::uint32_t column = 0; column < sets.columns; ++column) {
        auto surplus = hn::Set(Counts(), -1);
        for (std::size_t lane = 0; lane < sets.lanes; lane += step) {
            const std::size_t place = column * sets.lanes + lane;
            const auto gain = Gain(sets, place, lane) & hn::Load(Counts(), sets.allowed + place);
            hn::Store(gain, Counts(), gains + place);
            surplus = hn::Max(surplus, gain - hn::Load(Counts(), sets.needed + lane));
        }
        if (!hn::AllTrue(Counts(), surplus < hn::Zero(Counts()))) hits.push_back(column);
    }
}

HWY_NOINLINE void scan_gains(const Extensions& sets, std::int32_t* gains,
                             std::vector<std::uint32_t>& hits) {
    hits.clear();
    if (sets.prefix_cells == nullptr) return scan<gain_from_cells>(sets, gains, hits);
    switch (sets.counts.size()) {
        case 2: return scan<gain_from_subsets<2>>(sets, gains, hits);
        case 4: return scan<gain_from_subsets<4>>(sets, gains, hits);
        case 8: return scan<gain_from_subsets<8>>(sets, gains, hits);
        default: return scan<gain_from_subsets<0>>(sets, gains, hits);
    }
}

}  // namespace bni::fitting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bni::fitting {

HWY_EXPORT(count_lanes);
HWY_EXPORT(scan_gains);

void count_in_lanes(const Tally& tally, BitColumn rows, const BitMatrix& columns, std::size_t count,
                    std::int32_t* counts, const std::int32_t* read_next) {
    HWY_DYNAMIC_DISPATCH(count_lanes)(tally, rows, columns, count, counts, read_next);
}

void find_gains(const Extensions& sets, std::int32_t* gains, std::vector<std::uint32_t>& hits) {
    HWY_DYNAMIC_DISPATCH(scan_gains)(sets, gains, hits);
}

}  // namespace bni::fitting
#endif
