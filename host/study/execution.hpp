// Carries out a study's runs, and saves each as it ends.
#pragma once

#include "study/journal.hpp"
#include "study/plan.hpp"

namespace bni {

/// The tasks that the journal does not hold in their present form. A failure counts as done, unless
/// it came from outside or from a limit that has changed, or `retry_failed` is set.
[[nodiscard]] std::vector<Task> pending_tasks(const Plan& plan, std::vector<Task> tasks,
                                              const Journal& journal, bool retry_failed);

/// A plugin's failure becomes a record. Ctrl-C and a failure to save are thrown. `on_finished`
/// hears from one thread at a time.
void run_tasks(const Plan& plan, std::span<const Task> tasks, Journal& journal,
               const CrewOptions& crew, const std::function<void(const RunRecord&)>& on_finished);

}  // namespace bni
