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
            block.start.push_back(design.stimulated[gene][w] & ~design.inhibited[gene][w]);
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
    step_limit_ = static_cast<std::size_t>(std::ceil(1.2 * std::max(nodes, 1.0)));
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
        Readings& readings = block.readings.back();
        for (const float cost : readings.if_off) readings.all_off += cost;
        for (const float cost : readings.if_on) readings.all_on += cost;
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

void Fit::advance(std::span<const SelectedGate> gates, const Block& block, std::size_t step,
                  Outcome& outcome) const {
    auto& [state, previous] = outcome;
    previous.swap(state);
    state = block.start;
    for (const SelectedGate& gate : gates) {
        Word holds = block.lanes & ~block.inhibited[gate.target];
        for (const Literal& input : gate.inputs) {
            holds &= previous[input.gene] ^ broadcast(!input.positive);
            // At first only treated nodes are known, and an unknown input silences its gate.
            if (step == 1) holds &= is_stimulus_[input.gene] | block.inhibited[input.gene];
        }
        state[gate.target] |= holds;
    }
}

Fit::Outcome Fit::simulate(std::span<const SelectedGate> gates, std::span<const SelectedGate> inner,
                           const Block& block) const {
    Outcome outcome{block.start, {}};
    // Only the last two states are scored, so until then nodes that nothing reads are left out.
    const std::size_t unscored = step_limit_ - 2;
    std::vector<Word> mark;
    std::size_t marked_at = 0;
    for (std::size_t step = 1; step <= unscored; ++step) {
        advance(inner, block, step, outcome);
        if (step > 1 && outcome.state == outcome.previous) break;
        // Whole turns of a cycle change nothing, so they are skipped.
        if (outcome.state == mark)
            step += (unscored - step) / (step - marked_at) * (step - marked_at);
        if (std::has_single_bit(step)) {
            mark = outcome.state;
            marked_at = step;
        }
    }
    advance(gates, block, unscored + 1, outcome);
    advance(gates, block, unscored + 2, outcome);
    return outcome;
}

double Fit::Readings::cost(Word now, Word before, Word lanes) const {
    // It starts from the nearer extreme, so that few lanes remain to be visited.
    const bool mostly_on = 2 * count_ones(now) > count_ones(lanes);
    const auto& usual = mostly_on ? if_on : if_off;
    const auto& other = mostly_on ? if_off : if_on;
    double sum = mostly_on ? all_on : all_off;
    const Word unresolved = now ^ before;
    for_each_one(unresolved, [&](std::size_t lane) { sum -= usual[lane]; });
    for_each_one((now ^ broadcast(mostly_on)) & lanes & ~unresolved,
                 [&](std::size_t lane) { sum += double{other[lane]} - usual[lane]; });
    return sum;
}

double Fit::operator()(const Selection& selection) const {
    const std::vector<SelectedGate> selected = gates(selection);
    std::size_t inputs = 0;
    std::vector<std::uint8_t> is_read(scaffold_.gates.size());
    for (const SelectedGate& gate : selected) {
        inputs += gate.inputs.size();
        for (const Literal& input : gate.inputs) is_read[input.gene] = 1;
    }
    std::vector<SelectedGate> inner = selected;
    std::erase_if(inner, [&](const SelectedGate& gate) { return is_read[gate.target] == 0; });
    double cost = cost_per_input_ * static_cast<double>(inputs);
    for (const Block& block : blocks_) {
        const auto [state, previous] = simulate(selected, inner, block);
        for (std::size_t gene = 0; block.is_treated && gene < state.size(); ++gene) {
            cost += static_cast<double>(count_ones(state[gene] ^ previous[gene]));
        }
        for (const Readings& readings : block.readings) {
            cost += readings.cost(state[readings.gene], previous[readings.gene], block.lanes);
        }
    }
    return cost / observations_;
}

}  // namespace bni::cellnopt
