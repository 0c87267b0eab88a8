#include "layer_search.hpp"

namespace bni::bayes {
namespace {

class LayerSearch {
public:
    LayerSearch(const Observations& observations, Gene target)
        : observations_(observations), target_(target) {}

    /// Climbs from the conjunction and from the disjunction of the inputs.
    [[nodiscard]] LayeredRule best_on(std::span<const Parent> inputs) const {
        std::array<LayeredRule, 2> rules;
        for (const bool output : {false, true}) {
            LayeredRule& rule = rules[output ? 1 : 0];
            rule.constant = output;
            for (const Parent& input : inputs) {
                rule.layers.push_back({input.gene, (input.sign > 0) == output, output});
            }
            rule.errors = errors_of(rule);
            while (rule.errors > 0 && improve(rule)) {
            }
        }
        return rules[rules[1].errors < rules[0].errors ? 1 : 0];
    }

private:
    [[nodiscard]] std::size_t errors_of(const LayeredRule& rule) const {
        const BitColumn usable = observations_.usable[target_];
        const BitColumn outputs = observations_.outputs[target_];
        std::size_t errors = 0;
        for (std::size_t w = 0; w < usable.size(); ++w) {
            const Word predicted = rule.output([&](Gene gene) {
                return (gene == target_ ? observations_.memory : observations_.inputs)[gene][w];
            });
            errors += count_ones((predicted ^ outputs[w]) & usable[w]);
        }
        return errors;
    }

    /// Makes the best move of one layer to another place, in either of its two forms of that sign.
    bool improve(LayeredRule& rule) const {
        const LayeredRule start = rule;
        LayeredRule trial = rule;
        for (std::ptrdiff_t from = 0; from < std::ssize(start.layers); ++from) {
            for (std::ptrdiff_t to = 0; to < std::ssize(start.layers); ++to) {
                for (const bool flip : {false, true}) {
                    trial.layers = start.layers;
                    const Canalyser layer = *(trial.layers.begin() + from);
                    trial.layers.erase(trial.layers.begin() + from);
                    trial.layers.insert(
                        trial.layers.begin() + to,
                        {layer.regulator, layer.when != flip, layer.output != flip});
                    trial.errors = errors_of(trial);
                    if (trial.errors < rule.errors) rule = trial;
                }
            }
        }
        return rule.errors < start.errors;
    }

    const Observations& observations_;
    Gene target_;
};

}  // namespace

LayeredRule best_layers(const Observations& observations, Gene target,
                        std::span<const Parent> parents, double memory_cost) {
    const LayerSearch search(observations, target);
    LayeredRule plain = search.best_on(parents);
    if (static_cast<double>(plain.errors) <= memory_cost) return plain;
    std::vector<Parent> inputs(parents.begin(), parents.end());
    inputs.push_back({.gene = target});
    const LayeredRule remembering = search.best_on(inputs);
    return static_cast<double>(remembering.errors) + memory_cost < static_cast<double>(plain.errors)
               ? remembering
               : plain;
}

}  // namespace bni::bayes
