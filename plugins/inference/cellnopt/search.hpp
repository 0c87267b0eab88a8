// The search for the best choice of gates.
#pragma once

#include <bni/call.hpp>

#include "fit.hpp"

namespace bni::cellnopt {

struct SearchSettings {
    std::size_t population = 50;
    std::size_t elites = 5;
    std::size_t generations = 500;
    std::size_t patience = 100;
    double pressure = 1.2;
    double mutations = 0.5;  ///< expected flips per child
    bool polish = false;
};

struct Scored {
    Selection selection;
    double score = infinity;
};

/// Exhaustive for up to 12 gates, and otherwise CellNOptR's genetic algorithm.
[[nodiscard]] Scored search(const Call& call, const Fit& fit, const SearchSettings& settings);

}  // namespace bni::cellnopt
