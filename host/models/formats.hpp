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
[[nodiscard]] StoredModel read_aeon(const ModelSource& source);
[[nodiscard]] StoredModel read_sbml(const ModelSource& source);

/// BoolNet's files have no fixed extension, but they have a header.
[[nodiscard]] bool has_bnet_header(const ModelSource& source);

/// Makes a model in which `gene` has regulators but no complete rule the list of its `edges`, so
/// that nothing simulates the gap as a constant.
void keep_only_edges(Model& model, std::vector<Edge> edges, GeneIndex gene,
                     const ModelSource& source);

[[nodiscard]] std::string model_json_text(const StoredModel& stored, const WriteOptions& options);
[[nodiscard]] std::string bnet_text(const StoredModel& stored, const WriteOptions& options);
[[nodiscard]] std::string aeon_text(const StoredModel& stored, const WriteOptions& options);
[[nodiscard]] std::string sbml_text(const StoredModel& stored, const WriteOptions& options);
[[nodiscard]] std::string sif_text(const StoredModel& stored, const WriteOptions& options);
[[nodiscard]] std::string graphml_text(const StoredModel& stored, const WriteOptions& options);
[[nodiscard]] std::string dot_text(const StoredModel& stored, const WriteOptions& options);
[[nodiscard]] std::string edge_table_text(const StoredModel& stored, const WriteOptions& options);

/// For a format that holds nothing but rules. Throws InputError.
void require_rules(const Model& model);

/// Each gene's rule for a format that has one per gene, with a note if there are more.
[[nodiscard]] std::vector<const Rule*> single_rules(const Model& model,
                                                    const WriteOptions& options);

/// The edges for a format that has no ranking, with a note if a cut-off had to be made.
[[nodiscard]] std::vector<Edge> network_edges(const Model& model, const WriteOptions& options);

/// "positive", "negative", "dual" or "unknown".
[[nodiscard]] const char* sign_word(Sign sign);

}  // namespace bni
