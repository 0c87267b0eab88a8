#include "vector_loops.hpp"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "series/vector_loops.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bni::bayes::series::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, column_block>;
using Floats = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);

/// Some consecutive points of all columns, point by point: small enough for the first cache.
struct Block {
    float* values;
    std::size_t points;
    std::size_t width;

    [[nodiscard]] float* at(std::size_t point, std::size_t column) const {
        return values + point * width + column;
    }
};

void filter_block(const Block& block, const FilterStep* steps, float* states, Moments& moments) {
    for (std::size_t point = 0; point < block.points; ++point) {
        const FilterStep& step = steps[point];
        const Floats retained = hn::Set(tag, step.retained);
        const Floats intake = hn::Set(tag, step.intake);
        const Floats scale = hn::Set(tag, step.scale);
        const Floats carried = hn::Set(tag, step.carried);
        const Floats hidden = hn::Set(tag, step.hidden);
        float* values = block.at(point, 0);
        float* squares = moments.squares.data();
        float* sums = step.hidden == 0 ? nullptr : &moments.hidden[step.hidden_row * block.width];
        for (std::size_t column = 0; column < block.width; column += lanes) {
            const Floats input = hn::Load(tag, values + column);
            const Floats prediction =
                hn::MulAdd(retained, hn::Load(tag, states + column), intake * input);
            hn::Store(prediction * carried, tag, states + column);
            Floats value = prediction * scale;
            if (column < common_columns) {
                // These columns come filtered.
                value = hn::IfThenElse(hn::FirstN(tag, common_columns - column), input, value);
            }
            hn::Store(value, tag, values + column);
            hn::Store(hn::MulAdd(value, value, hn::Load(tag, squares + column)), tag,
                      squares + column);
            if (sums != nullptr) {
                hn::Store(hn::MulAdd(hidden, value, hn::Load(tag, sums + column)), tag,
                          sums + column);
            }
        }
    }
}

/// A tile of products that stays in registers over the whole block.
template <std::size_t Vectors>
HWY_INLINE void add_tile(const Block& block, std::size_t row, std::size_t column, float* products) {
    std::array<Floats, rows_at_once * Vectors> sums;
    const auto place = [&](std::size_t i) {
        return products + (row + i / Vectors) * block.width + column + i % Vectors * lanes;
    };
#pragma GCC unroll 12
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = hn::Load(tag, place(i));
    const float* values = block.values;
    for (std::size_t point = 0; point < block.points; ++point, values += block.width) {
#pragma GCC unroll 12
        for (std::size_t i = 0; i < sums.size(); ++i) {
            sums[i] = hn::MulAdd(hn::Set(tag, values[row + i / Vectors]),
                                 hn::Load(tag, values + column + i % Vectors * lanes), sums[i]);
        }
    }
#pragma GCC unroll 12
    for (std::size_t i = 0; i < sums.size(); ++i) hn::Store(sums[i], tag, place(i));
}

void accumulate(std::span<const FilterStep> steps, std::span<const float* const> inputs,
                Moments& moments) {
    constexpr std::size_t block_points = 32;
    const std::size_t width = moments.width;
    AlignedVector<float> memory((block_points + 1) * width);
    float* states = &memory[block_points * width];
    for (std::size_t first = 0; first < steps.size(); first += block_points) {
        const Block block{memory.data(), std::min(block_points, steps.size() - first), width};
        for (std::size_t point = 0; point < block.points; ++point) {
            *block.at(point, outcome_column) = steps[first + point].outcome;
            *block.at(point, own_column) = steps[first + point].own;
            *block.at(point, baseline_column) = steps[first + point].baseline;
        }
        for (std::size_t column = common_columns; column < inputs.size(); ++column) {
            if (inputs[column] == nullptr) continue;
            const float* from = inputs[column] + first;
            float* to = block.at(0, column);
#pragma GCC unroll 8
            for (std::size_t point = 0; point < block.points; ++point)
                to[point * width] = from[point];
        }
        filter_block(block, &steps[first], states, moments);
        for (std::size_t row = 0; row * width < moments.products.size(); row += rows_at_once) {
            std::size_t column = row / lanes * lanes;
            for (; column + 3 * lanes <= width; column += 3 * lanes) {
                add_tile<3>(block, row, column, moments.products.data());
            }
            if (column + 2 * lanes == width)
                add_tile<2>(block, row, column, moments.products.data());
            if (column + lanes == width) add_tile<1>(block, row, column, moments.products.data());
        }
    }
}

using Curves = std::array<Floats, curve_count>;

HWY_INLINE Curves load_curves(const float* first, std::size_t stride) {
    return {hn::Load(tag, first), hn::Load(tag, first + stride), hn::Load(tag, first + 2 * stride)};
}

HWY_INLINE void subtract(Curves& from, float weight, const Curves& values) {
    const Floats factor = hn::Set(tag, weight);
#pragma GCC unroll 3
    for (std::size_t i = 0; i < curve_count; ++i)
        from[i] = hn::NegMulAdd(factor, values[i], from[i]);
}

HWY_INLINE void subtract_squares(Curves& from, const Curves& values) {
#pragma GCC unroll 3
    for (std::size_t i = 0; i < curve_count; ++i)
        from[i] = hn::NegMulAdd(values[i], values[i], from[i]);
}

/// What the fit leaves of some candidates: their sums of squares and their products with the
/// outcome.
struct Remainder {
    Curves squares;
    Curves crosses;
};

// One more row of the Cholesky factor, for a vector of candidates and all curves at once.
HWY_INLINE Remainder remainder_of(const Fit& fit, std::size_t first, std::size_t stride) {
    const Moments& moments = fit.moments();
    const Choice& choice = fit.choice();
    const std::size_t size = choice.columns.size();
    Remainder left{load_curves(&moments.squares[first], stride),
                   load_curves(moments.row(outcome_column) + first, stride)};
    for (const std::uint32_t row : choice.hidden) {
        const Curves hidden = load_curves(moments.hidden_row(row) + first, stride);
        subtract_squares(left.squares, hidden);
        subtract(left.crosses, moments.hidden_row(row)[outcome_column], hidden);
    }
    std::array<Curves, max_model_columns> solved;
    for (std::size_t i = 0; i < size; ++i) {
        const std::uint32_t column = choice.columns[i];
        Curves values = load_curves(moments.row(column) + first, stride);
        for (const std::uint32_t row : choice.hidden) {
            const float* hidden = moments.hidden_row(row);
            subtract(values, hidden[column], load_curves(hidden + first, stride));
        }
        for (std::size_t j = 0; j < i; ++j)
            subtract(values, static_cast<float>(fit.factor(i, j)), solved[j]);
        const Floats scale = hn::Set(tag, static_cast<float>(fit.inverse_pivot(i)));
        solved[i] = {values[0] * scale, values[1] * scale, values[2] * scale};
        subtract_squares(left.squares, solved[i]);
        subtract(left.crosses, static_cast<float>(fit.factor(size, i)), solved[i]);
    }
    return left;
}

// A sampler needs four digits of a logarithm, which take a third of the work of seven. The
// mantissa goes into [0.71, 1.41), where the series of the inverse hyperbolic tangent is short.
HWY_INLINE Floats quick_log(Floats x) {
    const hn::RebindToSigned<Tag> integers;
    const auto bits = hn::BitCast(integers, x);
    const auto exponent = hn::ShiftRight<23>(bits - hn::Set(integers, 0x3F3504F3));
    const Floats mantissa = hn::BitCast(tag, bits - hn::ShiftLeft<23>(exponent));
    const Floats z = (mantissa - hn::Set(tag, 1)) / (mantissa + hn::Set(tag, 1));
    const Floats series = hn::MulAdd(z * z, hn::Set(tag, 0.676F), hn::Set(tag, 2));
    return hn::MulAdd(hn::ConvertTo(tag, exponent), hn::Set(tag, std::numbers::ln2_v<float>),
                      z * series);
}

/// (1 + x / 64)^64 for x up to 0, which is close to exp(x) wherever that matters in a sum with 1.
HWY_INLINE Floats quick_exp(Floats x) {
    Floats power =
        hn::Max(hn::MulAdd(x, hn::Set(tag, 1.0F / 64), hn::Set(tag, 1)), hn::Set(tag, 0.5F));
    for (int doubling = 0; doubling < 6; ++doubling) power *= power;
    return power;
}

void add_gains(const Fit& fit, const CandidateLayout& layout, std::span<const float> activator_bias,
               std::span<float> gains) {
    const Floats one = hn::Set(tag, 1);
    const Floats least_left = hn::Set(tag, 1e-4F);
    const Floats residual = hn::Set(tag, static_cast<float>(fit.residual()));
    const auto share = static_cast<float>(fit.moments().trusted_share);
    const Floats sharpness = hn::Set(tag, share * static_cast<float>(-fit.sharpness()));
    const Floats occam = hn::Set(tag, static_cast<float>(-tempering / 2));
    for (std::size_t first = 0; first < gains.size(); first += lanes) {
        const Remainder left = remainder_of(fit, layout.first + first, layout.stride);
        Curves each;
#pragma GCC unroll 3
        for (std::size_t i = 0; i < curve_count; ++i) {
            const Floats square = hn::Max(left.squares[i], one);
            const Floats explained = left.crosses[i] * left.crosses[i] / (square * residual);
            // The share applies to the data's part of the square, and not to the prior's 1.
            const Floats volume = hn::MulAdd(square, hn::Set(tag, share), hn::Set(tag, 1 - share));
            each[i] = hn::MulAdd(sharpness, quick_log(hn::Max(one - explained, least_left)),
                                 occam * quick_log(volume));
        }
        const Floats best = hn::Max(hn::Max(each[0], each[1]), each[2]);
        const Floats bias = hn::LoadU(tag, &activator_bias[first]);
        Floats sum = hn::Zero(tag);
#pragma GCC unroll 3
        for (std::size_t i = 0; i < curve_count; ++i) {
            const Floats sign_prior = hn::MulAdd(bias, hn::CopySign(one, left.crosses[i]), one);
            sum = hn::MulAdd(sign_prior, quick_exp(each[i] - best), sum);
        }
        HWY_ALIGN std::array<float, lanes> found;
        hn::Store(best + quick_log(sum * hn::Set(tag, 1.0F / curve_count)), tag, found.data());
        if (first + lanes <= gains.size()) {
            hn::StoreU(hn::LoadU(tag, &gains[first]) + hn::Load(tag, found.data()), tag,
                       &gains[first]);
        } else {
            for (std::size_t i = first; i < gains.size(); ++i) gains[i] += found[i - first];
        }
    }
}

}  // namespace bni::bayes::series::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bni::bayes::series {

HWY_EXPORT(accumulate);
HWY_EXPORT(add_gains);

void accumulate_moments(std::span<const FilterStep> steps, std::span<const float* const> inputs,
                        Moments& moments) {
    HWY_DYNAMIC_DISPATCH(accumulate)(steps, inputs, moments);
}

void add_candidate_gains(const Fit& fit, const CandidateLayout& layout,
                         std::span<const float> activator_bias, std::span<float> gains) {
    HWY_DYNAMIC_DISPATCH(add_gains)(fit, layout, activator_bias, gains);
}

}  // namespace bni::bayes::series
#endif
