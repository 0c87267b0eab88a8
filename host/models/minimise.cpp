#include "models/minimise.hpp"

#include <boost/container/small_vector.hpp>

namespace bni {
namespace {

/// A complete table. The usual one, of up to six inputs, needs no allocation.
struct TruthTable {
    std::size_t inputs = 0;
    boost::container::small_vector<Word, 1> words = {};

    [[nodiscard]] std::size_t rows() const { return std::size_t{1} << inputs; }

    [[nodiscard]] bool is_constant(bool value) const {
        const Word expected = broadcast(value) & low_bits(rows());
        return std::all_of(words.begin(), words.end(), [&](Word word) { return word == expected; });
    }

    /// The half in which the last input has this value.
    [[nodiscard]] TruthTable half(bool value) const {
        if (words.size() == 1) {
            return {inputs - 1, {(words[0] >> (value ? rows() / 2 : 0)) & low_bits(rows() / 2)}};
        }
        const auto size = static_cast<std::ptrdiff_t>(words.size() / 2);
        const auto first = words.begin() + (value ? size : 0);
        return {inputs - 1, {first, first + size}};
    }

    /// The inverse of half().
    [[nodiscard]] static TruthTable joined(TruthTable off, const TruthTable& on) {
        if (off.rows() < word_bits) {
            off.words[0] |= on.words[0] << off.rows();
        } else {
            for (const Word word : on.words) off.words.push_back(word);
        }
        ++off.inputs;
        return off;
    }

    friend TruthTable operator~(TruthTable table) {
        for (Word& word : table.words) word = ~word & low_bits(table.rows());
        return table;
    }
    friend TruthTable operator&(TruthTable a, const TruthTable& b) {
        for (std::size_t w = 0; w < a.words.size(); ++w) a.words[w] &= b.words[w];
        return a;
    }
    friend TruthTable operator|(TruthTable a, const TruthTable& b) {
        for (std::size_t w = 0; w < a.words.size(); ++w) a.words[w] |= b.words[w];
        return a;
    }
};

/// Minato and Morreale's irredundant sum of primes. It adds cubes that cover all of `must` and
/// nothing outside `may`, and returns what they cover.
TruthTable add_cover(const TruthTable& must, const TruthTable& may, std::vector<Cube>& cubes) {
    if (must.is_constant(false)) return must;
    if (may.is_constant(true)) {
        cubes.emplace_back();
        return may;
    }
    const auto cover_half = [&](bool value) {
        const std::size_t first = cubes.size();
        TruthTable covered =
            add_cover(must.half(value) & ~may.half(!value), may.half(value), cubes);
        for (std::size_t i = first; i < cubes.size(); ++i) {
            cubes[i].push_back(static_cast<std::uint32_t>(2 * (must.inputs - 1)) + (value ? 0 : 1));
        }
        return covered;
    };
    const TruthTable on = cover_half(true);
    const TruthTable off = cover_half(false);
    const TruthTable both = add_cover((must.half(false) & ~off) | (must.half(true) & ~on),
                                      may.half(false) & may.half(true), cubes);
    return TruthTable::joined(off | both, on | both);
}

bool has_empty_cube(const std::vector<Cube>& cubes) {
    return std::any_of(cubes.begin(), cubes.end(), [](const Cube& cube) { return cube.empty(); });
}

}  // namespace

Operand factor_cubes(Formula& formula, std::span<const Operand> inputs, std::vector<Cube> cubes) {
    const auto operand_of = [&](std::uint32_t literal) {
        return inputs[literal / 2].equals(literal % 2 == 0);
    };
    std::vector<Operand> terms;
    std::vector<std::size_t> uses(2 * inputs.size());
    while (!cubes.empty()) {
        if (has_empty_cube(cubes)) return Formula::constant(true);
        const auto count_uses = [&](const std::vector<Cube>& among) {
            std::fill(uses.begin(), uses.end(), 0);
            for (const Cube& cube : among) {
                for (const std::uint32_t literal : cube) ++uses[literal];
            }
        };
        count_uses(cubes);
        const auto commonest =
            static_cast<std::uint32_t>(std::max_element(uses.begin(), uses.end()) - uses.begin());
        std::vector<Cube> with;
        std::vector<Cube> without;
        for (Cube& cube : cubes) {
            const bool has = std::find(cube.begin(), cube.end(), commonest) != cube.end();
            (has ? with : without).push_back(std::move(cube));
        }
        cubes = std::move(without);

        count_uses(with);
        const auto is_shared = [&](std::uint32_t literal) { return uses[literal] == with.size(); };
        std::vector<Operand> factors;
        for (const std::uint32_t literal : with[0]) {
            if (is_shared(literal)) factors.push_back(operand_of(literal));
        }
        for (Cube& cube : with) std::erase_if(cube, is_shared);
        if (!has_empty_cube(with)) {
            factors.push_back(factor_cubes(formula, inputs, std::move(with)));
        } else if (factors.size() == 1) {
            // A | (!A & B) is A | B.
            for (Cube& cube : cubes) std::erase(cube, commonest ^ 1U);
        }
        terms.push_back(formula.all_of(std::move(factors)));
    }
    return formula.any_of(std::move(terms));
}

Operand minimise_table(Formula& formula, std::span<const Operand> inputs, BitColumn outputs) {
    TruthTable table{inputs.size()};
    for (const Word word : outputs.first(words_for(table.rows()))) {
        table.words.push_back(word & low_bits(table.rows()));
    }
    const auto factored = [&](const TruthTable& function) {
        std::vector<Cube> cubes;
        add_cover(function, function, cubes);
        return factor_cubes(formula, inputs, std::move(cubes));
    };
    // A product of sums can be far shorter than a sum of products.
    const Operand sum = factored(table);
    const Operand product = !factored(~table);
    return formula[product].literals < formula[sum].literals ? product : sum;
}

}  // namespace bni
