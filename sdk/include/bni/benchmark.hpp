// What the simulators of benchmark data share.
#pragma once

#include <bni/error.hpp>
#include <cstddef>

namespace bni {

/// Refuses a design before any work is spent on it, if its values would fill gigabytes.
inline void require_manageable_design(std::size_t genes, std::size_t samples) {
    constexpr std::size_t most_values = 200'000'000;
    constexpr std::size_t most_samples = 2'000'000;
    if (samples <= most_samples && genes * samples <= most_values) return;
    throw BadParameter(std::to_string(samples) + " samples of " + std::to_string(genes) +
                       " genes are too many (the limits are 2 million samples and 200 million "
                       "values); set experiments=timeseries, or fewer series or points");
}

}  // namespace bni
