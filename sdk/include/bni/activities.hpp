// Levels for methods that compare them with 0/1 states.
#pragma once

#include <bni/call.hpp>

namespace bni {

inline constexpr auto binarised_parameter = boolean_parameter(
    "binarised", false, "Fit the 0/1 values even if all levels lie between 0 and 1");

/// Gene by gene, NaN where missing: the levels if all lie from 0 to 1, or else the 0/1 values.
[[nodiscard]] inline std::vector<double> activities(const Call& call) {
    const Data& data = call.data();
    std::vector<double> values = data.values;
    if (!call.get(binarised_parameter)) {
        if (std::ranges::none_of(values, [](double x) { return x < 0 || x > 1; })) return values;
        call.note("some levels lie outside 0 to 1, so the binarised values are fitted");
    }
    auto value = values.begin();
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        for (SampleIndex sample = 0; sample < data.sample_count(); ++sample) {
            const double bit = bit_at(data.bits[gene], sample) ? 1 : 0;
            *value++ = bit_at(data.known[gene], sample) ? bit : missing;
        }
    }
    return values;
}

}  // namespace bni
