// Data as CellNOptR sees it: conditions, each with its treatments and a reading at one time.
#pragma once

#include <bni/data.hpp>

namespace bni::cellnopt {

struct Condition {
    SampleIndex reading = 0;
    SampleIndex before = BNI_NONE;     ///< the reading before the treatment, if there is one
    SampleIndex wild_type = BNI_NONE;  ///< of a steady state
};

struct Design {
    std::vector<Condition> conditions;
    BitMatrix stimulated;  ///< per gene, a bit per condition
    BitMatrix inhibited;
    std::vector<bool> measured;  ///< per gene

    [[nodiscard]] bool treated(GeneIndex gene) const {
        return count_ones(stimulated[gene]) + count_ones(inhibited[gene]) > 0;
    }
};

/// A series is read at `time` or, if that is 0, at its first time after 0. A series without such a
/// sample is left out.
[[nodiscard]] Design design_of(const Data& data, double time);

/// In steady states, makes a gene a stimulus wherever it is on in the wild type.
void stimulate_as_in_wild_type(const Data& data, GeneIndex gene, Design& design);

}  // namespace bni::cellnopt
