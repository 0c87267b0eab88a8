// A study file, checked and with its sweeps expanded.
#pragma once

#include <memory>

#include "data/dataset.hpp"
#include "generate/generate.hpp"
#include "plugins/catalogue.hpp"
#include "study/folds.hpp"
#include "worker/worker.hpp"

namespace bni {

/// A plugin at one point of its sweep.
struct Variant {
    std::string label;  ///< its id, and what sets it apart from the others of that id
    Configured plugin;
};

/// The metrics as they run on one simulator.
struct Scoring {
    std::string simulator;
    std::vector<Configured> metrics;
};

struct DatasetEntry {
    std::string name;
    /// The swept settings, the size aside. Summaries keep designs apart.
    std::string design;
    /// Data sets that share this are not independent.
    std::string network;
    DataRequest request;
    std::shared_ptr<const GenerationPlan> generation;  ///< takes the place of the request
    std::uint64_t number = 0;                          ///< among the generated networks
};

struct Study {
    Path file;
    std::string sha256;
    std::string title;
    std::string description;
    std::vector<std::uint64_t> seeds{1};
    std::vector<DatasetEntry> datasets;
    std::vector<Variant> binarisers;
    std::vector<Variant> methods;
    std::vector<Scoring> scorings;
    Validation validation;
    Limits limits;
    // The conventions of published studies, which are never the defaults.
    bool keep_file_order = false;
    bool join_series = false;
    bool binarise_on_all = false;
};

/// Throws InputError with the place of the fault.
[[nodiscard]] Study read_study(const Path& path, const Catalogue& catalogue);

}  // namespace bni
