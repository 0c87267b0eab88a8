// Numbers in the documents that the simulator reads.
#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>

namespace bni::kinetic {

/// A finite number. GeneNetWeaver writes a decimal comma where the user's locale has one.
[[nodiscard]] inline std::optional<double> parse_number(std::string text) {
    std::ranges::replace(text, ',', '.');
    const char* end = text.data() + text.size();
    double value = 0;
    const auto [stop, error] = std::from_chars(text.data() + (text[0] == '+' ? 1 : 0), end, value);
    if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
    return value;
}

}  // namespace bni::kinetic
