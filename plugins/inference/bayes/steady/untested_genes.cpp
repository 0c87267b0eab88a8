#include "untested_genes.hpp"

#include "conditions.hpp"

namespace bni::bayes {

std::vector<SampleIndex> unperturbed_samples(const Data& data) {
    std::vector<SampleIndex> samples;
    for (const Series& series : data.series) {
        if (is_steady(series) && series.perturbation_count == 0)
            samples.push_back(series.first_sample);
    }
    return samples;
}

bool is_mostly_unperturbed(const Data& data) {
    constexpr std::size_t least_samples_beside_other_data = 20;
    // Two levels leave too much of a shared response unexplained: links would drown the causes.
    if (data.was_binary && has_perturbed_steady_state(data)) return false;
    const std::size_t count = unperturbed_samples(data).size();
    if (count == data.sample_count()) return count > 0;
    return count >= least_samples_beside_other_data && 2 * count > data.sample_count();
}

float untested_cost(const Data& data) {
    return std::ranges::all_of(data.series, is_steady) && !is_mostly_unperturbed(data) ? 2 : 0;
}

void note_untested_genes(const Call& call, const Evidence& term) {
    const Gene genes = call.data().gene_count();
    Gene tested = 0;
    for (Gene gene = 0; gene < genes; ++gene) {
        if (term.directs(gene)) ++tested;
    }
    if (tested == genes || untested_cost(call.data()) == 0) return;
    call.note("Only " + std::to_string(tested) + " of the " + std::to_string(genes) +
              " genes were perturbed. The data support edges from those alone, and such an edge "
              "may act through a gene that was not perturbed.");
}

}  // namespace bni::bayes
