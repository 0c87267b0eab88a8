// GABNI's genetic search for one gene's regulators.
#pragma once

#include "table_error.hpp"

namespace bni::gabni {

struct Settings {
    std::size_t population = 0;
    std::size_t generations = 0;
    std::size_t largest_founder = 0;  ///< the most regulators of a first chromosome
    double gamma = 0;
    double mutation = 0;
    double pressure = 0;
    Genes hint;  ///< one of the first chromosomes, unless it is empty
};

/// The fittest subset of `candidates`, which is not empty, after the required regulators.
[[nodiscard]] Genes evolve(const Call& call, const Examples& examples, GeneIndex target,
                           const Genes& candidates, const Settings& settings);

}  // namespace bni::gabni
