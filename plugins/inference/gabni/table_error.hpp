// The error of the best truth table on a regulator set of any size.
#pragma once

#include <bni/fitting/examples.hpp>

namespace bni::gabni {

using fitting::Examples;
using fitting::Genes;
using fitting::Weight;

/// A set is a bit column over the genes given at the start. A row in which a member is unknown
/// gets the target's more frequent value, so that a set gains nothing from gaps.
class TableError {
public:
    TableError(const Examples& examples, GeneIndex target, const Genes& genes);

    /// Counting stops once the error exceeds `limit`.
    [[nodiscard]] Weight operator()(BitColumn set, Weight limit);

private:
    /// The distinct states that are followed by one value of the target, heaviest first.
    struct States {
        std::vector<Word> values;   ///< a set's worth of words per state
        std::vector<Word> unknown;  ///< likewise
        std::vector<Weight> weights;
    };
    struct Slot {
        Word key = 0;
        std::int32_t weight = 0;
        std::int32_t used = 0;
    };

    static States distinct_states(const Examples& examples, BitColumn rows, const Genes& genes);
    template <bool Plain>
    Weight count(BitColumn set, Weight limit);

    States rare_;
    States common_;
    bool has_gaps_;
    /// Those of the set that hold a gene: a small set costs no more among many genes than among
    /// few.
    std::vector<std::size_t> used_words_;
    std::vector<Slot> slots_;
    std::vector<std::size_t> filled_;
};

}  // namespace bni::gabni
