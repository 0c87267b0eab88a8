// How well the states that a model can reach match the samples.
#pragma once

#include <array>
#include <atomic>
#include <mutex>

#include "logic.hpp"

namespace bni::btr {

struct ScoreSettings {
    bool basal = false;
    GeneSet held = 0;  ///< genes that never leave their initial value
    std::size_t max_inputs = 6;
    double balance = 1;     ///< weight of the penalty for equal shares of zeros and ones
    double coverage = 0;    ///< weight of the distance from each sample to its nearest state
    double input_cost = 0;  ///< per input and gene
};

struct Score {
    double value = infinity;
    std::size_t work = 0;
};

/// Any thread may score with it.
class Scorer {
public:
    /// `levels` are gene by gene, from 0 to 1 or NaN.
    Scorer(std::span<const double> levels, std::size_t genes, ScoreSettings settings);

    [[nodiscard]] Score operator()(const Logic& logic, GeneSet initial) const;

private:
    /// The samples in order of distance from one state, sorted when the state is first reached.
    struct Nearest {
        std::once_flag sorted;
        std::atomic<bool> ready = false;  ///< much cheaper to ask than the flag
        std::vector<std::uint32_t> samples;
    };

    [[nodiscard]] std::vector<GeneSet> reachable(const Logic& logic, GeneSet initial) const;
    [[nodiscard]] std::array<const float*, 2> distances_of(GeneSet state) const;
    [[nodiscard]] float distance(GeneSet state, std::size_t sample) const;
    void rank_samples(GeneSet state) const;
    [[nodiscard]] double assigned_distance(std::vector<GeneSet> states, std::size_t& work) const;
    [[nodiscard]] double uncovered_distance(std::span<const GeneSet> states) const;

    std::size_t genes_;
    std::size_t samples_;
    ScoreSettings settings_;
    /// A distance is the sum of those of the state's low and high genes, which keeps tables small.
    std::size_t low_genes_;
    std::array<std::vector<float>, 2> halves_;
    mutable std::vector<Nearest> nearest_;
};

}  // namespace bni::btr
