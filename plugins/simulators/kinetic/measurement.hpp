// What an instrument does to the true levels.
#pragma once

#include "plan.hpp"

namespace bni::kinetic {

/// `instrument` is microarray, lognormal, normal or lognormal-normal. `scale` multiplies its
/// standard deviations.
void add_measurement_noise(const Call& call, const Plan& plan, std::string_view instrument,
                           double scale, Recording& recording);

/// Divides all levels by the highest mRNA level, and returns that.
double normalise(Recording& recording);

}  // namespace bni::kinetic
