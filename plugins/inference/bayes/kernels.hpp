// The sampler's vector loop.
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

}  // namespace bni::bayes
