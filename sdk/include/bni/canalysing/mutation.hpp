// The mutations of Trinh and Kwon (2021), and those among them that keep a rule's inputs.
#pragma once

#include <bni/canalysing/network.hpp>

namespace bni::canalysing {

enum class Mutation { flip_when, flip_output, flip_both, swap, remove, insert };
inline constexpr int mutations_of_rules = 4;
inline constexpr int mutations_in_all = 6;

/// Applies one of the three flips. Flipping both values keeps the sign.
constexpr void flip(Layer& layer, Mutation mutation) {
    if (mutation != Mutation::flip_output) layer.when = !layer.when;
    if (mutation != Mutation::flip_when) layer.output = !layer.output;
}

/// The fixed layers, then the others.
[[nodiscard]] inline std::array<std::span<Layer>, 2> groups_of(std::span<Layer> layers) {
    const std::size_t fixed = fixed_count(layers);
    return {layers.first(fixed), layers.subspan(fixed)};
}

/// Applies a flip or a swap to layers drawn uniformly. False if the rule has none to take it.
[[nodiscard]] inline bool mutate_rule(std::span<Layer> layers, Mutation mutation, Random& random) {
    const auto [fixed, variable] = groups_of(layers);
    const bool any_layer = mutation == Mutation::flip_both || mutation == Mutation::swap;
    const std::span<Layer> pool = any_layer ? layers : variable;
    if (pool.empty()) return false;
    Layer& layer = pool[random.below(pool.size())];
    if (mutation != Mutation::swap) {
        flip(layer, mutation);
        return true;
    }
    const std::span<Layer> group = layer.fixed ? fixed : variable;
    if (group.size() < 2) return false;
    Layer& other = group[random.below(group.size() - 1)];
    std::swap(layer, &other == &layer ? group.back() : other);
    return true;
}

/// Draws the order within each group and the canalysed values. Signs stay.
inline void draw_rule(std::span<Layer> layers, Random& random) {
    for (const std::span<Layer> group : groups_of(layers)) random.shuffle(group);
    for (Layer& layer : layers) {
        if (random.coin()) flip(layer, Mutation::flip_both);
    }
}

}  // namespace bni::canalysing
