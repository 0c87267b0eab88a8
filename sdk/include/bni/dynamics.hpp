// Synchronous dynamics of 64 experiments at once: a state has a word per gene, a lane each.
#pragma once

#include <bni/evaluate.hpp>
#include <bni/model.hpp>
#include <optional>

namespace bni {

/// The value at which a perturbation holds its gene; none for a shift. A knockdown may leave a
/// gene on either side of its threshold, so it holds the value seen at `sample`, or else 0.
[[nodiscard]] inline std::optional<bool> clamp_value(const Data& data, const Perturbation& applied,
                                                     SampleIndex sample) {
    if (applied.kind == BNI_SHIFT) return std::nullopt;
    if (applied.kind != BNI_KNOCKDOWN) return applied.kind == BNI_OVEREXPRESSION;
    return !data.bits.empty() && bit_at(data.bits[applied.gene], sample);
}

/// The sample that a series' simulation starts from: a mutant's wild type, else its own first.
[[nodiscard]] inline SampleIndex start_sample(const Data& data, const Series& series) {
    const bool from_base = is_steady(series) && series.base != BNI_NONE;
    return (from_base ? data.series[series.base] : series).first_sample;
}

/// Up to 64 series of a design, each in a lane, at their starts with their clamps applied.
struct Experiments {
    std::vector<Word> start;    ///< an unknown value starts at 0
    std::vector<Word> clamped;  ///< the lanes in which a gene is held
    std::vector<Word> held;     ///< the values at which it is held
    Word lanes = 0;

    Experiments(const Data& data, std::span<const std::uint32_t> series)
        : start(data.genes.size()),
          clamped(start.size()),
          held(start.size()),
          lanes(low_bits(series.size())) {
        for (std::size_t lane = 0; lane < series.size(); ++lane) {
            const SampleIndex sample = start_sample(data, data.series[series[lane]]);
            for (std::size_t gene = 0; gene < start.size(); ++gene) {
                start[gene] |= static_cast<Word>(bit_at(data.bits[gene], sample)) << lane;
            }
        }
        clamp_at(data, series, 0);
        hold(start);
    }

    /// Takes the clamps that act at point `t` of each series.
    void clamp_at(const Data& data, std::span<const std::uint32_t> series, SampleIndex t) {
        std::fill(clamped.begin(), clamped.end(), 0);
        std::fill(held.begin(), held.end(), 0);
        for (std::size_t lane = 0; lane < series.size(); ++lane) {
            const Series& one = data.series[series[lane]];
            if (t >= one.sample_count) continue;
            const SampleIndex sample = one.first_sample + t;
            for (const Perturbation& applied : data.perturbations_of(one)) {
                const std::optional<bool> value = clamp_value(data, applied, sample);
                if (!value || !acts_at(applied, data.times[sample])) continue;
                set_bit({&clamped[applied.gene], 1}, lane);
                set_bit({&held[applied.gene], 1}, lane, *value);
            }
        }
    }

    void hold(std::span<Word> state) const {
        for (std::size_t gene = 0; gene < state.size(); ++gene) {
            state[gene] = (state[gene] & ~clamped[gene]) | held[gene];
        }
    }
};

/// Updates every gene by its main rule. It borrows the model, and each thread needs its own.
class SynchronousUpdate {
public:
    explicit SynchronousUpdate(const Model& model) : rules_(main_rules(model)) {}

    void operator()(std::span<const Word> state, std::span<Word> next) {
        for (std::size_t gene = 0; gene < rules_.size(); ++gene) {
            next[gene] = rules_[gene] == nullptr ? 0 : evaluate_(*rules_[gene], state);
        }
    }

private:
    std::vector<const Rule*> rules_;
    Evaluator evaluate_;
};

[[nodiscard]] inline Word differing_lanes(std::span<const Word> a, std::span<const Word> b) {
    Word lanes = 0;
    for (std::size_t gene = 0; gene < a.size(); ++gene) lanes |= a[gene] ^ b[gene];
    return lanes;
}

/// Runs `update(state, next)` until each of `lanes` is on a cycle, then calls
/// `visit(state, lanes)` so that every lane shows each state of its cycle once. A lane that finds
/// no cycle in 4096 steps shows its next 256 states; those lanes are returned.
template <class Update, class Visit>
Word visit_attractors(std::vector<Word> state, Word lanes, Update&& update, Visit&& visit) {
    constexpr std::size_t step_limit = 4096;
    constexpr std::size_t states_of_truncated = 256;
    std::vector<Word> previous(state.size());
    std::vector<Word> mark = state;
    const auto step = [&] {
        state.swap(previous);
        update(std::span<const Word>(previous), std::span<Word>(state));
    };
    // Brent's method: the mark moves up at each power of two.
    Word transient = lanes;
    for (std::size_t steps = 1; transient != 0 && steps <= step_limit; ++steps) {
        step();
        transient &= differing_lanes(state, previous) & differing_lanes(state, mark);
        if (std::has_single_bit(steps)) mark = state;
    }
    mark = state;
    for (std::size_t shown = 1; lanes != 0; ++shown) {
        visit(std::span<const Word>(state), lanes);
        step();
        lanes &= differing_lanes(state, mark);
        if (shown == states_of_truncated) lanes &= ~transient;
    }
    return transient;
}

}  // namespace bni
