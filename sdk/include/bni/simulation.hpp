// Runs a design under any update scheme. A Boolean simulator supplies only the scheme.
#pragma once

#include <bni/call.hpp>
#include <bni/dynamics.hpp>
#include <functional>

namespace bni {

/// How 64 experiments move. Each block of experiments gets its own.
class UpdateScheme {
public:
    using Visit = std::function<void(std::span<const Word> state, Word lanes)>;

    virtual ~UpdateScheme() = default;

    /// Advances by one point of a time series, and keeps the clamps.
    virtual void step(const Experiments& experiments, std::vector<Word>& state) = 0;

    /// Shows the states that make up the long run. Returns the lanes in which it gave up.
    virtual Word settle(const Experiments& experiments, const Visit& visit) = 0;
};

/// Makes a scheme that draws on the given random stream.
using SchemeFactory = std::function<std::unique_ptr<UpdateScheme>(std::uint64_t stream)>;

namespace simulation {

/// How often each gene was on at each sample. The sums are whole numbers, so their order, and with
/// it the number of threads, does not change them.
class Tally {
public:
    explicit Tally(Data design) : data_(std::move(design)), shown_(data_.sample_count()) {
        data_.values.assign(data_.genes.size() * shown_.size(), 0);
    }

    /// Adds `times` showings of `lanes`, and as many to each gene in the lanes where it is `on`.
    /// `samples` has the sample that each lane stands for.
    void add(std::span<const Word> on, Word lanes, std::span<const SampleIndex> samples,
             double times = 1) {
        const auto count = [&](Word ones, std::span<double> sums) {
            for_each_one(ones, [&](std::size_t lane) {
                std::atomic_ref(sums[samples[lane]]).fetch_add(times, std::memory_order_relaxed);
            });
        };
        count(lanes, shown_);
        for (GeneIndex gene = 0; gene < on.size(); ++gene) count(on[gene], data_.levels(gene));
    }

    /// `values` become shares, and `bits` say whether a gene was on more often than off.
    [[nodiscard]] const Data& finish() {
        data_.bits = data_.known = BitMatrix(data_.genes.size(), shown_.size());
        data_.was_binary = false;
        for (GeneIndex gene = 0; gene < data_.gene_count(); ++gene) {
            const std::span<double> levels = data_.levels(gene);
            const std::span<Word> bits = data_.bits[gene];
            const std::span<Word> known = data_.known[gene];
            for (std::size_t sample = 0; sample < levels.size(); ++sample) {
                levels[sample] /= shown_[sample];
                set_bit(bits, sample, levels[sample] > 0.5);
                set_bit(known, sample);
            }
        }
        return data_;
    }

private:
    Data data_;
    std::vector<double> shown_;
};

/// Counts the states of a long run in binary, all lanes at once, so that the shared Tally is
/// touched once per digit and not once per state.
class LaneCounts {
public:
    void add(std::span<const Word> state, Word lanes) {
        if (std::has_single_bit(++states_)) digits_.emplace_back(state.size() + 1);
        for (std::size_t gene = 0; gene < state.size(); ++gene) raise(gene, state[gene] & lanes);
        raise(state.size(), lanes);
    }

    void pass_to(Tally& tally, std::span<const SampleIndex> samples) const {
        double value = 1;
        for (const std::span<const Word> digit : digits_) {
            tally.add(digit.first(digit.size() - 1), digit.back(), samples, value);
            value *= 2;
        }
    }

private:
    void raise(std::size_t place, Word carry) {
        for (auto digit = digits_.begin(); carry != 0; ++digit) {
            (*digit)[place] ^= carry;
            carry &= ~(*digit)[place];
        }
    }

    std::size_t states_ = 0;
    std::vector<std::vector<Word>> digits_;  ///< each has a word per gene, and one for the showings
};

/// A series per lane. All are steady states, or none is.
using Block = std::vector<std::uint32_t>;

[[nodiscard]] inline std::vector<Block> blocks_of(const Data& design, std::size_t runs) {
    std::vector<Block> blocks;
    for (const bool steady : {false, true}) {
        std::size_t lanes = 0;
        for (std::uint32_t index = 0; index < design.series.size(); ++index) {
            if (is_steady(design.series[index]) != steady) continue;
            for (std::size_t run = 0; run < runs; ++run) {
                if (lanes++ % word_bits == 0) blocks.emplace_back();
                blocks.back().push_back(index);
            }
        }
    }
    return blocks;
}

/// Returns the lanes in which the scheme gave up.
inline Word run_block(const Call& call, const Block& block, UpdateScheme& scheme, Tally& tally) {
    const Data& design = call.data();
    Experiments experiments(design, block);
    std::vector<SampleIndex> samples;
    for (const std::uint32_t index : block) samples.push_back(design.series[index].first_sample);
    if (is_steady(design.series[block.front()])) {
        LaneCounts counts;
        const Word given_up = scheme.settle(
            experiments,
            [&](std::span<const Word> state, Word lanes) { counts.add(state, lanes); });
        counts.pass_to(tally, samples);
        return given_up;
    }
    constexpr SampleIndex steps_between_checks = 64;
    std::vector<Word> state = experiments.start;
    for (SampleIndex t = 1;; ++t) {
        // A series that has ended shows no more states.
        for (Word& gene : state) gene &= experiments.lanes;
        tally.add(state, experiments.lanes, samples);
        for (std::size_t lane = 0; lane < block.size(); ++lane) {
            ++samples[lane];
            set_bit({&experiments.lanes, 1}, lane, t < design.series[block[lane]].sample_count);
        }
        if (experiments.lanes == 0) return 0;
        if (t % steps_between_checks == 0) call.throw_if_stopped();
        experiments.clamp_at(design, block, t);
        scheme.step(experiments, state);
    }
}

}  // namespace simulation

/// Gives the call's design back with each gene's share of being on, over `runs` runs. A time series
/// runs free from its first sample, and a steady state from its wild type to its long run.
inline void simulate_design(Call& call, std::size_t runs, const SchemeFactory& make_scheme) {
    const Data& design = call.data();
    if (design.bits.empty()) throw UnsupportedInput("it needs a design with 0/1 starting states");
    const std::vector<simulation::Block> blocks = simulation::blocks_of(design, runs);
    simulation::Tally tally(design);
    std::atomic<std::size_t> truncated = 0;
    call.for_each(blocks.size(), [&](std::size_t block) {
        truncated +=
            count_ones(simulation::run_block(call, blocks[block], *make_scheme(block), tally));
    });
    call.set_data(tally.finish());
    call.add_number("truncated", static_cast<double>(truncated));
}

}  // namespace bni
