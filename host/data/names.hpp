// Joins files by the names of genes and samples.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace bni::tables {

class NameIndex {
public:
    explicit NameIndex(std::span<const std::string> names);

    /// The first with that spelling, or else the only one that differs from it in case alone.
    [[nodiscard]] std::optional<std::uint32_t> find(const std::string& name) const;
    /// Each of the index's names counts once.
    [[nodiscard]] std::size_t count_found(std::span<const std::string> names) const;

private:
    std::unordered_map<std::string, std::uint32_t> exact_;
    std::unordered_map<std::string, std::optional<std::uint32_t>> folded_;
};

[[nodiscard]] inline std::size_t count_different(std::span<const std::string> names) {
    return NameIndex(names).count_found(names);
}

/// Gives repeats the endings _2, _3, ..., and skips the endings that are taken.
void make_unique_names(std::vector<std::string>& names);

}  // namespace bni::tables
