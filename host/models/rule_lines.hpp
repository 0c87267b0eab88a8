// What the formats with one rule to a line share: lines, comments and the genes named so far.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "models/formats.hpp"
#include "models/names.hpp"

namespace bni {

/// Stands above the 0 that is written for a gene without a rule.
[[nodiscard]] std::string unresolved_comment(const std::string& name);

class RuleLines {
public:
    explicit RuleLines(const ModelSource& source);
    RuleLines(const RuleLines&) = delete;
    RuleLines& operator=(const RuleLines&) = delete;

    /// Trimmed and without comments; none is empty.
    [[nodiscard]] std::span<const std::string_view> lines() const { return lines_; }

    /// `at` is a part of a line, and gives the line and column.
    [[noreturn]] void fail(std::string_view at, const std::string& message) const;
    void note(const std::string& message) const;

    /// A name's first use makes it the next gene.
    GeneIndex gene(std::string_view name);
    [[nodiscard]] bool knows(std::string_view name) const { return index_.contains(name); }
    [[nodiscard]] std::span<const std::string> genes() const { return genes_; }

    /// The model with its original names, and without the rules that stand for unresolved genes.
    [[nodiscard]] StoredModel finish(std::vector<Rule> rules);

private:
    void blank_no_break_spaces(std::string_view part);
    void read_comment(std::string_view comment);

    const ModelSource& source_;
    std::string text_;
    std::vector<std::string_view> lines_;
    std::vector<std::string> genes_;
    std::unordered_map<std::string_view, GeneIndex> index_;
    std::vector<Renaming> renamings_;
    std::unordered_set<std::string_view> unresolved_;
};

}  // namespace bni
