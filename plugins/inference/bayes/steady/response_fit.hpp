// The regression of one target's responses on the activities of its regulators.
#pragma once

#include "activity.hpp"

namespace bni::bayes {

/// Holds a set of regulators, with their weights integrated out. A regulator adds variance as
/// well as a mean, but only in the few conditions where it acts, so trying one costs a pass over
/// those and a small factorisation.
class ResponseFit {
public:
    explicit ResponseFit(std::span<const Response> target) : target_(target) {}

    void add(std::span<const Activity> regulator);
    void clear();

    /// The log evidence that `regulator` would add.
    [[nodiscard]] double gain(std::span<const Activity> regulator);

    /// The posterior mean of its weight over its standard deviation, if it were added.
    [[nodiscard]] double effect(std::span<const Activity> regulator);

private:
    /// Fills `trial_` with the system extended by the regulator. Returns the change in the log
    /// likelihood of the responses under weights of zero.
    double extend(std::span<const Activity> regulator);
    /// Eliminates `trial_` in place. Returns the log evidence for weights other than zero.
    double eliminate();

    std::span<const Response> target_;
    std::size_t size_ = 0;
    std::vector<float> added_variance_ = std::vector<float>(target_.size());
    std::vector<float> means_;  ///< per regulator, then per condition
    /// Row by row: the weights' posterior precision up to the diagonal, after the cross-product
    /// with the responses.
    std::vector<double> system_;
    std::vector<double> trial_;
    double weights_evidence_ = 0;
};

}  // namespace bni::bayes
