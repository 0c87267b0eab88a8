// A nested canalysing rule in the making.
#pragma once

#include <bni/rule.hpp>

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

    [[nodiscard]] Rule rule_of(GeneIndex target) const {
        return layers.empty() ? constant_rule(target, constant) : canalysing_rule(target, layers);
    }
};

}  // namespace bni::bayes
