// A model and its clamps, as `simulate` and `attractors` take them from the command line.
#pragma once

#include "cli/workbench.hpp"
#include "pipeline/arrangement.hpp"
#include "pipeline/stages.hpp"

namespace bni {

struct ExperimentOptions {
    Path model;
    std::vector<std::string> fixed;
    std::string simulator = default_simulator;
    std::vector<std::string> settings;

    [[nodiscard]] std::vector<Option> all();
};

struct Assignment {
    GeneIndex gene = 0;  ///< in the plugins' order
    bool value = false;
};

struct Experiment {
    Model model;                     ///< in the plugins' order
    std::vector<std::string> genes;  ///< in the file's order
    GeneOrder to_file_order;         ///< for each of `genes`, its index in `model`
    std::vector<Assignment> clamps;

    /// Reads the model and tells the user of unresolved genes. Throws InputError.
    explicit Experiment(const ExperimentOptions& options);

    /// From "GENE=0" or "A=0,B=1" each. Throws InputError, which names `option`.
    [[nodiscard]] std::vector<Assignment> assignments(std::span<const std::string> texts,
                                                      std::string_view option) const;

    /// One series under the clamps, without values.
    [[nodiscard]] Data design(std::uint32_t kind, std::size_t points) const;

    /// What every JSON answer starts with: the simulator, the genes and the clamps.
    [[nodiscard]] Json json(const Configured& simulator) const;
};

}  // namespace bni
