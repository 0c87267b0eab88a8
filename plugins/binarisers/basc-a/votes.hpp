// The scales of BASC A: the best step functions with every number of steps.
#pragma once

#include <bni/basc.hpp>

namespace bni::basc_a {

/// The strongest cut of the best step function with 1, 2, ..., n - 2 cuts.
[[nodiscard]] inline std::vector<std::size_t> strongest_cuts(SortedLevels levels) {
    const std::size_t size = levels.size();
    const StepStrength strength(centred(levels));
    const BestRuns best(strength.values(), size - 1);

    // All the functions are traced back together, one run at a time, so that each row of the
    // table passes through the cache once.
    struct Trace {
        std::size_t cut = 0;
        std::size_t after = 0;
        StrongestCut strongest = {};
    };
    std::vector<Trace> traces;
    for (std::size_t runs = size - 1; runs >= 2; --runs) {
        traces.push_back({best.last_start(runs, size), size});
        for (Trace& trace : traces) {
            const std::size_t before = best.last_start(runs - 1, trace.cut);
            trace.strongest.offer(trace.cut, strength(before, trace.cut, trace.after));
            trace.after = std::exchange(trace.cut, before);
        }
    }
    std::vector<std::size_t> cuts;
    for (std::size_t i = traces.size(); i-- > 0;) cuts.push_back(traces[i].strongest.cut);
    return cuts;
}

}  // namespace bni::basc_a
