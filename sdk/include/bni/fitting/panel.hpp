// A block of targets and their candidates, laid out for the counting kernel.
#pragma once

#include <bni/fitting/counting.hpp>
#include <bni/fitting/examples.hpp>

namespace bni::fitting {

/// Targets that are searched together.
struct Block {
    Genes targets;
    Genes columns;                 ///< the optional regulators of any target, in rising order
    Genes required;                ///< only a block of one target has any
    std::size_t column_count = 0;  ///< also while a plan leaves `columns` empty
    bool has_gaps = false;
    double store_bytes = 0;  ///< the most that the counts of all sets of one size may take

    [[nodiscard]] std::size_t lanes() const {
        return targets.size() > narrow_block ? wide_block : narrow_block;
    }
};

/// A lane counts the weight of its target's rarer value minus that of the more frequent one. A
/// cell with a positive count saves that many errors over the best constant rule, and a row that
/// lies in no cell, because a regulator is unknown, saves nothing.
class Panel {
public:
    Panel(const Examples& examples, const Block& block)
        : rare(block.columns.size(), examples.rows()), common(rare) {
        for (std::size_t c = 0; c < block.columns.size(); ++c) {
            const GeneIndex gene = block.columns[c];
            // Errors do not depend on which value is called 1, and sparse ANDs count faster.
            const bool value =
                count_ones(examples.before.on[gene]) < count_ones(examples.before.off[gene]);
            std::ranges::copy(examples.before(gene, value), rare[c].begin());
            std::ranges::copy(examples.before(gene, !value), common[c].begin());
        }
        tally.lanes = block.lanes();
        BitMatrix gains(block.targets.size(), examples.rows());
        BitMatrix losses = gains;
        bool all_usable = true;
        for (std::size_t lane = 0; lane < block.targets.size(); ++lane) {
            const GeneIndex target = block.targets[lane];
            const bool majority = examples.majority(target);
            std::ranges::copy(examples.after(target, !majority), gains[lane].begin());
            std::ranges::copy(examples.after(target, majority), losses[lane].begin());
            all_usable &= count_ones(gains[lane]) + count_ones(losses[lane]) == examples.rows();
        }
        for (const Weights::Digit& digit : examples.weights.digits()) {
            const auto factor = static_cast<std::int32_t>(digit.value);
            // Where every row is a gain or a loss, one count gives both.
            add(gains, digit.rows, all_usable ? 2 * factor : factor);
            if (all_usable) {
                tally.shared.push_back({digit.rows, -factor});
            } else {
                add(losses, digit.rows, -factor);
            }
        }
    }

    /// The given rows alone, packed densely, of the first `count` columns of `rare`.
    Panel(const Panel& whole, BitColumn rows, std::size_t count) : rare(count, count_ones(rows)) {
        std::vector<std::uint32_t> kept;
        for (std::size_t w = 0; w < rows.size(); ++w) {
            for_each_one(rows[w], [&](std::size_t bit) { kept.push_back(w * word_bits + bit); });
        }
        const auto pack = [&](BitColumn from, std::span<Word> to) {
            for (std::size_t w = 0; w < to.size(); ++w) {
                Word word = 0;
                for (std::size_t i = std::min(kept.size(), (w + 1) * word_bits);
                     i-- > w * word_bits;) {
                    word = 2 * word + static_cast<Word>(bit_at(from, kept[i]));
                }
                to[w] = word;
            }
        };
        for (std::size_t c = 0; c < count; ++c) pack(whole.rare[c], rare[c]);
        const std::size_t lanes = tally.lanes = whole.tally.lanes;
        const std::size_t words = words_for(kept.size());
        for (const SharedColumn& shared : whole.tally.shared) {
            tally.shared.push_back({std::vector<Word>(words), shared.factor});
            pack(shared.words, tally.shared.back().words);
        }
        for (const LaneColumns& own : whole.tally.own) {
            AlignedVector<std::uint32_t> packed(2 * words * lanes);
            for (std::size_t i = 0; i < kept.size(); ++i) {
                const std::uint32_t* from = &own.words[kept[i] / lane_bits * lanes];
                std::uint32_t* to = &packed[i / lane_bits * lanes];
                const std::size_t bit = kept[i] % lane_bits;
                for (std::size_t lane = 0; lane < lanes; ++lane) {
                    to[lane] |= ((from[lane] >> bit) & 1U) << (i % lane_bits);
                }
            }
            tally.own.push_back({std::move(packed), own.factor});
        }
    }

    BitMatrix rare;    ///< per column, the rows with its rarer value
    BitMatrix common;  ///< and those with the other
    Tally tally;

private:
    void add(const BitMatrix& columns, BitColumn rows, std::int32_t factor) {
        AlignedVector<std::uint32_t> words(2 * rows.size() * tally.lanes);
        for (std::size_t lane = 0; lane < columns.columns; ++lane) {
            for (std::size_t w = 0; w < rows.size(); ++w) {
                const Word word = columns[lane][w] & rows[w];
                words[2 * w * tally.lanes + lane] = static_cast<std::uint32_t>(word);
                words[(2 * w + 1) * tally.lanes + lane] =
                    static_cast<std::uint32_t>(word >> lane_bits);
            }
        }
        tally.own.push_back({std::move(words), factor});
    }
};

}  // namespace bni::fitting
