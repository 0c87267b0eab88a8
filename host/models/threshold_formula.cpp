#include "models/threshold_formula.hpp"

#include <map>

namespace bni {
namespace {

/// Holds any sum of 64-bit weights.
__extension__ using WeightSum = __int128;

struct WeightedOperand {
    Operand operand;
    WeightSum weight = 0;  ///< positive
};

/// Splits the operands in halves: the sum is reached if the left half reaches some part of it and
/// the right half the rest. A majority of 20 then has about 2,000 literals, and not 1.8 million.
class HalvedSum {
public:
    HalvedSum(Formula& formula, std::span<const WeightedOperand> items, std::size_t& steps_left)
        : formula_(formula), steps_left_(steps_left), only_(items[0].operand) {
        if (items.size() == 1) {
            sums_ = {0, items[0].weight};
            return;
        }
        halves_.emplace_back(formula, items.first(items.size() / 2), steps_left);
        halves_.emplace_back(formula, items.subspan(items.size() / 2), steps_left);
    }

    /// Meaningless once the steps have run out.
    Operand reaches(WeightSum bound) {
        if (bound <= 0) return Formula::constant(true);
        if (halves_.empty()) return bound <= sums_.back() ? only_ : Formula::constant(false);
        if (const auto found = known_.find(bound); found != known_.end()) return found->second;
        const std::vector<WeightSum>& right_sums = halves_[1].sums();
        auto last_rest = right_sums.end();
        std::vector<Operand> ways;
        for (const WeightSum left : halves_[0].sums()) {
            if (!spend(1)) break;
            const auto rest = std::lower_bound(right_sums.begin(), right_sums.end(), bound - left);
            // More from the left half is of no use unless the right half then needs less.
            if (std::exchange(last_rest, rest) == rest) continue;
            ways.push_back(formula_.all_of({halves_[0].reaches(left), halves_[1].reaches(*rest)}));
        }
        std::reverse(ways.begin(), ways.end());
        return known_[bound] = formula_.any_of(std::move(ways));
    }

private:
    bool spend(std::size_t steps) {
        steps_left_ -= std::min(steps, steps_left_);
        return steps_left_ != 0;
    }

    /// Every sum that the operands can have, in rising order.
    const std::vector<WeightSum>& sums() {
        if (!sums_.empty() || !spend(halves_[0].sums().size() * halves_[1].sums().size())) {
            return sums_;
        }
        for (const WeightSum left : halves_[0].sums()) {
            for (const WeightSum right : halves_[1].sums()) sums_.push_back(left + right);
        }
        std::sort(sums_.begin(), sums_.end());
        sums_.erase(std::unique(sums_.begin(), sums_.end()), sums_.end());
        return sums_;
    }

    Formula& formula_;
    std::size_t& steps_left_;
    Operand only_;
    std::vector<HalvedSum> halves_;
    std::vector<WeightSum> sums_;
    std::map<WeightSum, Operand> known_;
};

}  // namespace

std::optional<Operand> threshold_formula(Formula& formula, std::span<const Operand> operands,
                                         BitColumn weights, std::int64_t bound,
                                         std::size_t budget) {
    std::vector<WeightedOperand> items;
    WeightSum needed = bound;
    WeightSum total = 0;
    for (std::size_t i = 0; i < operands.size(); ++i) {
        const WeightSum weight = static_cast<std::int64_t>(weights[i]);
        if (weight == 0) continue;
        // -w A is w !A - w.
        if (weight < 0) needed -= weight;
        items.push_back({operands[i].equals(weight > 0), weight > 0 ? weight : -weight});
        total += items.back().weight;
    }
    if (needed <= 0 || needed > total) return Formula::constant(needed <= 0);

    constexpr std::size_t steps_per_literal = 4;
    std::size_t steps_left = steps_per_literal * budget;
    const Operand expanded = HalvedSum(formula, items, steps_left).reaches(needed);
    if (steps_left != 0 && formula[expanded].literals <= static_cast<double>(budget)) {
        return expanded;
    }
    if (total > static_cast<WeightSum>(std::max(budget, items.size()))) return std::nullopt;
    std::vector<Operand> repeated;
    for (const WeightedOperand& item : items) {
        repeated.insert(repeated.end(), static_cast<std::size_t>(item.weight), item.operand);
    }
    return formula.at_least(std::move(repeated), static_cast<std::size_t>(needed));
}

}  // namespace bni
