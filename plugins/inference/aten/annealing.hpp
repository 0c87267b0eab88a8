// Simulated annealing of an AND/OR tree.
#pragma once

#include <bni/fitting/examples.hpp>

namespace bni::aten {

using fitting::Examples;
using fitting::Weight;
using fitting::Weights;

/// Twice a gene's index, plus one if it is negated. An unknown value meets neither literal.
using Literal = std::uint32_t;
/// An AND of literals, in rising order.
using Product = std::vector<Literal>;

/// The rows that meet a product.
[[nodiscard]] std::vector<Word> rows_of(const Examples& examples, const Product& product);

/// The products that a tree is built from.
class Features {
public:
    /// Both literals of each gene.
    Features(const Examples& examples, const fitting::Genes& genes);
    Features(const Examples& examples, std::vector<Product> given);

    /// Whether an AND of the two would repeat a feature, or join a literal with its negation.
    [[nodiscard]] bool clash(std::size_t a, std::size_t b) const {
        return clashes_.empty() ? a / 2 == b / 2 : bit_at(clashes_[a], b);
    }

    std::vector<Product> products;
    BitMatrix rows;

private:
    void fill_rows(const Examples& examples);

    BitMatrix clashes_;  ///< empty for plain literals, of which there may be very many
};

struct Schedule {
    std::size_t steps = 0;
    std::int64_t hottest = 0;  ///< the temperature's power of ten at the start
    std::int64_t coldest = 0;  ///< and the one that the end approaches
    std::size_t max_literals = 0;
    bool keeps_best = false;  ///< else the last tree
};

/// The terms of an OR that predicts `wanted` on the rows that have a weight.
[[nodiscard]] std::vector<Product> anneal(const Features& features, BitColumn wanted,
                                          const Weights& weights, const Schedule& schedule,
                                          Random& random);

}  // namespace bni::aten
