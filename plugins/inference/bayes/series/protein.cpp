#include "protein.hpp"

#include <numeric>

namespace bni::bayes::series {
namespace {

/// Hill curves of order 2 that are half saturated at these shares of the protein's highest level.
constexpr std::array<float, curve_count> half_saturations{0.15F, 0.39F, 1.0F};

float response(std::size_t curve, float protein) {
    // The prior standard deviation of a regulator's full effect, in units of the target's noise.
    constexpr float size = 25;
    const float square = std::max(protein, 0.0F) * protein;
    return size * square / (square + half_saturations[curve] * half_saturations[curve]);
}

}  // namespace

float response_slope(std::size_t curve, float protein) {
    constexpr float reach = 0.03F;
    return (response(curve, protein + reach) - response(curve, protein - reach)) / (2 * reach);
}

void Testimony::add(const Testimony& other, float weight) {
    slopes.resize(other.slopes.size());
    curvatures.resize(other.slopes.size());
    for (std::size_t i = 0; i < slopes.size(); ++i) {
        slopes[i] += weight * other.slopes[i];
        curvatures[i] += weight * other.curvatures[i];
    }
}

Responses::Responses(std::span<const float> protein) : values_(curve_count * protein.size()) {
    for (std::size_t index = 0; index < curve_count; ++index) {
        const auto values = std::span(values_).subspan(index * protein.size(), protein.size());
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = response(index, protein[i]);
        const auto mean = static_cast<float>(std::accumulate(values.begin(), values.end(), 0.0) /
                                             static_cast<double>(values.size()));
        for (float& value : values) value -= mean;
    }
}

void Responses::blend(std::size_t index, const Blend& weights) {
    const std::size_t points = values_.size() / curve_count;
    for (std::size_t i = 0; i < points; ++i) {
        float sum = 0;
        for (std::size_t each = 0; each < curve_count; ++each)
            sum += weights[each] * curve(each)[i];
        values_[index * points + i] = sum;
    }
}

Protein::Protein(const Timeline& timeline, const Course& course, const Kinetics& kinetics) {
    if (!course.informative()) return;
    const double rate = kinetics.decay / std::max(kinetics.delay.protein_lifetime, 1e-6);
    const auto immediacy = static_cast<float>(kinetics.delay.immediacy);
    float protein = 0;
    float last_step = 0;
    float retained = 0;
    float from_end = 0;
    levels.reserve(timeline.size());
    for (std::size_t i = 0; i < timeline.size(); ++i) {
        if (timeline.is_start(i)) {
            levels.push_back(protein = course.levels[i]);
            continue;
        }
        if (timeline.points[i].step != last_step) {
            // The exact solution for a transcript that changes linearly over the step.
            last_step = timeline.points[i].step;
            retained = static_cast<float>(std::exp(-rate * last_step));
            from_end = static_cast<float>(1 + std::expm1(-rate * last_step) / (rate * last_step));
        }
        const float before = protein;
        protein = retained * protein + from_end * course.levels[i] +
                  (1 - retained - from_end) * course.levels[i - 1];
        levels.push_back(before + immediacy * (protein - before));
    }
    const float highest = std::max(std::ranges::max(levels), 0.01F);
    for (float& level : levels) level /= highest;
    noise = course.noise / highest;
}

// The departure is a fluctuation that fades at the common rate; this is its Kalman smoother.
std::vector<float> Protein::corrected(const Timeline& timeline, const Course& course,
                                      const Kinetics& kinetics, const Testimony& testimony) const {
    if (testimony.slopes.empty()) return levels;
    constexpr float share_of_noise = 0.5;
    const float variance = share_of_noise * noise * noise;
    std::vector<float> means(levels.size());
    std::vector<float> predictions(levels.size());
    std::vector<float> pulls(levels.size());  // of each point on the one before, when smoothing
    float mean = 0;
    float uncertainty = 0;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const float retained =
            timeline.is_start(i)
                ? 0
                : std::exp(static_cast<float>(-kinetics.decay) * timeline.points[i].step);
        const float before = uncertainty;
        uncertainty = retained * retained * before +
                      (1 - retained * retained) * variance * course.activity[i];
        pulls[i] = retained * before / uncertainty;
        predictions[i] = retained * mean;
        const float precision = 1 / uncertainty + std::max(testimony.curvatures[i], 0.0F);
        means[i] = mean = (predictions[i] / uncertainty + testimony.slopes[i]) / precision;
        uncertainty = 1 / precision;
    }
    for (std::size_t i = levels.size(); i-- > 1;)
        means[i - 1] += pulls[i] * (means[i] - predictions[i]);
    for (std::size_t i = 0; i < levels.size(); ++i) means[i] += levels[i];
    return means;
}

}  // namespace bni::bayes::series
