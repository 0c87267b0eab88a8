#include "kernels.hpp"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bni::bayes::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

Weighing weigh(std::span<const float> gains, std::span<float> weights) {
    // Below this a weight counts for nothing, and would soon be a slow subnormal number.
    constexpr float negligible = -50;
    const hn::CappedTag<float, 8> tag;
    const std::size_t lanes = hn::Lanes(tag);
    const std::size_t whole = gains.size() / lanes * lanes;

    auto highest = hn::Zero(tag);
    for (std::size_t i = 0; i < whole; i += lanes)
        highest = hn::Max(highest, hn::LoadU(tag, &gains[i]));
    float top = hn::GetLane(hn::MaxOfLanes(tag, highest));
    for (std::size_t i = whole; i < gains.size(); ++i) top = std::max(top, gains[i]);

    auto sums = hn::Zero(tag);
    const auto limit = hn::Set(tag, negligible);
    for (std::size_t i = 0; i < whole; i += lanes) {
        const auto gain = hn::LoadU(tag, &gains[i]) - hn::Set(tag, top);
        const auto weight = hn::IfThenElseZero(
            gain > limit, hn::LoadU(tag, &weights[i]) * hn::Exp(tag, hn::Max(gain, limit)));
        hn::StoreU(weight, tag, &weights[i]);
        sums += weight;
    }
    float sum = hn::GetLane(hn::SumOfLanes(tag, sums));
    for (std::size_t i = whole; i < gains.size(); ++i) {
        weights[i] = gains[i] - top > negligible ? weights[i] * std::exp(gains[i] - top) : 0;
        sum += weights[i];
    }
    return {sum, std::exp(std::max(-top, negligible))};
}

float multiply(std::span<const float> a, std::span<const float> b) {
    const hn::CappedTag<float, product_block / 2> tag;
    const std::size_t lanes = hn::Lanes(tag);
    auto even = hn::Zero(tag);
    auto odd = hn::Zero(tag);
    for (std::size_t i = 0; i < a.size(); i += 2 * lanes) {
        even = hn::MulAdd(hn::LoadU(tag, &a[i]), hn::LoadU(tag, &b[i]), even);
        odd = hn::MulAdd(hn::LoadU(tag, &a[i + lanes]), hn::LoadU(tag, &b[i + lanes]), odd);
    }
    return hn::GetLane(hn::SumOfLanes(tag, even + odd));
}

void logarithms(std::span<float> values) {
    const hn::CappedTag<float, product_block / 2> tag;
    for (std::size_t i = 0; i < values.size(); i += hn::Lanes(tag))
        hn::StoreU(hn::Log(tag, hn::LoadU(tag, &values[i])), tag, &values[i]);
}

}  // namespace bni::bayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bni::bayes {

HWY_EXPORT(weigh);
HWY_EXPORT(logarithms);
HWY_EXPORT(multiply);

Weighing weigh_by_gains(std::span<const float> gains, std::span<float> weights) {
    return HWY_DYNAMIC_DISPATCH(weigh)(gains, weights);
}

float inner_product(std::span<const float> a, std::span<const float> b) {
    return HWY_DYNAMIC_DISPATCH(multiply)(a, b);
}

void take_logarithms(std::span<float> values) { HWY_DYNAMIC_DISPATCH(logarithms)(values); }

}  // namespace bni::bayes
#endif
