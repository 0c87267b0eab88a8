// What a regulator's change of level does to its targets, in units of its deletion.
#pragma once

#include <array>

#include "responses.hpp"

namespace bni::bayes {

/// A regulator's push on a target in one condition. The target moves by the edge's weight times
/// `mean`, and by a further random amount, because the curve is only roughly known. Both are
/// scaled so that the weight has a standard normal prior and the target is in units of noise.
struct Activity {
    std::uint32_t condition = 0;
    float mean = 0;
    float variance = 0;
};

/// How the effect of a regulator grows with the share by which its level falls or rises.
struct DoseCurve {
    double prior = 0;
    double steepness = 0;
    double rise = 0;    ///< the effect of an unlimited rise, relative to that of a deletion
    double misfit = 0;  ///< the standard deviation around the curve at full effect
    double strength = 1;
};

/// Most promoters are saturated in the wild type, and notice only a nearly complete loss of their
/// regulator. The others follow its level.
inline constexpr std::array dose_curves{DoseCurve{0.73, 4, 0.4, 0.17, 1},
                                        DoseCurve{0.27, 1.5, 1, 0.25, 1.2}};

/// The conditions in which a regulator acts, under one curve.
struct ActivityColumn {
    std::vector<Activity> entries;
    std::size_t imposed = 0;  ///< so many entries, the first, come from its own perturbations
};

using Activities = std::array<ActivityColumn, dose_curves.size()>;

[[nodiscard]] Activities activities_of(GeneIndex regulator, const Design& design,
                                       const Responses& responses);

}  // namespace bni::bayes
