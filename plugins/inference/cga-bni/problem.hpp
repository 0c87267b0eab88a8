// What every part of one run of CGA-BNI reads.
#pragma once

#include <bni/canalysing/fitness.hpp>
#include <memory>

#include "paths.hpp"

namespace bni::cga {

/// The authors' program admits no free input that correlates less than this with its target.
inline constexpr double weakest_input = 0.1;

struct Problem {
    const Call& call;
    const Candidates& candidates;
    const Correlation& correlation;
    Constraints constraints;
    /// Whether to follow the authors' program where it differs from their paper.
    bool reference = false;
    std::size_t most_inputs = 0;
    std::vector<bool> frozen = {};  ///< genes that no mutation touches
};

struct Member : canalysing::Individual {
    /// Null unless paths are counted. Children share it until an edge changes.
    std::shared_ptr<const PathCounts> counts;
    /// With random starts: how far each one's attractor lies from each wild type.
    std::vector<std::int32_t> distances;
};

}  // namespace bni::cga
