// Each random choice has a stream of its own, so that a seed gives the same kinetics and the same
// experiments whichever others are run, and whatever the noise.
#pragma once

#include <cstdint>

namespace bni::kinetic {

enum class Purpose : std::uint8_t { kinetics, perturbation, intrinsic_noise, measurement };

/// Tells an experiment from all others: the number of its kind, and its place within the kind.
[[nodiscard]] constexpr std::uint64_t experiment_key(std::uint64_t kind, std::uint64_t row) {
    return kind << 32U | row;
}

inline constexpr std::uint64_t wild_type_key = experiment_key(0, 0);

[[nodiscard]] constexpr std::uint64_t stream_for(Purpose purpose, std::uint64_t key) {
    return static_cast<std::uint64_t>(purpose) << 40U | key;
}

}  // namespace bni::kinetic
