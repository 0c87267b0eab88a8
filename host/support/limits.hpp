// The sizes past which input is refused. docs/limits.md states them for users.
#pragma once

#include <cstddef>

namespace bni::limits {

inline constexpr std::size_t genes = 200'000;
inline constexpr std::size_t samples = 2'000'000;
inline constexpr std::size_t cells = 1'000'000'000;  ///< genes times samples
inline constexpr std::size_t line_bytes = std::size_t{64} << 20U;
inline constexpr std::size_t file_bytes = std::size_t{4} << 30U;  ///< after decompression
inline constexpr std::size_t nesting = 1000;                      ///< of rules, JSON and XML

}  // namespace bni::limits
