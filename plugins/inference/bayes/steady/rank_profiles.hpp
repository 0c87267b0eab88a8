// Each gene's ranks over some samples. Ranks make counts, logarithms and 0/1 values alike, and tame
// outliers.
#pragma once

#include <bni/call.hpp>

namespace bni::bayes {

struct RankProfile {
    /// Centred, with a unit sum of squares, and 0 where a level is missing. Padded with zeros.
    AlignedVector<float> ranks;
    /// The degrees of freedom that the ranks are worth. Genes that are seen in only a few samples
    /// often agree perfectly by chance, so such a gene has only a few.
    double freedom = 0;
};

/// Where the samples may differ in depth, the ranks are cleared of what it explains.
[[nodiscard]] std::vector<RankProfile> rank_profiles(const Call& call,
                                                     std::span<const SampleIndex> samples);

}  // namespace bni::bayes
