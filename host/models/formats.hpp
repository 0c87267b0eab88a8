// The readers and writers behind model_file.hpp. A reader's model is not yet complete.
#pragma once

#include "models/model_file.hpp"

namespace bni {

/// A file being read.
struct ModelSource {
    const Path& path;
    std::string_view text;
    std::vector<std::string>& notes;

    /// Throws an InputError with the line and column of that byte of `text`.
    [[noreturn]] void fail(std::size_t offset, const std::string& message) const;
    void note(const std::string& message) const { notes.push_back(path.string() + ": " + message); }
};

[[nodiscard]] StoredModel read_model_json(const ModelSource& source);
[[nodiscard]] StoredModel read_bnet(const ModelSource& source);

[[nodiscard]] std::string model_json_text(const StoredModel& stored, const WriteOptions& options);
[[nodiscard]] std::string bnet_text(const StoredModel& stored, const WriteOptions& options);
[[nodiscard]] std::string edge_table_text(const StoredModel& stored, const WriteOptions& options);

}  // namespace bni
