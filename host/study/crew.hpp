// Shares a study's work among runners, within one thread budget.
#pragma once

#include "pipeline/runner.hpp"

namespace bni {

struct CrewOptions {
    unsigned threads = 1;
    bool in_process = false;
};

/// Calls work(runner, index) for each index below `count`, in rising order of starting. Each
/// thread has a runner of its own; if there is less work than threads, runners get several. The
/// first exception stops new work, and is thrown once the rest has ended.
void share_work(std::size_t count, const CrewOptions& options,
                const std::function<void(Runner&, std::size_t)>& work);

}  // namespace bni
