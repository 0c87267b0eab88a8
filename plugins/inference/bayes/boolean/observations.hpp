// 0/1 data as the inputs and outputs of rules.
#pragma once

#include <bni/transitions.hpp>

namespace bni::bayes {

/// The data's bits, with a guess where one is missing: the value before it in its series, that of
/// its wild type, or the gene's majority value.
[[nodiscard]] BitMatrix completed_bits(const Data& data);

/// Bit columns per gene, with a bit per step. A steady state is a step to itself.
struct Observations {
    BitMatrix inputs;
    BitMatrix outputs;
    /// The value that a gene would keep: its last one, or in a steady state its wild type's.
    /// For a mutant without a wild type, the gene's majority value stands in.
    BitMatrix memory;
    BitMatrix usable;  ///< the output is measured, and no perturbation sets it

    /// `bits` has a value for every gene and sample.
    Observations(const Data& data, const BitMatrix& bits, std::span<const Step> steps);

    [[nodiscard]] std::size_t count() const { return inputs.length; }
};

}  // namespace bni::bayes
