// One Markov chain over graphs.
#pragma once

#include <bni/call.hpp>
#include <functional>

#include "round.hpp"

namespace bni::bayes {

struct ChainResult {
    std::vector<std::vector<float>> probabilities;  ///< per target and candidate
    std::vector<Graph> samples;
};

/// Starts from the required edges alone. `number` is unique in the run and picks the chain's
/// random streams. `after_sweep` may throw to stop the chain.
[[nodiscard]] ChainResult run_chain(const Call& call, Round& round, std::uint64_t number,
                                    const std::function<void()>& after_sweep);

}  // namespace bni::bayes
