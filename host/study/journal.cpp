#include "study/journal.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <fstream>

namespace bni {

Journal::Journal(const Path& folder, Access access)
    : folder_(folder), path_(folder / "runs.jsonl") {
    index_lines();
    if (access == Access::read) {
        file_ = open(path_.c_str(), O_RDONLY | O_CLOEXEC);
        return;
    }
    create_directories(folder);
    file_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file_ < 0)
        throw std::system_error(errno, std::generic_category(), "cannot write " + path_.string());
    // Some cluster file systems have no locks; only a lock that is held is an obstacle.
    if (flock(file_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(file_);
        throw InputError(folder,
                         "another bni is writing a study there; each shard needs its own folder");
    }
    // Another process may have added lines just before it let go of the lock.
    index_lines();
    resize_file(path_, end_);
}

Journal::~Journal() {
    if (file_ >= 0) close(file_);
}

void Journal::index_lines() {
    std::ifstream stream(path_, std::ios::binary);
    stream.seekg(static_cast<std::streamoff>(end_));
    // At the end of the file getline() returns a line that lacks its line break.
    for (std::string line; std::getline(stream, line) && !stream.eof(); end_ += line.size() + 1) {
        Json json;
        try {
            json = parse_json(line, path_);
            lines_[parse_record(json).stamp.id()] = {end_, line.size()};
        } catch (const std::exception&) {
            // A damaged line costs its run, which is done again.
        }
        if (json.is_object() && json.value("format_version", Json(1)) > 1) {
            throw InputError(path_, "a newer bni wrote these results");
        }
    }
}

std::optional<RunRecord> Journal::latest(RunId run) const {
    std::unique_lock lock(mutex_);
    const auto found = lines_.find(run);
    if (found == lines_.end()) return std::nullopt;
    const Line line = found->second;
    lock.unlock();
    std::string text(line.size, '\0');
    if (pread(file_, text.data(), line.size, static_cast<off_t>(line.start)) != std::ssize(text)) {
        throw std::system_error(errno, std::generic_category(), "cannot read " + path_.string());
    }
    return parse_record(Json::parse(text));
}

void Journal::append(const RunRecord& record) {
    const std::string line = json_text(record_json(record), -1);
    const std::lock_guard lock(mutex_);
    // After a failure end_ has not moved, so the next line overwrites the fragment.
    for (std::size_t done = 0; done < line.size();) {
        const ssize_t written =
            pwrite(file_, line.data() + done, line.size() - done, static_cast<off_t>(end_ + done));
        if (written < 0)
            throw std::system_error(errno, std::generic_category(),
                                    "cannot write " + path_.string());
        done += static_cast<std::size_t>(written);
    }
    lines_[record.stamp.id()] = {end_, line.size() - 1};
    end_ += line.size();
}

}  // namespace bni
