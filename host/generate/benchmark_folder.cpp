#include "generate/benchmark_folder.hpp"

#include <nlohmann/json.hpp>

#include "support/text.hpp"

namespace bni {
namespace {

constexpr const char* record_name = "generation.json";

bool is_read_as_data(const Path& file) {
    const std::string name = lower_case(file.filename().string());
    const std::vector<std::string> stems = split_words(
        "timeseries knockouts knockdowns dualknockouts wildtype expression samples gold");
    return std::ranges::count(stems, name.substr(0, name.find('.'))) != 0;
}

}  // namespace

BenchmarkFolder::BenchmarkFolder(Path path) : path_(std::move(path)) {
    require_writable_folder(path_);
    if (!exists(path_)) return;
    if (const Path file = path_ / record_name; exists(file)) {
        const Json record = parse_json(read_file(file), file);
        if (!record.contains("files")) require_own(file);
        for (const Json& name : record["files"]) {
            if (name.is_string()) earlier_.insert(Path(name.get<std::string>()).filename());
        }
    }
    for (const auto& entry : std::filesystem::directory_iterator(path_)) {
        if (!entry.is_directory() && is_read_as_data(entry)) require_own(entry);
    }
}

void BenchmarkFolder::require_own(const Path& file) const {
    if (!exists(file) || earlier_.contains(file.filename())) return;
    throw InputError(file,
                     "bni generate did not write this file, so it leaves the folder alone. "
                     "Choose another one");
}

void BenchmarkFolder::replace(const FolderContent& files, Json& record) const {
    for (const auto& file : files) {
        require_own(path_ / file.first);
        record["files"].push_back(file.first);
    }
    FileBatch batch;
    for (const auto& [name, content] : files) batch.add(path_ / name, content);
    batch.add(path_ / record_name, json_text(record));
    batch.commit();
    for (const std::string& name : earlier_) {
        if (!files.contains(name) && is_regular_file(path_ / name)) remove(path_ / name);
    }
}

}  // namespace bni
