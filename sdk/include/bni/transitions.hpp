// The pairs of states that rules are fitted on.
#pragma once

#include <bni/data.hpp>

namespace bni {

struct Step {
    SampleIndex from = 0;
    SampleIndex to = 0;
    std::uint32_t series = 0;
};

/// Every (t, t + 1) pair. None joins two series.
[[nodiscard]] inline std::vector<Step> time_steps(const Data& data) {
    std::vector<Step> steps;
    for (std::uint32_t index = 0; index < data.series.size(); ++index) {
        const Series& series = data.series[index];
        for (SampleIndex t = 1; t < series.sample_count; ++t) {
            steps.push_back({series.first_sample + t - 1, series.first_sample + t, index});
        }
    }
    return steps;
}

/// Each steady state as a step to itself.
[[nodiscard]] inline std::vector<Step> steady_steps(const Data& data) {
    std::vector<Step> steps;
    for (std::uint32_t index = 0; index < data.series.size(); ++index) {
        const Series& series = data.series[index];
        if (is_steady(series)) steps.push_back({series.first_sample, series.first_sample, index});
    }
    return steps;
}

/// The steps of the time series, and then the steady ones.
[[nodiscard]] inline std::vector<Step> all_steps(const Data& data) {
    std::vector<Step> steps = time_steps(data);
    for (const Step& step : steady_steps(data)) steps.push_back(step);
    return steps;
}

/// Bit columns with a bit per step.
struct Transitions {
    BitMatrix before;
    BitMatrix before_known;
    BitMatrix after;
    /// The steps that can train a target: its next value is known and no perturbation sets it.
    BitMatrix usable;
    std::vector<double> weights;  ///< per step, or empty if all are 1

    Transitions(const Data& data, std::span<const Step> steps) {
        std::vector<SampleIndex> from;
        std::vector<SampleIndex> to;
        for (const Step& step : steps) {
            from.push_back(step.from);
            to.push_back(step.to);
            if (!data.weights.empty()) weights.push_back(data.weights[step.to]);
        }
        before = gather_bits(data.bits, from);
        before_known = gather_bits(data.known, from);
        after = gather_bits(data.bits, to);
        usable = gather_bits(data.known, to);
        for (std::size_t i = 0; i < steps.size(); ++i) {
            for (const Perturbation& applied :
                 data.perturbations_of(data.series[steps[i].series])) {
                if (acts_at(applied, data.times[to[i]])) set_bit(usable[applied.gene], i, false);
            }
        }
    }

    explicit Transitions(const Data& data) : Transitions(data, time_steps(data)) {}

    [[nodiscard]] std::size_t count() const { return before.length; }
};

}  // namespace bni
