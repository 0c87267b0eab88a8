// The nested canalysing rule on given signed inputs that fits a gene's 0/1 values best.
#pragma once

#include <bni/rule.hpp>

#include "../evidence.hpp"
#include "observations.hpp"

namespace bni::bayes {

/// A constant where there are no layers. A layer on the target itself reads its memory.
struct LayeredRule {
    std::vector<Canalyser> layers;
    bool constant = false;
    std::size_t errors = 0;

    /// The output on 64 states, where `value_of(gene)` gives a gene's 64 values.
    template <class ValueOf>
    [[nodiscard]] Word output(ValueOf&& value_of) const {
        Word result = broadcast(layers.empty() ? constant : !layers.back().output);
        for (std::size_t k = layers.size(); k-- > 0;) {
            const Canalyser& layer = layers[k];
            const Word applies = value_of(layer.regulator) ^ broadcast(!layer.when);
            result = layer.output ? result | applies : result & ~applies;
        }
        return result;
    }
};

/// Every parent gets a layer with its sign, and so matters. The target joins them as an activator
/// if that saves more than `memory_cost` errors.
[[nodiscard]] LayeredRule best_layers(const Observations& observations, Gene target,
                                      std::span<const Parent> parents, double memory_cost);

}  // namespace bni::bayes
