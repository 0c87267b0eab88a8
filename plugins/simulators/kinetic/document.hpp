// The texts that the simulator reads.
#pragma once

#include <bni/error.hpp>
#include <bni/result.hpp>
#include <charconv>
#include <cmath>
#include <optional>

namespace bni::kinetic {

struct Document {
    std::string origin;  ///< the file, for messages
    std::string_view text;

    /// Throws UnsupportedInput with the line of the byte at `offset`.
    [[noreturn]] void refuse(std::size_t offset, const std::string& message) const {
        const auto line = 1 + std::ranges::count(text.substr(0, offset), '\n');
        throw UnsupportedInput(origin + ":" + std::to_string(line) + ": " + message);
    }
    /// `part` is a view into the text.
    [[noreturn]] void refuse(std::string_view part, const std::string& message) const {
        refuse(static_cast<std::size_t>(part.data() - text.data()), message);
    }
};

/// The label "<name>.origin", if there is one, tells where the document came from.
[[nodiscard]] inline std::optional<Document> find_document(std::span<const Item> items,
                                                           const std::string& name) {
    const Item* content = find_item(items, name);
    if (content == nullptr) return std::nullopt;
    const Item* origin = find_item(items, name + ".origin");
    return Document{origin != nullptr ? origin->text : name, content->text};
}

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
