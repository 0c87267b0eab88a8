// Makes a benchmark: a generator gives the true network, and a simulator gives its data.
#pragma once

#include "data/dataset.hpp"
#include "pipeline/runner.hpp"
#include "plugins/configure.hpp"

namespace bni {

inline constexpr const char* default_generator = "subnetwork";

struct GenerationRequest {
    std::string generator;  ///< empty for the default
    std::string simulator;  ///< empty for boolean-benchmark if the network has rules, else kinetic
    /// Each goes to whichever of the two declares its key, and a preset to whichever has it.
    /// "generator.KEY" and "simulator.KEY" go to that one alone.
    std::vector<Setting> settings;
    Path source;         ///< an edge list or a Boolean model
    Path kinetics;       ///< GeneNetWeaver's SBML, which takes the place of the generator
    Path perturbations;  ///< the shifts of the time series, with `kinetics`
};

/// A request that has been checked, with its files read.
struct GenerationPlan {
    std::string name = "generated";  ///< of the network, in messages and in its SBML
    std::optional<Configured> generator;
    Configured simulator;
    std::optional<Model> source;
    std::vector<Item> documents;  ///< for the simulator
    std::vector<InputFile> files;
    std::vector<std::string> notes;
};

/// Runs nothing. Throws InputError.
[[nodiscard]] GenerationPlan plan_generation(const Catalogue& catalogue,
                                             const GenerationRequest& request);

struct Benchmark {
    Model truth;
    Data data;  ///< with the shifts of basal activity, which no method may see
    std::vector<Item> documents;
    std::vector<std::string> notes;
};

/// The runner's seed and scope decide the network and the noise. Throws RunFailure.
[[nodiscard]] Benchmark generate_benchmark(const GenerationPlan& plan, Runner& runner);

/// A multifactorial experiment: a steady state under shifts.
[[nodiscard]] bool is_multifactorial(const Data& data, const Series& series);

/// The series that methods get. Without their shifts, multifactorial experiments would pass for
/// wild types, so they are among them only if there is no other experiment.
[[nodiscard]] std::vector<std::uint32_t> series_for_methods(const Data& data);

/// The benchmark as read_dataset() would read it from the folder that `bni generate` writes, with
/// the signed gold standard. Throws RunFailure.
[[nodiscard]] Dataset generate_dataset(const GenerationPlan& plan, Runner& runner);

/// The true edges alone.
[[nodiscard]] Model gold_standard(const Model& truth);

/// "100 genes and 250 edges; 10 time series and 101 steady states".
[[nodiscard]] std::string describe_benchmark(const Model& truth, const Data& data);

}  // namespace bni
