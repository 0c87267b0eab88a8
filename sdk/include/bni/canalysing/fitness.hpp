// How far a network's attractors lie from observed steady states (Trinh and Kwon 2021).
#pragma once

#include <bni/canalysing/network.hpp>
#include <bni/dynamics.hpp>
#include <numeric>

namespace bni::canalysing {

/// Wrong values, in fixed point so that ties are exact. A value that is wrong in part of a cycle
/// counts in part; every period up to 16 divides the unit.
using Errors = std::int64_t;
inline constexpr Errors one_error = 720720;

/// The lanes whose attractors have this many states.
struct Period {
    Word lanes = 0;
    std::size_t length = 0;
};

/// Simulates only what some watched genes depend on. A gene that regulates none of these is left
/// out of the transient, and evaluated on the cycle alone.
class Subnetwork {
public:
    /// Borrows `watched`.
    Subnetwork(const Call& call, const Network& network, std::span<const GeneIndex> watched)
        : call_(call), watched_(watched), values_(watched.size()) {
        std::vector<GeneIndex> position(network.gene_count(), BNI_NONE);
        Layers layers;
        const auto translate = [&](GeneIndex gene, Lists<Layer>& rules) {
            layers.assign(network.rule(gene).begin(), network.rule(gene).end());
            if (layers.empty()) layers.push_back({gene});
            for (Layer& layer : layers) {
                if (position[layer.regulator] == BNI_NONE) {
                    position[layer.regulator] = static_cast<GeneIndex>(core_.size());
                    core_.push_back(layer.regulator);
                }
                layer.regulator = position[layer.regulator];
            }
            rules.append(layers);
        };
        for (const GeneIndex gene : watched) translate(gene, watched_rules_);
        while (core_rules_.size() < core_.size()) translate(core_[core_rules_.size()], core_rules_);
        work_ = network.gene_count() + network.edge_count();
    }

    /// The layers evaluated so far, with an allowance for the set-up.
    [[nodiscard]] std::size_t work() const { return work_; }
    /// Whether some lane has found no cycle within the step limit.
    [[nodiscard]] bool truncated() const { return truncated_; }

    /// Calls visit(values, periods) for each state of the experiments' attractors: a word per
    /// watched gene, and the lanes whose cycle is still going on.
    template <class Visit>
    void visit_cycles(const Experiments& experiments, Visit&& visit) {
        state_.resize(core_.size());
        next_.resize(core_.size());
        for (std::size_t i = 0; i < core_.size(); ++i) state_[i] = experiments.start[core_[i]];
        const auto update = [&](std::span<const Word> state, std::span<Word> next) {
            evaluate(core_rules_, core_, experiments, state, next);
        };
        // A state's weight is one over the period, so a first round only measures the cycles.
        periods_.clear();
        const auto measure = [&](std::span<const Word> state, Word lanes) {
            if (periods_.empty()) {
                std::ranges::copy(state, state_.begin());
                periods_.push_back({lanes, 0});
            } else if (lanes != periods_.back().lanes) {
                periods_.back().lanes &= ~lanes;
                periods_.push_back({lanes, periods_.back().length});
            }
            ++periods_.back().length;
        };
        truncated_ |= visit_attractors(state_, experiments.lanes, update, measure) != 0;
        std::span<const Period> running = periods_;
        for (std::size_t shown = 1;; ++shown) {
            evaluate(watched_rules_, watched_, experiments, state_, values_);
            visit(std::span<const Word>(values_), running);
            if (running.front().length == shown) running = running.subspan(1);
            if (running.empty()) return;
            update(state_, next_);
            state_.swap(next_);
        }
    }

private:
    void evaluate(const Lists<Layer>& rules, std::span<const GeneIndex> genes,
                  const Experiments& experiments, std::span<const Word> state,
                  std::span<Word> outputs) {
        for (std::size_t i = 0; i < genes.size(); ++i) {
            const Word output = output_of(rules[i], [&](GeneIndex input) { return state[input]; });
            outputs[i] = (output & ~experiments.clamped[genes[i]]) | experiments.held[genes[i]];
        }
        constexpr std::size_t work_between_checks = std::size_t{1} << 26U;
        const std::size_t before = std::exchange(work_, work_ + rules.item_count());
        if (before / work_between_checks != work_ / work_between_checks) call_.throw_if_stopped();
    }

    const Call& call_;
    std::span<const GeneIndex> watched_;
    std::vector<GeneIndex> core_;
    Lists<Layer> watched_rules_;  ///< both name inputs by their position in `core_`
    Lists<Layer> core_rules_;
    std::vector<Word> state_;
    std::vector<Word> next_;
    std::vector<Word> values_;
    std::vector<Period> periods_;  ///< shortest first
    std::size_t work_ = 0;
    bool truncated_ = false;
};

/// Up to 64 steady states, each in a lane.
struct Batch {
    std::vector<std::uint32_t> series;
    Experiments experiments;
    std::vector<Word> observed;  ///< a word per gene
    std::vector<Word> known;

    Batch(const Data& data, std::span<const std::uint32_t> members)
        : series(members.begin(), members.end()),
          experiments(data, members),
          observed(data.genes.size()),
          known(data.genes.size()) {
        for (std::size_t gene = 0; gene < observed.size(); ++gene) {
            for (std::size_t lane = 0; lane < series.size(); ++lane) {
                const SampleIndex sample = data.series[series[lane]].first_sample;
                set_bit({&observed[gene], 1}, lane, bit_at(data.bits[gene], sample));
                set_bit({&known[gene], 1}, lane, bit_at(data.known[gene], sample));
            }
        }
    }
};

[[nodiscard]] inline std::vector<Batch> steady_batches(const Data& data) {
    std::vector<std::uint32_t> steady;
    for (std::uint32_t index = 0; index < data.series.size(); ++index) {
        if (is_steady(data.series[index])) steady.push_back(index);
    }
    std::vector<Batch> batches;
    for (std::size_t first = 0; first < steady.size(); first += word_bits) {
        const std::size_t count = std::min(word_bits, steady.size() - first);
        batches.emplace_back(data, std::span(steady).subspan(first, count));
    }
    return batches;
}

[[nodiscard]] inline std::size_t known_values(std::span<const Batch> batches) {
    std::size_t count = 0;
    for (const Batch& batch : batches) count += count_ones(batch.known);
    return count;
}

/// A network with its score.
struct Individual {
    Network network;
    std::vector<Errors> errors;  ///< per gene
    std::size_t work = 0;        ///< what its last scoring took
    bool truncated = false;      ///< a simulation of it, or of a forebear, found no cycle

    [[nodiscard]] double wrong_values() const {
        return static_cast<double>(std::reduce(errors.begin(), errors.end())) / one_error;
    }
};

[[nodiscard]] inline std::vector<GeneIndex> all_genes(const Network& network) {
    std::vector<GeneIndex> genes(network.gene_count());
    std::iota(genes.begin(), genes.end(), 0);
    return genes;
}

/// Renews the errors of `genes`, and leaves the others.
inline void score_genes(const Call& call, std::span<const Batch> batches,
                        std::span<const GeneIndex> genes, Individual& individual) {
    std::vector<Errors>& errors = individual.errors;
    errors.resize(individual.network.gene_count());
    for (const GeneIndex gene : genes) errors[gene] = 0;
    Subnetwork part(call, individual.network, genes);
    for (const Batch& batch : batches) {
        const auto tally = [&](std::span<const Word> values, std::span<const Period> periods) {
            for (const Period& period : periods) {
                const Errors weight = one_error / static_cast<Errors>(period.length);
                for (std::size_t i = 0; i < genes.size(); ++i) {
                    const GeneIndex gene = genes[i];
                    const Word wrong = (values[i] ^ batch.observed[gene]) & batch.known[gene];
                    errors[gene] += weight * std::popcount(wrong & period.lanes);
                }
            }
        };
        part.visit_cycles(batch.experiments, tally);
    }
    individual.work = part.work();
    individual.truncated |= part.truncated();
}

}  // namespace bni::canalysing
