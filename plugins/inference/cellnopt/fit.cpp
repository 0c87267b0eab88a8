#include "fit.hpp"

#include <cmath>

namespace bni::cellnopt {

Fit::Fit(const Scaffold& scaffold, const Design& design, std::span<const double> levels,
         double size_penalty)
    : scaffold_(scaffold) {
    const std::size_t genes = scaffold.gates.size();
    const std::size_t conditions = design.conditions.size();
    for (std::size_t w = 0; w < words_for(conditions); ++w) {
        Block& block = blocks_.emplace_back(Block{low_bits(conditions - w * word_bits)});
        for (GeneIndex gene = 0; gene < genes; ++gene) {
            block.stimulated.push_back(design.stimulated[gene][w]);
            block.inhibited.push_back(design.inhibited[gene][w]);
        }
    }
    blocks_.push_back({1, std::vector<Word>(genes), std::vector<Word>(genes), {}, false});
    const std::size_t samples = levels.size() / genes;
    double inputs = 0;
    double signals = 0;
    for (GeneIndex gene = 0; gene < genes; ++gene) {
        is_stimulus_.push_back(broadcast(count_ones(design.stimulated[gene]) > 0));
        for (const Gate& gate : scaffold.gates[gene]) {
            inputs += static_cast<double>(gate.inputs.size());
            if (!gate.required) targets_.push_back(gene);
        }
        if (!scaffold.present[gene] || !design.measured[gene]) continue;
        add_readings(design, levels.subspan(gene * samples, samples), gene);
        ++signals;
    }
    const auto nodes = static_cast<double>(std::ranges::count(scaffold.present, true));
    step_limit_ = static_cast<std::size_t>(std::ceil(1.2 * nodes));
    cost_per_input_ =
        size_penalty * static_cast<double>(conditions) * signals / std::max(inputs, 1.0);
}

void Fit::add_readings(const Design& design, std::span<const double> levels, GeneIndex gene) {
    for (Block& block : blocks_) block.readings.push_back({gene});
    const auto add = [&](Block& block, std::size_t lane, double level, double weight) {
        if (std::isnan(level)) return;
        Readings& readings = block.readings.back();
        readings.if_off[lane] += static_cast<float>(weight * level * level);
        readings.if_on[lane] += static_cast<float>(weight * (1 - level) * (1 - level));
    };
    for (std::size_t index = 0; index < design.conditions.size(); ++index) {
        const Condition& condition = design.conditions[index];
        const double weight = condition.before == BNI_NONE ? 1 : 0.5;
        add(blocks_[index / word_bits], index % word_bits, levels[condition.reading], weight);
        if (condition.before != BNI_NONE) add(blocks_.back(), 0, levels[condition.before], weight);
        if (!std::isnan(levels[condition.reading])) ++observations_;
    }
    for (Block& block : blocks_) {
        for (const float cost : block.readings.back().if_off) block.readings.back().all_off += cost;
    }
}

std::vector<SelectedGate> Fit::gates(const Selection& selection) const {
    std::vector<SelectedGate> selected;
    auto bit = selection.begin();
    for (GeneIndex gene = 0; gene < scaffold_.gates.size(); ++gene) {
        for (const Gate& gate : scaffold_.gates[gene]) {
            if (gate.required || *bit++ != 0) selected.push_back({gene, gate.inputs});
        }
    }
    return selected;
}

Fit::Outcome Fit::simulate(std::span<const SelectedGate> gates, const Block& block) const {
    Outcome outcome{block.stimulated, {}};
    std::vector<Word>& state = outcome.state;
    std::vector<Word>& previous = outcome.previous;
    for (std::size_t gene = 0; gene < state.size(); ++gene) state[gene] &= ~block.inhibited[gene];
    std::vector<Word> mark;
    std::size_t marked_at = 0;
    for (std::size_t step = 1; step <= step_limit_; ++step) {
        previous.swap(state);
        state = block.stimulated;
        for (const SelectedGate& gate : gates) {
            Word holds = block.lanes;
            for (const Literal& input : gate.inputs) {
                holds &= previous[input.gene] ^ broadcast(!input.positive);
                // At first only treated nodes are known, and an unknown input silences its gate.
                if (step == 1) holds &= is_stimulus_[input.gene] | block.inhibited[input.gene];
            }
            state[gate.target] |= holds;
        }
        for (std::size_t gene = 0; gene < state.size(); ++gene)
            state[gene] &= ~block.inhibited[gene];
        if (step > 1 && state == previous) break;
        // Whole turns of a cycle change nothing, so they are skipped.
        if (state == mark) step += (step_limit_ - step) / (step - marked_at) * (step - marked_at);
        if (std::has_single_bit(step)) {
            mark = state;
            marked_at = step;
        }
    }
    return outcome;
}

double Fit::operator()(const Selection& selection) const {
    const std::vector<SelectedGate> selected = gates(selection);
    std::size_t inputs = 0;
    for (const SelectedGate& gate : selected) inputs += gate.inputs.size();
    double cost = cost_per_input_ * static_cast<double>(inputs);
    for (const Block& block : blocks_) {
        const auto [state, previous] = simulate(selected, block);
        for (std::size_t gene = 0; block.is_treated && gene < state.size(); ++gene) {
            cost += static_cast<double>(count_ones(state[gene] ^ previous[gene]));
        }
        for (const Readings& readings : block.readings) {
            const Word now = state[readings.gene];
            const Word before = previous[readings.gene];
            double sum = readings.all_off;
            for_each_one(now ^ before, [&](std::size_t lane) { sum -= readings.if_off[lane]; });
            for_each_one(now & before, [&](std::size_t lane) {
                sum += double{readings.if_on[lane]} - readings.if_off[lane];
            });
            cost += sum;
        }
    }
    return cost / observations_;
}

}  // namespace bni::cellnopt
