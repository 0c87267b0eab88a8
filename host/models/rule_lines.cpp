#include "models/rule_lines.hpp"

#include <fmt/core.h>

#include "support/limits.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

constexpr std::string_view is_unresolved = " is unresolved: no rule was found";

}  // namespace

std::string unresolved_comment(const std::string& name) {
    return fmt::format("# {}{}\n", name, is_unresolved);
}

RuleLines::RuleLines(const ModelSource& source) : source_(source), text_(source.text) {
    for (std::string_view rest = text_; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
        rest.remove_prefix(std::min(rest.size(), line.size() + 1));
        if (line.size() > limits::line_bytes) {
            fail(line, fmt::format("the line is longer than the limit of {} MiB",
                                   limits::line_bytes >> 20U));
        }
        const std::size_t hash = line.find('#');
        if (hash != std::string_view::npos) read_comment(trim(line.substr(hash + 1)));
        blank_no_break_spaces(line.substr(0, hash));
        const std::string_view content = trim(line.substr(0, hash));
        if (!content.empty()) lines_.push_back(content);
    }
}

/// They come with rules that are pasted from a paper.
void RuleLines::blank_no_break_spaces(std::string_view part) {
    constexpr std::string_view space = "\u00A0";
    char* const start = text_.data() + (part.data() - text_.data());
    for (auto at = part.find(space); at != std::string_view::npos; at = part.find(space, at)) {
        std::fill_n(start + at, space.size(), ' ');
    }
}

void RuleLines::read_comment(std::string_view comment) {
    if (std::optional<Renaming> renaming = parse_renaming(comment)) {
        renamings_.push_back(std::move(*renaming));
    } else if (comment.ends_with(is_unresolved)) {
        unresolved_.insert(comment.substr(0, comment.size() - is_unresolved.size()));
    }
}

void RuleLines::fail(std::string_view at, const std::string& message) const {
    source_.fail(static_cast<std::size_t>(at.data() - text_.data()), message);
}

void RuleLines::note(const std::string& message) const { source_.note(message); }

GeneIndex RuleLines::gene(std::string_view name) {
    const auto [entry, added] = index_.try_emplace(name, static_cast<GeneIndex>(genes_.size()));
    if (added) {
        if (genes_.size() == limits::genes) {
            fail(name, fmt::format("it has more genes than the limit of {}", limits::genes));
        }
        genes_.emplace_back(name);
    }
    return entry->second;
}

StoredModel RuleLines::finish(std::vector<Rule> rules) {
    // A rule that somebody has typed over the 0 counts, even if the comment still stands.
    std::erase_if(rules, [&](const Rule& rule) {
        const Node& root = rule.nodes.back();
        return root.operation == BNI_NODE_CONSTANT && root.value == 0 &&
               unresolved_.contains(genes_[rule.target]);
    });
    std::unordered_set<std::string> taken(genes_.begin(), genes_.end());
    for (const auto& [portable, original] : renamings_) {
        const auto found = index_.find(portable);
        if (found == index_.end() || genes_[found->second] == original) continue;
        if (!original.empty() && taken.insert(original).second) {
            genes_[found->second] = original;
        } else {
            note(fmt::format("{} keeps its name, since '{}' is empty or another gene's", portable,
                             original));
        }
    }
    return {.model = {.genes = std::move(genes_), .rules = std::move(rules)}};
}

}  // namespace bni
