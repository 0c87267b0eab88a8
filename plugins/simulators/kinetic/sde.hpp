// Steady states and time series with the noise of transcription and decay.
#pragma once

#include "plan.hpp"

namespace bni::kinetic {

struct IntrinsicNoise {
    double strength = 0;
    int steps_per_unit = 1;  ///< of time
};

/// Runs all of the plan. `wild_type` is the noise-free one, and `settling_times` has, per series,
/// the time that a steady state takes without noise.
void record_with_noise(const Call& call, const KineticModel& model, const State& wild_type,
                       const Plan& plan, std::span<const double> settling_times,
                       IntrinsicNoise noise, Recording& recording);

}  // namespace bni::kinetic
