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

/// Any model format or edge list. Warnings are added to `notes`. Throws InputError.
[[nodiscard]] StoredModel read_model(const Path& path, std::vector<std::string>& notes);

/// The content for a file of that name: "network.bnet", "edges.tsv", "model.json", ...
[[nodiscard]] std::string model_text(const StoredModel& stored, const Path& name);

/// A rule for people to read, minimised within a budget, with the genes' own names.
[[nodiscard]] std::string rule_text(const Rule& rule, std::span<const std::string> genes);

}  // namespace bni
