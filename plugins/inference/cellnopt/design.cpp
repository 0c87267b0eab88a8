#include "design.hpp"

#include <bni/dynamics.hpp>
#include <cmath>

namespace bni::cellnopt {
namespace {

std::optional<Condition> condition_of(const Data& data, const Series& series, double time) {
    const SampleIndex first = series.first_sample;
    if (is_steady(series)) return Condition{first, BNI_NONE, start_sample(data, series)};
    for (SampleIndex sample = first; sample < first + series.sample_count; ++sample) {
        if (time > 0 ? data.times[sample] == time : data.times[sample] > 0) {
            return Condition{sample, data.times[first] <= 0 ? first : BNI_NONE};
        }
    }
    return std::nullopt;
}

}  // namespace

Design design_of(const Data& data, double time) {
    Design design;
    std::vector<const Series*> used;
    for (const Series& series : data.series) {
        if (const auto condition = condition_of(data, series, time)) {
            design.conditions.push_back(*condition);
            used.push_back(&series);
        }
    }
    design.stimulated = design.inhibited = BitMatrix(data.genes.size(), used.size());
    design.measured.resize(data.genes.size());
    for (std::size_t index = 0; index < used.size(); ++index) {
        const SampleIndex reading = design.conditions[index].reading;
        for (const Perturbation& applied : data.perturbations_of(*used[index])) {
            const std::optional<bool> value = clamp_value(data, applied, reading);
            if (!value || !acts_at(applied, data.times[reading])) continue;
            set_bit((*value ? design.stimulated : design.inhibited)[applied.gene], index);
        }
        for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
            if (!std::isnan(data.levels(gene)[reading])) design.measured[gene] = true;
        }
    }
    return design;
}

void stimulate_as_in_wild_type(const Data& data, GeneIndex gene, Design& design) {
    for (std::size_t index = 0; index < design.conditions.size(); ++index) {
        const SampleIndex wild_type = design.conditions[index].wild_type;
        if (wild_type != BNI_NONE && bit_at(data.bits[gene], wild_type)) {
            set_bit(design.stimulated[gene], index);
        }
    }
}

}  // namespace bni::cellnopt
