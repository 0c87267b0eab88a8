// Checks that make a rule from outside safe to evaluate.
#pragma once

#include <bni/error.hpp>
#include <bni/rule.hpp>

namespace bni {

/// Throws a failed run's Error unless `condition` holds.
inline void require(bool condition, const char* complaint) {
    if (!condition) throw Error(BNI_FAILED, complaint);
}

[[nodiscard]] constexpr bool is_sign(Sign sign) {
    return sign >= BNI_SIGN_NEGATIVE && sign <= BNI_SIGN_DUAL;
}

inline void check_rows(const Node& node, BitColumn words) {
    require(node.operand_count > 0, "a partial table has no fallback operand");
    const auto rows = static_cast<std::uint64_t>(node.value);
    const std::size_t width = words_for(node.operand_count - 1);
    require(rows <= UINT32_MAX && rows * width + words_for(rows) <= words.size(),
            "a partial table has fewer words than its rows need");
    for (std::size_t row = 1; row < rows; ++row) {
        const Word* key = words.data() + row * width;
        require(std::lexicographical_compare(key - width, key, key, key + width),
                "the keys of a partial table do not rise");
    }
}

inline void check_node(const Rule& rule, std::size_t index) {
    const Node& node = rule.nodes[index];
    require(std::size_t{node.first_operand} + node.operand_count <= rule.operands.size() &&
                node.first_word <= rule.words.size(),
            "a node points past its rule's operands or words");
    for (const std::uint32_t code : rule.operands_of(node)) {
        require(Operand{code}.node() < index, "an operand does not come before its user");
    }
    const BitColumn words = rule.words_of(node);
    switch (node.operation) {
        case BNI_NODE_CONSTANT:
            return require(node.value == 0 || node.value == 1, "a constant is neither 0 nor 1");
        case BNI_NODE_INPUT:
            return require(node.value >= 0 && node.value < std::ssize(rule.regulators),
                           "an input is not among its rule's regulators");
        case BNI_NODE_AND:
        case BNI_NODE_OR:
        case BNI_NODE_XOR: return require(node.operand_count > 0, "a gate has no operand");
        case BNI_NODE_THRESHOLD:
            return require(node.operand_count <= words.size(), "a threshold lacks weights");
        case BNI_NODE_TABLE:
            require(node.operand_count <= BNI_MAX_TABLE_INPUTS, "a table has over 16 inputs");
            return require(words_for(std::size_t{1} << node.operand_count) <= words.size(),
                           "a table has fewer outputs than patterns");
        case BNI_NODE_ROWS: return check_rows(node, words);
        default: return require(false, "a node has an unknown operation");
    }
}

inline void check_rule(const Rule& rule, std::size_t gene_count) {
    require(rule.target < gene_count, "a rule's target is not a gene");
    require(!rule.nodes.empty(), "a rule has no nodes");
    require(rule.weight > 0 && rule.weight < infinity, "a rule's weight is not a positive number");
    std::vector<GeneIndex> sorted = rule.regulators;
    std::sort(sorted.begin(), sorted.end());
    require(sorted.empty() || sorted.back() < gene_count, "a rule's regulator is not a gene");
    require(std::adjacent_find(sorted.begin(), sorted.end()) == sorted.end(),
            "a rule lists a regulator twice");
    require((rule.signs.empty() || rule.signs.size() == sorted.size()) &&
                std::all_of(rule.signs.begin(), rule.signs.end(), is_sign),
            "a rule's signs are not one BNI_SIGN_* per regulator");
    for (std::size_t index = 0; index < rule.nodes.size(); ++index) check_node(rule, index);
}

}  // namespace bni
