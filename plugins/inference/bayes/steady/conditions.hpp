// The design of a perturbation experiment: which steady states are compared with which.
#pragma once

#include <bni/data.hpp>

namespace bni::bayes {

/// The replicates of one genotype.
struct Condition {
    std::vector<SampleIndex> samples;
    std::vector<Perturbation> perturbations;  ///< none in a wild type
    std::size_t context = 0;                  ///< shared by a wild type and its mutants
};

struct Design {
    std::vector<Condition> conditions;
    std::size_t contexts = 0;
    std::vector<std::vector<std::size_t>> perturbing;  ///< per gene, the conditions that set it
};

[[nodiscard]] bool has_perturbed_steady_state(const Data& data);

/// The perturbed steady states and their wild types. Empty if no steady state is perturbed.
[[nodiscard]] Design perturbation_design(const Data& data);

}  // namespace bni::bayes
