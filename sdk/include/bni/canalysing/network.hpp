// A network of nested canalysing rules, laid out so that a search can copy and edit it cheaply.
#pragma once

#include <bni/call.hpp>
#include <bni/candidates.hpp>
#include <bni/reachable.hpp>

namespace bni::canalysing {

/// `regulator == when` decides on `output`. A fixed layer keeps its regulator and its sign.
struct Layer {
    GeneIndex regulator = 0;
    bool when = true;
    bool output = true;
    bool fixed = false;

    [[nodiscard]] bool positive() const { return when == output; }
};

/// A rule: fixed layers first. Without layers a gene keeps its value.
using Layers = std::vector<Layer>;

[[nodiscard]] constexpr Layer signed_layer(GeneIndex regulator, bool positive, bool output,
                                           bool fixed = false) {
    return {regulator, positive == output, output, fixed};
}

[[nodiscard]] inline std::size_t fixed_count(std::span<const Layer> layers) {
    return static_cast<std::size_t>(std::ranges::count(layers, true, &Layer::fixed));
}

/// Null if the gene is no input.
[[nodiscard]] inline const Layer* layer_of(std::span<const Layer> layers, GeneIndex regulator) {
    const auto found = std::ranges::find(layers, regulator, &Layer::regulator);
    return found == layers.end() ? nullptr : &*found;
}

/// The output of one or more layers in 64 lanes. `input_word(regulator)` gives a gene's word.
template <class InputWord>
[[nodiscard]] Word output_of(std::span<const Layer> layers, InputWord&& input_word) {
    Word value = broadcast(!layers.back().output);
    for (std::size_t i = layers.size(); i-- > 0;) {
        const Word decides = input_word(layers[i].regulator) ^ broadcast(!layers[i].when);
        value ^= (value ^ broadcast(layers[i].output)) & decides;
    }
    return value;
}

/// Many short lists in two allocations.
template <class Item>
class Lists {
public:
    [[nodiscard]] std::size_t size() const { return first_.size() - 1; }
    [[nodiscard]] std::size_t item_count() const { return items_.size(); }
    [[nodiscard]] std::span<const Item> operator[](std::size_t list) const {
        return {items_.data() + first_[list], items_.data() + first_[list + 1]};
    }

    void append(std::span<const Item> items) {
        items_.insert(items_.end(), items.begin(), items.end());
        first_.push_back(static_cast<std::uint32_t>(items_.size()));
    }

    void replace(std::size_t list, std::span<const Item> items) {
        const auto growth = static_cast<std::uint32_t>(items.size() - (*this)[list].size());
        if (growth == 0) {
            std::ranges::copy(items, items_.begin() + first_[list]);
            return;
        }
        const auto place =
            items_.erase(items_.begin() + first_[list], items_.begin() + first_[list + 1]);
        items_.insert(place, items.begin(), items.end());
        // Unsigned sums wrap, so a list that shrinks needs no special case.
        for (std::uint32_t& first : std::span(first_).subspan(list + 1)) first += growth;
    }

private:
    std::vector<std::uint32_t> first_{0};
    std::vector<Item> items_;
};

class Network {
public:
    Network() = default;
    explicit Network(std::span<const Layers> rules) {
        std::vector<std::vector<GeneIndex>> targets(rules.size());
        for (GeneIndex gene = 0; gene < rules.size(); ++gene) {
            rules_.append(rules[gene]);
            hash_ ^= hash_of(gene, rules[gene]);
            for (const Layer& layer : rules[gene]) targets[layer.regulator].push_back(gene);
        }
        for (const auto& genes : targets) targets_.append(genes);
    }

    [[nodiscard]] GeneIndex gene_count() const { return static_cast<GeneIndex>(rules_.size()); }
    [[nodiscard]] std::size_t edge_count() const { return rules_.item_count(); }
    [[nodiscard]] std::span<const Layer> rule(GeneIndex gene) const { return rules_[gene]; }
    [[nodiscard]] std::span<const GeneIndex> targets(GeneIndex gene) const {
        return targets_[gene];
    }
    [[nodiscard]] Layers copy_of_rule(GeneIndex gene) const {
        return {rule(gene).begin(), rule(gene).end()};
    }

    [[nodiscard]] std::uint64_t hash() const { return hash_; }
    /// What hash() would be after set_rule().
    [[nodiscard]] std::uint64_t hash_with(GeneIndex gene, std::span<const Layer> layers) const {
        return hash_ ^ hash_of(gene, rule(gene)) ^ hash_of(gene, layers);
    }

    void set_rule(GeneIndex gene, std::span<const Layer> layers) {
        toggle_edges(gene, rule(gene), layers);
        toggle_edges(gene, layers, rule(gene));
        hash_ = hash_with(gene, layers);
        rules_.replace(gene, layers);
    }

    /// The gene and all that it can influence.
    [[nodiscard]] std::vector<GeneIndex> downstream_of(GeneIndex gene) const {
        return reachable(targets_, {&gene, 1});
    }

private:
    static std::uint64_t hash_of(GeneIndex gene, std::span<const Layer> layers) {
        // Multiplying by 2^64 over the golden ratio and folding spreads each field over all bits.
        const auto mix = [](std::uint64_t value) {
            value *= 0x9E3779B97F4A7C15U;
            return value ^ (value >> 29U);
        };
        std::uint64_t hash = mix(gene + 1U);
        for (const Layer& layer : layers) {
            const std::uint64_t values = (layer.when ? 2U : 0U) + (layer.output ? 1U : 0U);
            hash = mix(mix(hash + 4 * std::uint64_t{layer.regulator} + values));
        }
        return hash;
    }

    /// Adds or removes the edges that `layers` has and `others` lacks.
    void toggle_edges(GeneIndex gene, std::span<const Layer> layers,
                      std::span<const Layer> others) {
        for (const Layer& layer : layers) {
            if (layer_of(others, layer.regulator) != nullptr) continue;
            const auto present = targets(layer.regulator);
            std::vector<GeneIndex> genes(present.begin(), present.end());
            if (std::erase(genes, gene) == 0) genes.push_back(gene);
            targets_.replace(layer.regulator, genes);
        }
    }

    Lists<Layer> rules_;
    Lists<GeneIndex> targets_;
    std::uint64_t hash_ = 0;
};

/// The prior's required edges, with their signs.
[[nodiscard]] inline std::vector<Edge> required_edges(const Inputs& inputs) {
    if (inputs.prior == nullptr) return {};
    std::vector<Edge> edges = inputs.prior->edges;
    std::erase_if(edges, [](const Edge& edge) { return (edge.flags & BNI_EDGE_REQUIRED) == 0; });
    return edges;
}

/// Hands the rules to the host.
inline void add_rules(Call& call, const Network& network, const Candidates& candidates) {
    for (GeneIndex gene = 0; gene < network.gene_count(); ++gene) {
        std::vector<Canalyser> layers;
        for (const Layer& layer : network.rule(gene)) {
            layers.push_back({layer.regulator, layer.when, layer.output});
        }
        call.add_rule(layers.empty() ? input_rule(call.data(), candidates, gene)
                                     : canalysing_rule(gene, layers));
    }
}

}  // namespace bni::canalysing
