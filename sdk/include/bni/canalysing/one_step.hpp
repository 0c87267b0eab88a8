// The nested canalysing rule on given inputs that best predicts a gene's next value.
#pragma once

#include <bni/canalysing/network.hpp>
#include <bni/transitions.hpp>

namespace bni::canalysing {

/// The steps that can train the target and on which all of the rule's inputs are known.
[[nodiscard]] inline std::vector<Word> complete_steps(const Transitions& steps, GeneIndex target,
                                                      std::span<const Layer> layers) {
    std::vector<Word> rows(steps.usable[target].begin(), steps.usable[target].end());
    for (const Layer& layer : layers) {
        const BitColumn known = steps.before_known[layer.regulator];
        for (std::size_t w = 0; w < rows.size(); ++w) rows[w] &= known[w];
    }
    return rows;
}

/// The complete steps that the rule predicts wrongly.
[[nodiscard]] inline std::size_t step_errors(const Transitions& steps, GeneIndex target,
                                             std::span<const Layer> layers) {
    const Layer itself{target};
    if (layers.empty()) layers = {&itself, 1};
    const std::vector<Word> rows = complete_steps(steps, target, layers);
    std::size_t errors = 0;
    for (std::size_t w = 0; w < rows.size(); ++w) {
        const Word output =
            output_of(layers, [&](GeneIndex gene) { return steps.before[gene][w]; });
        errors += count_ones((output ^ steps.after[target][w]) & rows[w]);
    }
    return errors;
}

enum class Signs { keep_fixed, keep_all };

/// Chooses the order and the values of a rule's layers, with the fixed ones first.
///
/// The rows that reach a layer depend on which inputs come before it and on their canalysing
/// values, but not on their order. So dynamic programming over 3^k cases is exact. A wider rule
/// first takes its purest layers greedily.
class LayerFit {
public:
    static constexpr std::size_t widest_exact = 7;

    LayerFit(const Transitions& steps, GeneIndex target, Layers layers, Signs signs)
        : steps_(steps),
          after_(steps.after[target]),
          signs_(signs),
          rows_(complete_steps(steps, target, layers)),
          open_(std::move(layers)) {
        for (Layer& layer : open_) {
            if (!keeps_sign(layer)) layer = signed_layer(layer.regulator, rises_with(layer), true);
        }
        while (open_.size() > widest_exact) take_purest();
        if (!open_.empty()) take_best();
    }

    [[nodiscard]] const Layers& layers() const { return taken_; }

private:
    struct Tally {
        std::size_t rows = 0;
        std::size_t ones = 0;

        [[nodiscard]] std::size_t errors(bool output) const { return output ? rows - ones : ones; }
    };

    struct Choice {
        std::size_t cost = unsolved;
        Layer layer;
        std::size_t next = 0;  ///< the case that remains
    };
    static constexpr std::size_t unsolved = std::numeric_limits<std::size_t>::max();

    [[nodiscard]] bool keeps_sign(const Layer& layer) const {
        return layer.fixed || signs_ == Signs::keep_all;
    }

    /// Among `rows`, those on which the input is 0 and those on which it is 1.
    [[nodiscard]] std::array<Tally, 2> split(BitColumn rows, GeneIndex regulator) const {
        const BitColumn input = steps_.before[regulator];
        std::array<Tally, 2> sides;
        for (std::size_t w = 0; w < rows.size(); ++w) {
            for (std::size_t side = 0; side < 2; ++side) {
                const Word part = rows[w] & (input[w] ^ broadcast(side == 0));
                sides[side].rows += count_ones(part);
                sides[side].ones += count_ones(part & after_[w]);
            }
        }
        return sides;
    }

    [[nodiscard]] bool rises_with(const Layer& layer) const {
        const auto [off, on] = split(rows_, layer.regulator);
        return on.ones * off.rows >= off.ones * on.rows;
    }

    [[nodiscard]] std::vector<Word> undecided(BitColumn rows, const Layer& layer) const {
        const BitColumn input = steps_.before[layer.regulator];
        std::vector<Word> rest(rows.size());
        for (std::size_t w = 0; w < rows.size(); ++w) {
            rest[w] = rows[w] & (input[w] ^ broadcast(layer.when));
        }
        return rest;
    }

    /// Calls visit(layer, decided rows, other rows) for each form that an input may take.
    template <class Visit>
    void for_each_form(BitColumn rows, const Layer& input, Visit&& visit) const {
        const auto sides = split(rows, input.regulator);
        for (const bool when : {true, false}) {
            for (const bool output : {true, false}) {
                const Layer layer{input.regulator, when, output, input.fixed};
                if (keeps_sign(input) && layer.positive() != input.positive()) continue;
                visit(layer, sides[when ? 1 : 0], sides[when ? 0 : 1]);
            }
        }
    }

    void take_purest() {
        double least = infinity;
        Layer best;
        for (const Layer& input : open_) {
            if (input.fixed != open_.front().fixed) break;
            for_each_form(rows_, input, [&](const Layer& layer, Tally decided, Tally /*rest*/) {
                // Laplace's estimate of the error rate prefers a layer that decides many rows.
                const double rate = static_cast<double>(decided.errors(layer.output) + 1) /
                                    static_cast<double>(decided.rows + 2);
                if (rate < least) best = layer;
                least = std::min(least, rate);
            });
        }
        taken_.push_back(best);
        rows_ = undecided(rows_, best);
        std::erase_if(open_, [&](const Layer& layer) { return layer.regulator == best.regulator; });
    }

    void take_best() {
        for (std::size_t i = 0; i < open_.size(); ++i) place_.push_back(3 * place_.back());
        cases_.resize(place_.back());
        solve(0, rows_, open_.size());
        for (std::size_t i = 0, index = 0; i < open_.size(); ++i, index = cases_[index].next) {
            taken_.push_back(cases_[index].layer);
        }
    }

    /// A case has a ternary digit per input: 0 if it is still open, else 1 plus its `when`.
    void solve(std::size_t index, BitColumn rows, std::size_t left) {
        Choice best;
        bool fixed_open = false;
        for (std::size_t i = 0; i < open_.size(); ++i) {
            if (index / place_[i] % 3 != 0) continue;
            if (fixed_open && !open_[i].fixed) break;
            fixed_open = open_[i].fixed;
            for_each_form(rows, open_[i], [&](const Layer& layer, Tally decided, Tally rest) {
                const std::size_t next = index + place_[i] * (layer.when ? 2 : 1);
                if (left > 1 && cases_[next].cost == unsolved) {
                    solve(next, undecided(rows, layer), left - 1);
                }
                // Among equal fits, signs that agree with the plain correlation win.
                constexpr std::size_t per_error = widest_exact + 1;
                const std::size_t cost =
                    per_error * decided.errors(layer.output) +
                    (layer.positive() == open_[i].positive() ? 0 : 1) +
                    (left > 1 ? cases_[next].cost : per_error * rest.errors(!layer.output));
                if (cost < best.cost) best = {cost, layer, next};
            });
        }
        cases_[index] = best;
    }

    const Transitions& steps_;
    BitColumn after_;
    Signs signs_;
    std::vector<Word> rows_;
    Layers open_;
    Layers taken_;
    std::vector<std::size_t> place_{1};
    std::vector<Choice> cases_;
};

}  // namespace bni::canalysing
