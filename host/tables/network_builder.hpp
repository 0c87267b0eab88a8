// What the readers of edge lists and SIF share.
#pragma once

#include <bni/model.hpp>
#include <optional>
#include <unordered_map>

#include "tables/text_table.hpp"

namespace bni::tables {

/// "+", "-", "+-", "?", or a word such as "represses".
[[nodiscard]] std::optional<Sign> sign_named(Cell cell);

/// A model whose genes are numbered as the file mentions them.
class NetworkBuilder {
public:
    explicit NetworkBuilder(const TextTable& table) : table_(&table) {}

    GeneIndex gene(Cell name);

    Model model;

private:
    const TextTable* table_;
    std::unordered_map<std::string, GeneIndex> numbers_;
};

/// CellNOptR's and1, and2, ... In SIF such a name is a gene only if it also has a line to itself.
[[nodiscard]] bool is_gate_name(const std::string& name);

/// Each line is `source relation target...`. Repeated edges are not merged.
[[nodiscard]] Model parse_sif(const TextTable& table);

}  // namespace bni::tables
