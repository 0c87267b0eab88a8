// A regulator acts through its protein, which follows its transcript with a lag and is not
// measured.
#pragma once

#include "course.hpp"
#include "kinetics.hpp"
#include "vector_loops.hpp"

namespace bni::bayes::series {

/// What targets say about a protein's departure from the course that its transcript predicts: the
/// slope and the curvature of their log likelihood, per point.
struct Testimony {
    std::vector<float> slopes;
    std::vector<float> curvatures;

    void add(const Testimony& other, float weight);
};

using Blend = std::array<float, curve_count>;

/// The inputs that a regulator offers its targets: each response curve at each point, centred.
class Responses {
public:
    Responses() = default;
    explicit Responses(std::span<const float> protein);

    /// Null for a gene that says nothing.
    [[nodiscard]] const float* curve(std::size_t index) const {
        return values_.empty() ? nullptr : &values_[index * values_.size() / curve_count];
    }

    /// Replaces one curve by a weighted sum of all.
    void blend(std::size_t index, const Blend& weights);

private:
    std::vector<float> values_;
};

/// The protein that drives the step to each point, as a share of its highest level.
struct Protein {
    std::vector<float> levels;  ///< empty for a gene that says nothing
    float noise = 0;            ///< of the gene's measurements, on this scale

    Protein() = default;
    Protein(const Timeline& timeline, const Course& course, const Kinetics& kinetics);

    /// The levels, corrected by what the targets say.
    [[nodiscard]] std::vector<float> corrected(const Timeline& timeline, const Course& course,
                                               const Kinetics& kinetics,
                                               const Testimony& testimony) const;
};

/// The slope of a response curve at a protein level.
[[nodiscard]] float response_slope(std::size_t curve, float protein);

}  // namespace bni::bayes::series
