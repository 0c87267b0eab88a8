// A target's observations, sorted by the pattern of its inputs.
#pragma once

#include "../evidence.hpp"
#include "observations.hpp"
#include "rule_likelihood.hpp"

namespace bni::bayes {

class PatternCells {
public:
    /// With `remembers`, the target's memory is one more input.
    PatternCells(const Observations& observations, Gene target, Genes parents, bool remembers);

    [[nodiscard]] std::span<const OutputCounts> counts() const { return counts_; }

    /// The counts with `input` as the highest input. Its lower half has that input at 0.
    void count_with(BitColumn input, std::vector<OutputCounts>& counts) const;

private:
    /// The observations of one pattern within one word. Empty ones are left out.
    struct Piece {
        Word zeros = 0;
        Word ones = 0;
        std::uint32_t word = 0;
        std::uint32_t pattern = 0;
    };

    void split(BitColumn input);

    std::vector<Piece> pieces_;
    std::vector<OutputCounts> counts_ = std::vector<OutputCounts>(1);
};

}  // namespace bni::bayes
