// Finds the cut of a tree's node that removes the most variance, without sorting.
#pragma once

#include <array>
#include <bni/dispatch.hpp>
#include <bni/forest/features.hpp>
#include <bni/random.hpp>

namespace bni::forest {

/// A row of a tree's sample.
struct Member {
    Row row = 0;
    std::int32_t copies = 0;
    double response = 0;
};

/// Rows whose rank is below `rank` go left.
struct Cut {
    Feature feature = 0;
    Rank rank = 0;
    float merit = -1;  ///< compares the cuts of one node; negative if there is no cut

    [[nodiscard]] bool exists() const { return merit >= 0; }
};

/// A node of up to this many copies is small: comparing all its pairs of rows, for eight features
/// at once, is quicker than putting them in order.
inline constexpr int small_count_bits = 7;
inline constexpr std::int32_t small_node_copies = (1 << small_count_bits) - 1;
inline constexpr std::size_t lanes = 8;

/// Improves `best` by the cuts of up to `lanes` features. Splitter describes the tallies.
BNI_ALSO_FOR_AVX2 static void cut_small_node(std::span<const Rank* const> rows,
                                             const std::int64_t* tallies, std::int32_t copies,
                                             std::span<const Feature> tried, Cut& best) {
    using Integers = std::int32_t __attribute__((vector_size(4 * lanes)));
    using Reals = float __attribute__((vector_size(4 * lanes)));
    std::array<Feature, lanes> at{};
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        at[lane] = tried[std::min(lane, tried.size() - 1)];
    }
    Integers ranks[small_node_copies];
    Integers amounts[small_node_copies];
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Rank* row = rows[i];
        ranks[i] = Integers{row[at[0]], row[at[1]], row[at[2]], row[at[3]],
                            row[at[4]], row[at[5]], row[at[6]], row[at[7]]};
        amounts[i] = Integers{} + static_cast<std::int32_t>(tallies[i]);
    }
    Reals merits = Reals{} - 1;
    Integers cuts{};
    // Three rows share each pass over the others, which keeps the vector units ahead of the loads.
    constexpr std::size_t together = 3;
    for (std::size_t first = 0; first < rows.size(); first += together) {
        Integers own[together];
        Integers left[together] = {};
        for (std::size_t i = 0; i < together; ++i) {
            own[i] = ranks[std::min(first + i, rows.size() - 1)];
        }
        for (std::size_t other = 0; other < rows.size(); ++other) {
            for (std::size_t i = 0; i < together; ++i) {
                left[i] += (ranks[other] < own[i]) & amounts[other];
            }
        }
        for (std::size_t i = 0; i < together; ++i) {
            const Reals count = __builtin_convertvector(left[i] & small_node_copies, Reals);
            const Reals sum = __builtin_convertvector(left[i] >> small_count_bits, Reals);
            // An empty left side gives NaN, which is never better.
            const Reals merit = sum * sum / (count * (static_cast<float>(copies) - count));
            const Integers better = merit > merits;
            merits = better ? merit : merits;
            cuts = better ? own[i] : cuts;
        }
    }
    std::size_t winner = 0;
    float highest = merits[0];
    for (std::size_t lane = 1; lane < lanes; ++lane) {
        winner = merits[lane] > highest ? lane : winner;
        highest = std::max(highest, merits[lane]);
    }
    if (highest > best.merit) best = {at[winner], cuts[winner], highest};
}

/// Searches one node at a time. A row's tally holds its copies in the low bits and its deviation
/// from the node's mean, in fixed point, above them. One addition then serves both sums, and two
/// features that part the rows alike tie exactly, so that the one drawn first wins.
class Splitter {
public:
    explicit Splitter(const Features& features)
        : features_(features),
          tallies_(features.row_count()),
          by_rank_(features.row_count()),
          occupied_(words_for(features.row_count())) {}

    /// The members' responses must differ.
    void enter(std::span<const Member> members, std::int32_t copies, double mean) {
        members_ = members;
        copies_ = copies;
        count_bits_ = is_small() ? small_count_bits : large_count_bits;
        double spread = 0;
        for (const Member& member : members) {
            spread += member.copies * std::abs(member.response - mean);
        }
        const double unit = is_small() ? 0x1p23 : 0x1p30;
        std::int64_t total = 0;
        for (std::size_t i = 0; i < members.size(); ++i) {
            const Member& member = members[i];
            const auto deviation =
                static_cast<std::int64_t>(member.copies * (member.response - mean) / spread * unit);
            total += deviation;
            tallies_[i] = (deviation << count_bits_) + member.copies;
            if (is_small()) rows_[i] = features_.of_row(member.row);
        }
        // With a total of exactly 0 a cut and its mirror image tie too.
        tallies_[0] -= total << count_bits_;
    }

    /// The best of all cuts on these features.
    [[nodiscard]] Cut best_cut(std::span<const Feature> tried) {
        Cut best;
        if (is_small()) {
            for (std::size_t first = 0; first < tried.size(); first += lanes) {
                cut_small_node({rows_.data(), members_.size()}, tallies_.data(), copies_,
                               tried.subspan(first, std::min(lanes, tried.size() - first)), best);
            }
        } else {
            for (const Feature feature : tried) keep_better(best, sweep(feature));
        }
        return best;
    }

    /// The best of one uniformly placed cut per feature, as Extra-Trees make them.
    [[nodiscard]] Cut random_cut(std::span<const Feature> tried, Random& random) const {
        Cut best;
        for (const Feature feature : tried) {
            const Rank* ranks = features_.of_feature(feature);
            Rank low = ranks[members_[0].row];
            Rank high = low;
            for (const Member& member : members_) {
                low = std::min(low, ranks[member.row]);
                high = std::max(high, ranks[member.row]);
            }
            if (low == high) continue;
            const double* levels = features_.levels(feature).data();
            const double threshold = random.uniform(levels[low], levels[high]);
            const auto rank = static_cast<Rank>(
                std::upper_bound(levels + low + 1, levels + high, threshold) - levels);
            std::int64_t left = 0;
            for (std::size_t i = 0; i < members_.size(); ++i) {
                left += tallies_[i] * static_cast<int>(ranks[members_[i].row] < rank);
            }
            keep_better(best, {feature, rank, merit(left, count_bits_)});
        }
        return best;
    }

private:
    static constexpr int large_count_bits = 32;

    static void keep_better(Cut& best, const Cut& cut) {
        if (cut.merit > best.merit) best = cut;
    }

    [[nodiscard]] bool is_small() const { return copies_ <= small_node_copies; }

    /// In proportion to the variance that a cut with this left side removes.
    [[nodiscard]] float merit(std::int64_t left, int count_bits) const {
        const auto sum = static_cast<float>(left >> count_bits);
        const std::int64_t count = left & ((std::int64_t{1} << count_bits) - 1);
        return sum * sum / static_cast<float>(count * (copies_ - count));
    }

    /// Drops the tallies into a bucket per rank, and reads the occupied buckets in order.
    Cut sweep(Feature feature) {
        const Rank* ranks = features_.of_feature(feature);
        const std::span<const Member> members = members_;
        for (std::size_t i = 0; i < members.size(); ++i) {
            const auto rank = static_cast<std::size_t>(ranks[members[i].row]);
            by_rank_[rank] += tallies_[i];
            occupied_[rank / word_bits] |= Word{1} << (rank % word_bits);
        }
        // Positive floats order as their bits do, so one maximum without a branch keeps the merit
        // and its rank.
        Word best = 0;
        std::int64_t left = 0;
        const std::size_t words = words_for(features_.levels(feature).size());
        for (std::size_t word = 0; word < words; ++word) {
            for_each_one(std::exchange(occupied_[word], 0), [&](std::size_t bit) {
                const std::size_t rank = word * word_bits + bit;
                if (left != 0) {
                    const Word high = std::bit_cast<std::uint32_t>(merit(left, large_count_bits));
                    best = std::max(best, high << 32U | rank);
                }
                left += std::exchange(by_rank_[rank], 0);
            });
        }
        if (best == 0) return {};
        return {feature, static_cast<Rank>(best),
                std::bit_cast<float>(static_cast<std::uint32_t>(best >> 32U))};
    }

    const Features& features_;
    std::span<const Member> members_;
    std::int32_t copies_ = 0;
    int count_bits_ = 0;
    std::array<const Rank*, small_node_copies> rows_{};  ///< of a small node's members
    std::vector<std::int64_t> tallies_;
    std::vector<std::int64_t> by_rank_;  ///< all 0 between sweeps, as is `occupied_`
    std::vector<Word> occupied_;
};

}  // namespace bni::forest
