#include "observations.hpp"

#include <bni/dynamics.hpp>

namespace bni::bayes {

BitMatrix completed_bits(const Data& data) {
    BitMatrix bits = data.bits;
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        const BitColumn known = data.known[gene];
        if (count_ones(known) == data.sample_count()) continue;
        const bool majority = majority_value(data, gene);
        for (const Series& series : data.series) {
            const SampleIndex start = start_sample(data, series);
            bool value = bit_at(known, start) ? bit_at(data.bits[gene], start) : majority;
            for (SampleIndex t = 0; t < series.sample_count; ++t) {
                const SampleIndex sample = series.first_sample + t;
                if (bit_at(known, sample)) value = bit_at(data.bits[gene], sample);
                set_bit(bits[gene], sample, value);
            }
        }
    }
    return bits;
}

Observations::Observations(const Data& data, const BitMatrix& bits, std::span<const Step> steps)
    : usable(Transitions(data, steps).usable) {
    std::vector<SampleIndex> from;
    std::vector<SampleIndex> to;
    std::vector<SampleIndex> remembered;
    for (const Step& step : steps) {
        const Series& series = data.series[step.series];
        from.push_back(step.from);
        to.push_back(step.to);
        remembered.push_back(is_steady(series) ? start_sample(data, series) : step.from);
    }
    inputs = gather_bits(bits, from);
    outputs = gather_bits(bits, to);
    memory = gather_bits(bits, remembered);
    std::vector<Word> without_wild_type(words_for(steps.size()));
    for (std::size_t row = 0; row < steps.size(); ++row) {
        const Series& series = data.series[steps[row].series];
        set_bit(without_wild_type, row,
                is_steady(series) && series.perturbation_count > 0 && series.base == BNI_NONE);
    }
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        const Word majority = broadcast(majority_value(data, gene));
        for (std::size_t w = 0; w < without_wild_type.size(); ++w) {
            memory[gene][w] ^= (memory[gene][w] ^ majority) & without_wild_type[w];
        }
    }
}

}  // namespace bni::bayes
