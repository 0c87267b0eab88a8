#include "models/names.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

#include "support/json.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

constexpr std::string_view stands_for = " stands for ";

bool is_reserved_word(std::string_view name) {
    static constexpr auto words = std::to_array<std::string_view>(
        {"all", "and", "any", "false", "maj", "not", "or", "sumgt", "sumis", "sumlt", "targets",
         "timegt", "timeis", "timelt", "true", "xor"});
    return std::binary_search(words.begin(), words.end(), lower_case(name));
}

std::string as_identifier(std::string_view name) {
    std::string identifier;
    bool in_run = false;
    for (const char c : name) {
        const bool legal = is_identifier_character(c);
        if (legal || !in_run) identifier += legal ? c : '_';
        in_run = !legal;
    }
    const bool starts_badly = identifier.empty() || (identifier[0] >= '0' && identifier[0] <= '9');
    return starts_badly || is_reserved_word(identifier) ? '_' + identifier : identifier;
}

}  // namespace

std::vector<std::string> portable_names(std::span<const std::string> genes) {
    std::vector<std::string> names;
    std::vector<std::size_t> changed;
    for (const std::string& gene : genes) {
        names.push_back(as_identifier(gene));
        if (names.back() != gene) changed.push_back(names.size() - 1);
    }
    if (changed.empty()) return names;
    std::sort(changed.begin(), changed.end(),
              [&](std::size_t a, std::size_t b) { return genes[a] < genes[b]; });
    std::unordered_set<std::string> taken(genes.begin(), genes.end());
    std::unordered_map<std::string, std::size_t> clashes;
    for (const std::size_t gene : changed) {
        const std::string base = names[gene];
        while (!taken.insert(names[gene]).second) {
            names[gene] = base + '_' + std::to_string(++clashes[base] + 1);
        }
    }
    return names;
}

std::string quoted_name(const std::string& name) {
    const auto needs_no_escape = [](char c) {
        return c >= ' ' && c <= '~' && c != '"' && c != '\\';
    };
    if (std::all_of(name.begin(), name.end(), needs_no_escape)) return '"' + name + '"';
    return std::string(trim(json_text(name, -1)));
}

std::string renaming_comments(std::span<const std::string> genes,
                              std::span<const std::string> portable) {
    std::string text;
    for (std::size_t gene = 0; gene < genes.size(); ++gene) {
        if (genes[gene] == portable[gene]) continue;
        text += "# " + portable[gene] + std::string(stands_for) + quoted_name(genes[gene]) + '\n';
    }
    return text;
}

std::optional<Renaming> parse_renaming(std::string_view comment) {
    const std::size_t middle = comment.find(stands_for);
    if (middle == std::string_view::npos) return std::nullopt;
    const std::string_view name = trim(comment.substr(middle + stands_for.size()));
    if (!name.starts_with('"')) return std::nullopt;
    const Json original = Json::parse(name, nullptr, false);
    if (!original.is_string()) return std::nullopt;
    return Renaming{std::string(trim(comment.substr(0, middle))), original.get<std::string>()};
}

}  // namespace bni
