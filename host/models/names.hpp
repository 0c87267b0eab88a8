// Gene names in formats that allow only identifiers.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace bni {

[[nodiscard]] constexpr bool is_identifier_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

/// A distinct identifier for each gene: HLA-A is HLA_A and 1-Mar is _1_Mar. One that is legal
/// stays, and the result does not depend on the order of the genes.
[[nodiscard]] std::vector<std::string> portable_names(std::span<const std::string> genes);

/// As a JSON string.
[[nodiscard]] std::string quoted_name(const std::string& name);

/// A line for each changed name: # HLA_A stands for "HLA-A"
[[nodiscard]] std::string renaming_comments(std::span<const std::string> genes,
                                            std::span<const std::string> portable);

struct Renaming {
    std::string portable;
    std::string original;
};

/// Reads what follows the # of such a line. Nothing for any other comment.
[[nodiscard]] std::optional<Renaming> parse_renaming(std::string_view comment);

}  // namespace bni
