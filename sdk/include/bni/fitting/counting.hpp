// The two loops of an exhaustive search for regulators. Both keep targets in the vector lanes.
// A plugin that calls them links Highway and includes counting_kernels.hpp in one source file.
#pragma once

#include <bni/bits.hpp>

namespace bni::fitting {

/// A block has one of these numbers of lanes.
inline constexpr std::size_t narrow_block = 16;
inline constexpr std::size_t wide_block = 64;
inline constexpr std::size_t lane_bits = 32;
inline constexpr std::size_t max_set_size = 10;

/// A bit column per lane. Each row that is set adds `factor` to the lane's count.
struct LaneColumns {
    AlignedVector<std::uint32_t> words;  ///< 32 rows of each lane, then the next 32 rows
    std::int32_t factor = 1;
};

/// The same for a column that all lanes share.
struct SharedColumn {
    std::vector<Word> words;
    std::int32_t factor = 1;
};

struct Tally {
    std::size_t lanes = narrow_block;
    std::vector<LaneColumns> own;
    std::vector<SharedColumn> shared;
};

/// For each of the first `count` columns, writes the lanes' counts over the rows that are set both
/// in that column and in `rows`. Meanwhile it fetches `read_next`, which is as long as `counts`,
/// into the cache.
void count_in_lanes(const Tally& tally, BitColumn rows, const BitMatrix& columns, std::size_t count,
                    std::int32_t* counts, const std::int32_t* read_next = nullptr);

/// The sets that one last column makes with a fixed prefix. All arrays hold a run of lanes per
/// column or per cell, and start on a cache line.
struct Extensions {
    std::size_t lanes = narrow_block;
    std::size_t columns = 0;
    /// Counts per column: one array for each cell of the extended set or, if `prefix_cells` is
    /// given, one for the AND of the column with each subset of the prefix.
    std::span<const std::int32_t* const> counts;
    const std::int32_t* prefix_cells = nullptr;
    const std::int32_t* allowed = nullptr;  ///< all bits set where a lane may use a column
    const std::int32_t* needed = nullptr;   ///< one run of lanes
};

/// Writes each set's gain, which is the sum of its cells' positive counts, and lists the columns
/// with which some lane reaches the gain that it needs.
void find_gains(const Extensions& sets, std::int32_t* gains, std::vector<std::uint32_t>& hits);

}  // namespace bni::fitting
