// Runs plugins one after another, under one seed, thread budget and set of limits.
#pragma once

#include "worker/worker.hpp"

namespace bni {

class Runner {
public:
    std::uint64_t seed = 1;
    /// What else the random numbers depend on: in a study, the data set and the fold.
    std::string scope;
    unsigned threads = 1;
    Limits limits;
    /// For debuggers. Limits then do not hold, and a crash ends the program.
    bool in_process = false;
    /// Hears which plugin starts, before `listener` hears from it. May be empty.
    std::function<void(const PluginInfo& plugin)> on_start;
    Listener listener;

    /// Each `stage` has its own random numbers. The result is partial after Ctrl-C.
    /// Throws RunFailure.
    [[nodiscard]] Result run_or_stop(const Configured& plugin, const Inputs& inputs,
                                     std::string_view stage);

    /// For callers that have no use for a partial result. Throws RunFailure.
    [[nodiscard]] Result run(const Configured& plugin, const Inputs& inputs,
                             std::string_view stage);

private:
    Worker worker_;
};

}  // namespace bni
