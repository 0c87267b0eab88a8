// Scores every regulator set up to a size, for a block of targets at once.
//
// A set is a prefix of falling column numbers and one last, lower column; the kernel takes all last
// columns in one call. On complete data only the AND of the whole set is counted. The counts of its
// subsets were stored when the smaller sizes were searched, and give the cells of its table.
#pragma once

#include <bni/fitting/leaders.hpp>
#include <bni/fitting/panel.hpp>
#include <mutex>
#include <optional>

namespace bni::fitting {

/// As a real number, which cannot overflow.
[[nodiscard]] inline double choose(std::size_t count, std::size_t size) {
    double ways = 1;
    for (std::size_t i = 0; i < size; ++i) {
        ways = ways * (static_cast<double>(count) - static_cast<double>(i)) /
               static_cast<double>(i + 1);
    }
    return ways;
}

[[nodiscard]] inline bool uses_subsets(const Block& block) {
    return !block.has_gaps && block.required.empty();
}

/// Whether the counts of all sets of this size are kept. If not, they are counted again.
[[nodiscard]] inline bool is_stored(const Block& block, std::size_t size) {
    return uses_subsets(block) &&
           choose(block.column_count, size) *
                   static_cast<double>(block.lanes() * sizeof(std::int32_t)) <=
               block.store_bytes;
}

class BlockSearch {
public:
    /// `advance(sets)` hears of finished work. `leaders` is indexed by gene.
    BlockSearch(const Call& call, const Examples& examples, const Block& block,
                std::span<Leaders> leaders, std::function<void(double)> advance)
        : call_(call),
          examples_(examples),
          block_(block),
          leaders_(leaders),
          advance_(std::move(advance)),
          panel_(examples, block),
          lanes_(block.lanes()),
          allowed_(block.columns.size() * lanes_),
          stored_(max_set_size + 1) {
        for (std::size_t lane = 0; lane < block.targets.size(); ++lane) {
            std::size_t column = 0;
            for (const GeneIndex gene : examples.optional(block.targets[lane])) {
                while (block.columns[column] != gene) ++column;
                allowed_[column * lanes_ + lane] = -1;
            }
        }
    }

    /// Adds 1 to `most` columns to the required regulators, until no target has an error left.
    void run(std::size_t most) {
        const std::size_t columns = block_.columns.size();
        stored_[0].resize(lanes_);
        for (std::size_t lane = 0; lane < block_.targets.size(); ++lane) {
            const GeneIndex target = block_.targets[lane];
            stored_[0][lane] = static_cast<std::int32_t>(2 * examples_.constant_error(target) -
                                                         examples_.total(target));
        }
        const auto has_errors = [&](GeneIndex target) {
            return leaders_[target].gain() < examples_.constant_error(target);
        };
        for (std::size_t size = 1; size <= most; ++size) {
            if (std::ranges::none_of(block_.targets, has_errors)) return;
            if (size < most && is_stored(block_, size)) {
                stored_[size].resize(static_cast<std::size_t>(choose(columns, size)) * lanes_);
            }
            if (size == 1) {
                Walk(*this, size).from(columns);
                continue;
            }
            // Higher first columns lead to more sets. Few tasks, of like size, share the scratch.
            const std::size_t tasks =
                choose(columns, size) < 2000 ? 1 : std::min<std::size_t>(columns / 2, 64);
            call_.parallel_for(tasks, [&](std::size_t task) {
                Walk walk(*this, size);
                for (std::size_t first = size - 1; first < columns; ++first) {
                    const std::size_t turn = (columns - 1 - first) % (2 * tasks);
                    if (std::min(turn, 2 * tasks - 1 - turn) == task) walk.from(first);
                }
            });
        }
    }

private:
    using Counts = AlignedVector<std::int32_t>;

    /// One thread's way through the sets of one size.
    class Walk {
    public:
        Walk(BlockSearch& search, std::size_t size)
            : search_(search),
              block_(search.block_),
              lanes_(search.lanes_),
              size_(size),
              counts_(std::size_t{1}
                      << (uses_subsets(block_) ? size - 1 : size + block_.required.size())),
              scratch_(counts_.size()),
              cells_(counts_.size() * lanes_),
              gains_(search.allowed_.size()),
              needed_(lanes_, never),
              open_(lanes_) {}

        /// All sets whose highest column is `first`; for size 1, all columns below it.
        void from(std::size_t first) {
            {
                const std::scoped_lock lock(search_.mutex_);
                for (std::size_t lane = 0; lane < block_.targets.size(); ++lane) refresh(lane);
            }
            if (size_ == 1) {
                finish(search_.panel_, first);
            } else {
                descend(search_.panel_, first);
            }
            report();
        }

    private:
        static constexpr std::int32_t never = std::numeric_limits<std::int32_t>::max();

        Leaders& leaders(std::size_t lane) { return search_.leaders_[block_.targets[lane]]; }
        void refresh(std::size_t lane) {
            needed_[lane] =
                static_cast<std::int32_t>(leaders(lane).needed(size_ + block_.required.size()));
        }
        void report() { search_.advance_(static_cast<double>(std::exchange(unreported_, 0))); }

        /// `panel` holds at least the rows in which all of the prefix has its rarer value.
        void descend(const Panel& panel, std::size_t column) {
            prefix_.push_back(column);
            const std::size_t left = size_ - prefix_.size();
            // Packing costs about as much per column as a few sets do.
            constexpr double sets_per_column = 4;
            // A packed panel lacks the higher columns, so it must be packed by all of them.
            const bool may_pack = prefix_.size() == 1 || panel.rare.columns == prefix_.end()[-2];
            std::optional<Panel> packed;
            if (may_pack && uses_subsets(block_) &&
                choose(column, left) > sets_per_column * static_cast<double>(column + 16)) {
                packed.emplace(panel, panel.rare[column], column);
            }
            const Panel& inner = packed ? *packed : panel;
            if (left == 1) finish(inner, column);
            for (std::size_t next = left - 1; left > 1 && next < column; ++next)
                descend(inner, next);
            prefix_.pop_back();
        }

        void finish(const Panel& panel, std::size_t columns) {
            Extensions sets{lanes_,      columns, counts_, nullptr, search_.allowed_.data(),
                            open_.data()};
            if (uses_subsets(block_)) {
                count_subsets(panel, columns);
                sets.prefix_cells = cells_.data();
            } else {
                count_cells(columns);
            }
            open_ = needed_;
            for (const std::size_t column : prefix_) {
                const std::int32_t* allowed = &search_.allowed_[column * lanes_];
                for (std::size_t lane = 0; lane < lanes_; ++lane)
                    open_[lane] |= ~allowed[lane] & never;
            }
            find_gains(sets, gains_.data(), hits_);
            for (const std::uint32_t column : hits_) offer(column);
            unreported_ += columns;
            if (unreported_ * counts_.size() * search_.examples_.words() > (1U << 22U)) report();
        }

        /// Sets lie in colexicographic order, so those that differ in the last column are adjacent.
        /// Gives the place of the chosen part of the prefix, followed by `lower` more columns.
        [[nodiscard]] std::size_t place_of(Word chosen, std::size_t lower) const {
            std::size_t size = count_ones(chosen) + lower;
            std::size_t place = 0;
            for_each_one(chosen, [&](std::size_t i) {
                std::size_t ways = 1;
                for (std::size_t k = 0; k < size; ++k) ways = ways * (prefix_[i] - k) / (k + 1);
                place += ways;
                --size;
            });
            return place * lanes_;
        }

        /// Leaves in `rows_` the AND of the chosen columns that the panel has not been packed by.
        void select(const Panel& panel, Word chosen) {
            rows_.assign(words_for(panel.rare.length), all_ones);
            for_each_one(chosen, [&](std::size_t i) {
                if (prefix_[i] < panel.rare.columns) keep(panel.rare[prefix_[i]]);
            });
        }
        void keep(BitColumn column) {
            for (std::size_t w = 0; w < rows_.size(); ++w) rows_[w] &= column[w];
        }
        std::int32_t* scratch(std::size_t index) {
            scratch_[index].resize(gains_.size());
            return scratch_[index].data();
        }

        void count_subsets(const Panel& packed, std::size_t columns) {
            const std::size_t whole = counts_.size() - 1;
            for (Word chosen = 0; chosen <= whole; ++chosen) {
                const std::size_t size = count_ones(chosen);
                const Panel& panel = chosen == whole ? packed : search_.panel_;
                Counts& longer = search_.stored_[size + 1];
                std::int32_t* counts =
                    longer.empty() ? scratch(chosen) : &longer[place_of(chosen, 1)];
                counts_[chosen] = counts;
                if (chosen == whole || longer.empty()) {
                    select(panel, chosen);
                    // The subset without the highest column is the one that no recent set has used.
                    const bool fetches = chosen == whole && whole > 0;
                    count_in_lanes(panel.tally, rows_, panel.rare, columns, counts,
                                   fetches ? counts_[whole - 1] : nullptr);
                }
                std::int32_t* cell = &cells_[chosen * lanes_];
                if (const Counts& own = search_.stored_[size]; !own.empty()) {
                    std::copy_n(&own[place_of(chosen, 0)], lanes_, cell);
                } else {
                    select(panel, chosen);
                    BitMatrix itself(1, panel.rare.length);
                    std::ranges::copy(rows_, itself[0].begin());
                    count_in_lanes(panel.tally, rows_, itself, 1, cell);
                }
            }
            for (std::size_t bit = lanes_; bit < cells_.size(); bit *= 2) {
                for (std::size_t first = 0; first < cells_.size(); first += 2 * bit) {
                    for (std::size_t i = first; i < first + bit; ++i) cells_[i] -= cells_[i + bit];
                }
            }
        }

        /// With gaps a subset sees more rows than the set does, so each cell is counted.
        void count_cells(std::size_t columns) {
            const Panel& panel = search_.panel_;
            for (std::size_t cell = 0; cell < counts_.size(); ++cell) {
                std::size_t bits = cell;
                const auto next_bit = [&] { return std::exchange(bits, bits / 2) % 2 != 0; };
                const auto next_side = [&]() -> const BitMatrix& {
                    return next_bit() ? panel.rare : panel.common;
                };
                select(panel, 0);
                for (const GeneIndex gene : block_.required)
                    keep(search_.examples_.before(gene, next_bit()));
                for (const std::size_t column : prefix_) keep(next_side()[column]);
                counts_[cell] = scratch(cell);
                count_in_lanes(panel.tally, rows_, next_side(), columns, scratch(cell));
            }
        }

        void offer(std::size_t last) {
            for (std::size_t lane = 0; lane < block_.targets.size(); ++lane) {
                const std::int32_t gain = gains_[last * lanes_ + lane];
                if (gain < open_[lane]) continue;
                Genes set = block_.required;
                set.reserve(set.size() + size_);
                for (const std::size_t column : prefix_) set.push_back(block_.columns[column]);
                set.push_back(block_.columns[last]);
                const std::scoped_lock lock(search_.mutex_);
                leaders(lane).offer(std::move(set), gain);
                refresh(lane);
                open_[lane] = needed_[lane];
            }
        }

        BlockSearch& search_;
        const Block& block_;
        std::size_t lanes_;
        std::size_t size_;
        std::vector<std::size_t> prefix_;
        std::vector<Word> rows_;
        std::vector<const std::int32_t*> counts_;
        std::vector<Counts> scratch_;
        Counts cells_;
        Counts gains_;
        Counts needed_;
        Counts open_;  ///< `needed_`, but never where a lane may not use the prefix
        std::vector<std::uint32_t> hits_;
        std::size_t unreported_ = 0;
    };

    const Call& call_;
    const Examples& examples_;
    const Block& block_;
    std::span<Leaders> leaders_;
    std::function<void(double)> advance_;
    Panel panel_;
    std::size_t lanes_;
    Counts allowed_;
    std::vector<Counts> stored_;  ///< by size; empty where the counts are not kept
    std::mutex mutex_;            ///< guards the leaders
};

}  // namespace bni::fitting
