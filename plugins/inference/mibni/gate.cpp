#include "gate.hpp"

#include <array>

namespace bni::mibni {
namespace {

/// Calls visit(pattern, rows, least) in rising order for each pattern at which a gate with this
/// output might err less than `bound`, which `visit` may lower. `least` is the weight of the
/// rows with that output which lie outside the pattern.
template <class Visit>
void visit_patterns(const Examples& examples, GeneIndex target, const Genes& regulators,
                    bool output, const Weight& bound, Visit&& visit) {
    const Weight unmatched = examples.weight(target, output);
    const std::size_t words = examples.words();
    std::vector<Word> stack((regulators.size() + 1) * words, all_ones);
    const auto split = [&](const auto& self, std::size_t depth, Word pattern) -> void {
        const BitColumn rows(&stack[depth * words], words);
        const Weight least =
            unmatched - examples.weights.of_both(rows, examples.after(target, output));
        if (least >= bound) return;
        if (depth == regulators.size()) return visit(pattern, rows, least);
        for (const bool value : {false, true}) {
            const BitColumn side = examples.before(regulators[depth], value);
            for (std::size_t w = 0; w < words; ++w)
                stack[(depth + 1) * words + w] = rows[w] & side[w];
            self(self, depth + 1, pattern | static_cast<Word>(value) << depth);
        }
    };
    split(split, 0, 0);
}

}  // namespace

Gate best_gate(const Examples& examples, GeneIndex target, const Genes& regulators) {
    Gate best{.error = std::numeric_limits<Weight>::max()};
    for (const bool output : {true, false}) {
        visit_patterns(examples, target, regulators, output, best.error,
                       [&](Word pattern, BitColumn rows, Weight least) {
                           const Weight error = least + examples.weights.of_both(
                                                            rows, examples.after(target, !output));
                           if (error < best.error) best = {output, pattern, error};
                       });
    }
    return best;
}

Rule gate_rule(GeneIndex target, const Genes& regulators, const Gate& gate) {
    RuleBuilder rule(target);
    std::vector<Operand> literals;
    for (std::size_t i = 0; i < regulators.size(); ++i) {
        literals.push_back(
            rule.input(regulators[i]).equals(bit_at({&gate.pattern, 1}, i) == gate.output));
    }
    return rule.finish(gate.output ? rule.all_of(literals) : rule.any_of(literals));
}

GateBase::GateBase(const Examples& examples, GeneIndex target, const Genes& regulators,
                   Weight bound)
    : examples_(&examples) {
    for (const bool output : {true, false}) {
        const Weight unmatched = examples.weight(target, output);
        visit_patterns(examples, target, regulators, output, bound,
                       [&](Word /*pattern*/, BitColumn rows, Weight least) {
                           cells_.push_back({unmatched, least});
                           for (const bool value : {output, !output}) {
                               const BitColumn side = examples.after(target, value);
                               for (std::size_t w = 0; w < rows.size(); ++w)
                                   rows_.push_back(rows[w] & side[w]);
                           }
                       });
    }
}

Weight GateBase::error_with(GeneIndex regulator, Weight bound) const {
    const fitting::Weights& weights = examples_->weights;
    const std::size_t words = examples_->words();
    const std::array sides{examples_->before.off[regulator], examples_->before.on[regulator]};
    for (std::size_t i = 0; i < cells_.size(); ++i) {
        const Cell& cell = cells_[i];
        const BitColumn right(&rows_[2 * i * words], words);
        const BitColumn spoilt(&rows_[(2 * i + 1) * words], words);
        Weight least = cell.least;
        for (const BitColumn side : sides) {
            if (least >= bound) break;
            const Weight matched = weights.of_both(right, side);
            least += matched;  // these rows are lost to the other side
            const Weight missed = cell.unmatched - matched;
            if (missed < bound) bound = std::min(bound, missed + weights.of_both(spoilt, side));
        }
    }
    return bound;
}

}  // namespace bni::mibni
