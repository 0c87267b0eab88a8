// The one rule evaluator. A word holds a gene's value in 64 states, one per lane.
#pragma once

#include <bni/rule.hpp>

namespace bni {

/// Owns scratch space, so each thread needs its own.
class Evaluator {
public:
    /// `state` has a word per gene.
    [[nodiscard]] Word operator()(const Rule& rule, std::span<const Word> state) {
        return evaluate(rule, [&](std::size_t input) { return state[rule.regulators[input]]; });
    }

    /// `input_word(i)` gives the word of the rule's i-th regulator.
    template <class InputWord>
    [[nodiscard]] Word evaluate(const Rule& rule, InputWord&& input_word) {
        if (values_.size() < rule.nodes.size()) values_.resize(rule.nodes.size());
        Word value = 0;
        for (std::size_t i = 0; i < rule.nodes.size(); ++i) {
            const Node& node = rule.nodes[i];
            value = node.operation == BNI_NODE_INPUT
                        ? input_word(static_cast<std::size_t>(node.value))
                        : gate(rule, node);
            values_[i] = value;
        }
        return value;
    }

private:
    using Operands = std::span<const std::uint32_t>;

    [[nodiscard]] Word read(std::uint32_t code) const {
        const Operand operand{code};
        return values_[operand.node()] ^ broadcast(operand.negated());
    }

    [[nodiscard]] Word gate(const Rule& rule, const Node& node) {
        const Operands operands = rule.operands_of(node);
        Word value = 0;
        switch (node.operation) {
            case BNI_NODE_AND:
                for (const auto code : operands) value |= ~read(code);
                return ~value;
            case BNI_NODE_OR:
                for (const auto code : operands) value |= read(code);
                return value;
            case BNI_NODE_XOR:
                for (const auto code : operands) value ^= read(code);
                return value;
            case BNI_NODE_THRESHOLD: return threshold(operands, rule.words_of(node), node.value);
            case BNI_NODE_TABLE: return table(operands, rule.words_of(node));
            case BNI_NODE_ROWS:
                return rows(operands, rule.words_of(node), static_cast<std::size_t>(node.value));
            default: return broadcast(node.value != 0);
        }
    }

    [[nodiscard]] Word threshold(Operands operands, BitColumn weights, std::int64_t bound) {
        // Unsigned sums wrap as two's complement does, so negative weights need no special case.
        lanes_.assign(word_bits, 0);
        for (std::size_t i = 0; i < operands.size(); ++i) {
            for_each_one(read(operands[i]), [&](std::size_t lane) { lanes_[lane] += weights[i]; });
        }
        Word value = 0;
        for (std::size_t lane = 0; lane < word_bits; ++lane) {
            value |= static_cast<Word>(static_cast<std::int64_t>(lanes_[lane]) >= bound) << lane;
        }
        return value;
    }

    [[nodiscard]] Word table(Operands operands, BitColumn outputs) {
        // Halving the table once per input costs 2^k steps, and a look-up per lane 64 k.
        constexpr std::size_t widest_to_halve = 7;
        if (operands.size() > widest_to_halve) {
            transpose_keys(operands);
            Word value = 0;
            for (std::size_t lane = 0; lane < word_bits; ++lane) {
                value |= static_cast<Word>(bit_at(outputs, lanes_[lane])) << lane;
            }
            return value;
        }
        std::size_t size = std::size_t{1} << operands.size();
        if (lanes_.size() < size) lanes_.resize(size);
        for (std::size_t row = 0; row < size; ++row) lanes_[row] = broadcast(bit_at(outputs, row));
        for (const auto code : operands) {
            const Word input = read(code);
            size /= 2;
            for (std::size_t row = 0; row < size; ++row) {
                lanes_[row] = (lanes_[2 * row] & ~input) | (lanes_[2 * row + 1] & input);
            }
        }
        return lanes_[0];
    }

    [[nodiscard]] Word rows(Operands operands, BitColumn words, std::size_t row_count) {
        const std::size_t width = transpose_keys(operands.first(operands.size() - 1));
        const BitColumn outputs = words.subspan(row_count * width);
        Word value = read(operands.back());
        for (std::size_t lane = 0; lane < word_bits; ++lane) {
            const Word* key = lanes_.data() + lane * width;
            std::size_t low = 0;
            std::size_t high = row_count;
            while (low < high) {
                const std::size_t middle = (low + high) / 2;
                const Word* row = words.data() + middle * width;
                const auto [in_row, in_key] = std::mismatch(row, row + width, key);
                if (in_row == row + width) {
                    set_bit({&value, 1}, lane, bit_at(outputs, middle));
                    break;
                }
                if (*in_row < *in_key) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
        }
        return value;
    }

    /// Leaves each lane's pattern of operands in `lanes_`, and returns its width in words.
    std::size_t transpose_keys(Operands operands) {
        const std::size_t width = words_for(operands.size());
        lanes_.assign(word_bits * width, 0);
        for (std::size_t i = 0; i < operands.size(); ++i) {
            for_each_one(read(operands[i]), [&](std::size_t lane) {
                lanes_[lane * width + i / word_bits] |= Word{1} << (i % word_bits);
            });
        }
        return width;
    }

    std::vector<Word> values_;
    std::vector<Word> lanes_;
};

/// The rule's output for every sample of `states`, which has a column per gene.
[[nodiscard]] inline std::vector<Word> evaluate_column(const Rule& rule, const BitMatrix& states) {
    Evaluator evaluator;
    std::vector<Word> outputs(words_for(states.length));
    for (std::size_t w = 0; w < outputs.size(); ++w) {
        const auto input_word = [&](std::size_t i) { return states[rule.regulators[i]][w]; };
        outputs[w] = evaluator.evaluate(rule, input_word) & low_bits(states.length - w * word_bits);
    }
    return outputs;
}

/// Word `w` of the column that counts through all patterns: bit `input` of each pattern's index.
[[nodiscard]] constexpr Word pattern_word(std::size_t input, std::size_t w) {
    constexpr std::size_t inputs_per_word = 6;
    if (input >= inputs_per_word) return broadcast(((w >> (input - inputs_per_word)) & 1U) != 0);
    const std::size_t run = std::size_t{1} << input;
    return (all_ones / ((Word{1} << run) + 1)) << run;
}

/// The complete table, with the first regulator as the lowest bit. It takes 2^k bits.
[[nodiscard]] inline std::vector<Word> truth_table(const Rule& rule) {
    const std::size_t patterns = std::size_t{1} << rule.regulators.size();
    Evaluator evaluator;
    std::vector<Word> outputs(words_for(patterns));
    for (std::size_t w = 0; w < outputs.size(); ++w) {
        const auto input_word = [w](std::size_t input) { return pattern_word(input, w); };
        outputs[w] = evaluator.evaluate(rule, input_word) & low_bits(patterns);
    }
    return outputs;
}

}  // namespace bni
