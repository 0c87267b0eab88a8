// Models in files, by extension.
#pragma once

#include <bni/model.hpp>

#include <memory>

#include "support/errors.hpp"
#include "support/json.hpp"

namespace bni {

/// Only model.json keeps all of it.
struct StoredModel {
    Model model;                ///< complete, as complete_model() leaves it
    std::vector<Split> splits;  ///< one per gene, or none
    /// How it was made: an object with the seed, plugins, parameters and inputs. May be null.
    std::shared_ptr<const Json> provenance;
};

/// Any model format or edge list, or a folder with a model.json. Warnings are added to `notes`.
/// Throws InputError.
[[nodiscard]] StoredModel read_model(const Path& path, std::vector<std::string>& notes);

/// A folder's model.json, or else the path itself.
[[nodiscard]] Path model_file_at(const Path& path);

/// A gold standard or a prior from a file's content: an edge list as parse_edge_list() reads it, or
/// the edges of a model in any format. Throws InputError.
[[nodiscard]] Model parse_network(const Path& file, std::string content,
                                  std::vector<std::string>& notes);

/// A list of edges, as against a model whose genes are all unresolved. It has no .bnet file.
[[nodiscard]] inline bool has_only_edges(const Model& model) {
    return model.rules.empty() && !model.edges.empty();
}

struct WriteOptions {
    /// Whether a .bnet file gets all of a gene's weighted rules, and not only the heaviest.
    bool alternatives = false;
    /// Takes what the user should hear, such as that a long ranking was cut. May be null.
    std::vector<std::string>* notes = nullptr;

    void note(std::string text) const {
        if (notes != nullptr) notes->push_back(std::move(text));
    }
};

/// The content for a file of that name: "network.bnet", "edges.tsv", "model.json", ...
[[nodiscard]] std::string model_text(const StoredModel& stored, const Path& name,
                                     const WriteOptions& options = {});

/// A rule for people to read, minimised within a budget, with the genes' own names. One that is too
/// long to read is described: "a long rule of A, B, ...".
[[nodiscard]] std::string rule_text(const Rule& rule, std::span<const std::string> genes);

/// "+", "-", "+-" or "?".
[[nodiscard]] std::string_view sign_text(Sign sign);

}  // namespace bni
