#include "data/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "support/text.hpp"

namespace bni::tables {

NameIndex::NameIndex(std::span<const std::string> names) {
    for (std::uint32_t index = 0; index < names.size(); ++index) {
        if (!exact_.emplace(names[index], index).second) continue;
        const auto [place, added] = folded_.emplace(lower_case(names[index]), index);
        if (!added) place->second.reset();
    }
}

std::optional<std::uint32_t> NameIndex::find(const std::string& name) const {
    if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
    const auto found = folded_.find(lower_case(name));
    return found == folded_.end() ? std::nullopt : found->second;
}

std::size_t NameIndex::count_found(std::span<const std::string> names) const {
    std::unordered_set<std::size_t> found;
    for (const std::string& name : names) {
        if (const auto place = find(name)) found.insert(*place);
    }
    return found.size();
}

void make_unique_names(std::vector<std::string>& names) {
    std::unordered_set<std::string> taken(names.begin(), names.end());
    if (taken.size() == names.size()) return;
    std::unordered_map<std::string, std::size_t> uses;
    for (std::string& name : names) {
        std::size_t& count = uses[name];
        if (++count == 1) continue;
        while (!taken.insert(fmt::format("{}_{}", name, count)).second) ++count;
        name = fmt::format("{}_{}", name, count);
    }
}

}  // namespace bni::tables
