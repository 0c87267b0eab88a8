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

/// Past its first `gzip_free_bytes`, a gzip file may grow this many times. The sparsest tables
/// grow about 500 times, and a run of one byte 1,000 times.
inline constexpr std::size_t gzip_growth = 700;
inline constexpr std::size_t gzip_free_bytes = std::size_t{32} << 20U;

}  // namespace bni::limits
