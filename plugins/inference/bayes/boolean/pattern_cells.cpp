#include "pattern_cells.hpp"

namespace bni::bayes {
namespace {

void add_ones(OutputCounts& counts, Word zeros, Word ones) {
    counts.zeros += static_cast<std::uint32_t>(count_ones(zeros));
    counts.ones += static_cast<std::uint32_t>(count_ones(ones));
}

}  // namespace

PatternCells::PatternCells(const Observations& observations, Gene target, Genes parents,
                           bool remembers) {
    const BitColumn usable = observations.usable[target];
    const BitColumn outputs = observations.outputs[target];
    for (std::uint32_t w = 0; w < usable.size(); ++w) {
        pieces_.push_back({usable[w] & ~outputs[w], usable[w] & outputs[w], w, 0});
    }
    if (remembers) split(observations.memory[target]);
    for (const Gene parent : parents) split(observations.inputs[parent]);
    for (const Piece& piece : pieces_) add_ones(counts_[piece.pattern], piece.zeros, piece.ones);
}

void PatternCells::split(BitColumn input) {
    const auto input_bit = static_cast<std::uint32_t>(counts_.size());
    std::vector<Piece> halves;
    halves.reserve(2 * pieces_.size());
    for (const Piece& piece : pieces_) {
        for (const bool value : {false, true}) {
            const Word side = input[piece.word] ^ broadcast(!value);
            if (((piece.zeros | piece.ones) & side) == 0) continue;
            halves.push_back({piece.zeros & side, piece.ones & side, piece.word,
                              piece.pattern + (value ? input_bit : 0)});
        }
    }
    pieces_ = std::move(halves);
    counts_.resize(2 * counts_.size());
}

void PatternCells::count_with(BitColumn input, std::vector<OutputCounts>& counts) const {
    const std::size_t half = counts_.size();
    counts.assign(2 * half, {});
    for (const Piece& piece : pieces_) {
        const Word on = input[piece.word];
        add_ones(counts[half + piece.pattern], piece.zeros & on, piece.ones & on);
    }
    for (std::size_t pattern = 0; pattern < half; ++pattern) {
        counts[pattern] = {counts_[pattern].zeros - counts[half + pattern].zeros,
                           counts_[pattern].ones - counts[half + pattern].ones};
    }
}

}  // namespace bni::bayes
