// A study in parts, for a cluster: each shard runs in its own folder, and merging joins them.
#pragma once

#include "study/journal.hpp"
#include "study/plan.hpp"

namespace bni {

struct Shard {
    std::size_t number = 1;  ///< from 1 to `count`
    std::size_t count = 1;
};

/// From "3/8". Throws InputError.
[[nodiscard]] Shard parse_shard(const std::string& text);

[[nodiscard]] std::vector<Task> tasks_of(const Plan& plan, Shard shard);

/// What it takes to write a study's results from its journal.
struct Manifest {
    std::vector<RunId> runs;  ///< in the order of results.tsv
    std::shared_ptr<const Json> provenance;
};

[[nodiscard]] Manifest manifest_of(const Plan& plan);

/// The file that marks a shard's folder as complete.
[[nodiscard]] Path shard_file(const Path& folder);
[[nodiscard]] std::string shard_text(const Plan& plan, Shard shard);

/// The shards of one study, checked.
class ShardSet {
public:
    /// Throws InputError that names any shard that is missing, unfinished or of another study.
    explicit ShardSet(std::span<const Path> folders);

    /// Copies every run and its model.
    [[nodiscard]] Manifest merge_into(Journal& merged) const;

private:
    struct Part {
        Path folder;
        std::vector<std::pair<std::size_t, RunStamp>> runs;  ///< with their places in the study
    };

    std::vector<Part> parts_;
    std::shared_ptr<const Json> provenance_;
};

}  // namespace bni
