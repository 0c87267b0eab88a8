// The vector loops of the sampler and of the regression on ranks.
#pragma once

#include <span>

namespace bni::bayes {

/// A gain that gives the weight 0.
inline constexpr float impossible_gain = -1e30F;

struct Weighing {
    float sum = 0;   ///< of the weights
    float unit = 1;  ///< what a weight of 1 became, in the scaling that prevents overflow
};

/// weights[i] *= exp(gains[i]), up to a common factor.
[[nodiscard]] Weighing weigh_by_gains(std::span<const float> gains, std::span<float> weights);

inline constexpr std::size_t product_block = 16;
[[nodiscard]] constexpr std::size_t whole_blocks(std::size_t count) {
    return (count + product_block - 1) / product_block * product_block;
}

/// Both have the same length, a multiple of product_block.
[[nodiscard]] float inner_product(std::span<const float> a, std::span<const float> b);

/// Replaces positive values, a multiple of product_block of them, by their logarithms.
void take_logarithms(std::span<float> values);

}  // namespace bni::bayes
