// runs.jsonl: a line for each run, appended as it ends. A run's last line counts.
#pragma once

#include <mutex>
#include <optional>
#include <unordered_map>

#include "study/record.hpp"

namespace bni {

/// Holds positions and not records, so that memory stays flat. Any thread may use it.
class Journal {
public:
    enum class Access { read, append };

    /// To append, it makes and locks the file, and drops a last line that was cut short. To read,
    /// a missing file is an empty one. Throws InputError if another process holds the lock.
    Journal(const Path& folder, Access access);
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;
    ~Journal();

    [[nodiscard]] const Path& folder() const { return folder_; }
    [[nodiscard]] Path model_path(const RunStamp& run) const {
        return folder_ / run.folder / "model.json";
    }

    [[nodiscard]] std::optional<RunRecord> latest(RunId run) const;
    void append(const RunRecord& record);

private:
    struct Line {
        std::size_t start = 0;
        std::size_t size = 0;
    };

    void index_lines();

    Path folder_;
    Path path_;
    int file_ = -1;
    std::size_t end_ = 0;
    std::unordered_map<RunId, Line> lines_;
    mutable std::mutex mutex_;
};

}  // namespace bni
