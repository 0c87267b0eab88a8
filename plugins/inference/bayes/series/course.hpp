// Each gene's levels along the timeline, on a common scale and with their noise.
#pragma once

#include <bni/call.hpp>

#include "timeline.hpp"

namespace bni::bayes::series {

/// What the design does to a gene on the way to a point.
enum class Treatment : std::uint8_t {
    none,
    pushed,   ///< a knockdown or a shift: the gene still follows its regulators
    clamped,  ///< a knockout or an over-expression: it does not
};

/// Every vector has an entry per point.
struct Course {
    /// From 0 to 1. Gaps are interpolated, and a start holds the best guess of the initial state.
    std::vector<float> levels;
    std::vector<float> variances;  ///< of a level, relative to `noise` squared; infinite in a gap
    std::vector<float> activity;   ///< how the gene's noise scales at this level; 1 on average
    std::vector<Treatment> treatments;
    float mean = 0;
    float noise = 0;  ///< a rough standard deviation of a level; 0 if the gene says nothing

    [[nodiscard]] bool informative() const { return noise > 0; }
};

struct Courses {
    Timeline timeline;
    std::vector<Course> genes;
    double log_base = 0;        ///< of the data, if they were found to be logarithms
    double noise_exponent = 0;  ///< the variance of the noise grows with the level to this power

    Courses(const Call& call, Timeline points);
};

}  // namespace bni::bayes::series
