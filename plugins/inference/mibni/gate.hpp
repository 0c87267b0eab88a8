// MIBNI's rules: one AND or one OR over all regulators, each plain or negated.
#pragma once

#include <bni/fitting/examples.hpp>

namespace bni::mibni {

using fitting::Examples;
using fitting::Genes;
using fitting::Weight;

/// Gives `output` at one pattern, and the opposite at all others: an AND for 1, an OR for 0. A row
/// with an unknown regulator does not match the pattern, and counts like any other.
struct Gate {
    bool output = true;
    Word pattern = 0;  ///< the first regulator is the lowest bit
    Weight error = 0;
};

/// The gate with the least error. In a tie an AND wins, then the pattern that reads lowest.
[[nodiscard]] Gate best_gate(const Examples& examples, GeneIndex target, const Genes& regulators);

[[nodiscard]] Rule gate_rule(GeneIndex target, const Genes& regulators, const Gate& gate);

/// Tells quickly whether one more regulator brings a fixed set's error below a bound. A further
/// regulator only splits patterns, so all but the few that hold enough rows are ruled out at once.
class GateBase {
public:
    GateBase(const Examples& examples, GeneIndex target, const Genes& regulators, Weight bound);

    /// The least error with that regulator, or `bound` if that is less. It must not have risen.
    [[nodiscard]] Weight error_with(GeneIndex regulator, Weight bound) const;

private:
    struct Cell {
        Weight unmatched;  ///< the error if no row matches
        Weight least;      ///< the error if just the right rows match
    };

    const Examples* examples_;
    std::vector<Cell> cells_;
    std::vector<Word> rows_;  ///< per cell, the rows that a match gets right, then those it spoils
};

}  // namespace bni::mibni
