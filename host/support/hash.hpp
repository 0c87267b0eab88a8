// The one hash: for inputs, plugin libraries, downloads and random keys.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace bni {

/// In lower-case hexadecimal.
[[nodiscard]] std::string sha256(std::string_view bytes);

/// The first 64 bits of sha256().
[[nodiscard]] std::uint64_t hash64(std::string_view bytes);

}  // namespace bni
