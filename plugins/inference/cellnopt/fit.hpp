// CellNOptR's simulation and score of one choice of gates, 64 conditions at a time.
#pragma once

#include <array>

#include "scaffold.hpp"

namespace bni::cellnopt {

/// A 0 or 1 for each gate that is not required, by gene and in the scaffold's order.
using Selection = std::vector<std::uint8_t>;

struct SelectedGate {
    GeneIndex target = 0;
    std::span<const Literal> inputs;
};

/// Borrows the scaffold. Any thread may score with it.
class Fit {
public:
    /// `levels` are gene by gene, from 0 to 1 or NaN.
    Fit(const Scaffold& scaffold, const Design& design, std::span<const double> levels,
        double size_penalty);

    [[nodiscard]] std::size_t length() const { return targets_.size(); }
    /// The node of each gate in a selection.
    [[nodiscard]] std::span<const GeneIndex> targets() const { return targets_; }
    /// By target, with the required ones.
    [[nodiscard]] std::vector<SelectedGate> gates(const Selection& selection) const;
    /// Lower is better.
    [[nodiscard]] double operator()(const Selection& selection) const;

private:
    /// What one node's readings cost in 64 simulated conditions.
    struct Readings {
        GeneIndex gene = 0;
        std::array<float, word_bits> if_off{};
        std::array<float, word_bits> if_on{};
        double all_off = 0;
        double all_on = 0;

        /// A lane whose last two states differ has no level, and costs nothing here.
        [[nodiscard]] double cost(Word now, Word before, Word lanes) const;
    };

    /// The last block has no treatment, and its first lane stands for every reading at time 0.
    struct Block {
        Word lanes = 0;
        std::vector<Word> start;  ///< a word per gene: stimulated and not inhibited
        std::vector<Word> inhibited;
        std::vector<Readings> readings;
        bool is_treated = true;
    };

    struct Outcome {
        std::vector<Word> state;
        std::vector<Word> previous;  ///< differs from `state` where a node is unresolved
    };

    void add_readings(const Design& design, std::span<const double> levels, GeneIndex gene);
    void advance(std::span<const SelectedGate> gates, const Block& block, std::size_t step,
                 Outcome& outcome) const;
    /// `inner` are the gates of the nodes that some gate reads.
    [[nodiscard]] Outcome simulate(std::span<const SelectedGate> gates,
                                   std::span<const SelectedGate> inner, const Block& block) const;

    const Scaffold& scaffold_;
    std::vector<Block> blocks_;
    std::vector<Word> is_stimulus_;  ///< per gene, in all lanes
    std::vector<GeneIndex> targets_;
    std::size_t step_limit_ = 0;
    double cost_per_input_ = 0;
    double observations_ = 0;
};

}  // namespace bni::cellnopt
