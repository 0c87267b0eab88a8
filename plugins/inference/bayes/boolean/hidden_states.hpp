// The true states behind a 0/1 time series in which some values were read wrongly or not at all.
#pragma once

#include <bni/random.hpp>

#include "../evidence.hpp"
#include "observations.hpp"

namespace bni::bayes {

/// A collapsed Gibbs sampler of the states under one network. Each gene has an unknown table of
/// output rates, and all values share an unknown rate of misreading.
class HiddenStates {
public:
    /// `inputs` of a gene may hold the gene itself.
    HiddenStates(const Data& data, const Graph& inputs, const BitMatrix& start);

    void sweep(Random& random);

    [[nodiscard]] bool value(Gene gene, SampleIndex sample) const {
        return cell(gene, sample).value;
    }

private:
    struct Cell {
        std::uint8_t pattern = 0;  ///< of the gene's inputs, one step earlier
        bool value = false;
        bool follows_rule = false;
    };
    struct Child {
        Gene gene = 0;
        std::uint8_t input_bit = 0;
    };
    using Rates = std::vector<std::array<float, 2>>;  ///< per pattern, prior plus counted 0s and 1s

    [[nodiscard]] const Cell& cell(Gene gene, SampleIndex sample) const {
        return cells_[std::size_t{sample} * children_.size() + gene];
    }
    [[nodiscard]] Cell& cell(Gene gene, SampleIndex sample) {
        return cells_[std::size_t{sample} * children_.size() + gene];
    }
    void count(Gene gene, const Cell& cell, float weight);
    [[nodiscard]] double odds_of_flip(Gene gene, SampleIndex sample) const;
    void flip(Gene gene, SampleIndex sample);

    const Data& data_;
    std::vector<std::vector<Child>> children_;
    std::vector<Rates> rates_;
    std::vector<Cell> cells_;
    std::vector<SampleIndex> samples_;  ///< those in time series
    double misreading_ = 0.03;
};

}  // namespace bni::bayes
