// What follows where an experiment leaves genes or samples unperturbed.
#pragma once

#include <bni/call.hpp>

#include "../evidence.hpp"

namespace bni::bayes {

[[nodiscard]] std::vector<SampleIndex> unperturbed_samples(const Data& data);

/// Whether the unperturbed steady states are the experiment, and not the controls of another.
[[nodiscard]] bool is_mostly_unperturbed(const Data& data);

/// Log odds against an edge from a gene that is never perturbed. They apply where perturbations are
/// all the evidence, and keep the prior alone from making hubs of such genes.
[[nodiscard]] float untested_cost(const Data& data);

/// Tells the user if the perturbations of `term` are all the evidence and leave genes out.
void note_untested_genes(const Call& call, const Evidence& term);

}  // namespace bni::bayes
