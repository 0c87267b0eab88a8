#include <fmt/core.h>

#include "commands/own_files.hpp"
#include "models/model_file.hpp"
#include "simulation/answers.hpp"

namespace bni {
namespace {

struct SimulateOptions {
    ExperimentOptions experiment;
    std::vector<std::string> start;
    std::uint64_t steps = 20;
    Path output;
    CommonOptions common;
};

/// From assignments, or from one state as `bni attractors` prints it.
std::vector<Assignment> starting_values(const Experiment& experiment,
                                        std::span<const std::string> texts) {
    if (texts.size() != 1 || texts[0].find_first_not_of("01") != std::string::npos) {
        return experiment.assignments(texts, "--start");
    }
    if (texts[0].size() != experiment.genes.size()) {
        throw InputError(fmt::format("--start has {} digits, but the model has {} genes",
                                     texts[0].size(), experiment.genes.size()));
    }
    std::vector<Assignment> values;
    for (const GeneIndex gene : experiment.to_file_order) {
        values.push_back({gene, texts[0][values.size()] == '1'});
    }
    return values;
}

int run_simulate(const SimulateOptions& options) {
    constexpr std::uint64_t most_values = 20'000'000;
    Workbench workbench(options.common);
    const Configured simulator = workbench.configure(
        BNI_KIND_SIMULATOR, options.experiment.simulator, options.experiment.settings);
    const Experiment experiment(options.experiment);
    refuse_to_replace(std::vector<InputFile>{{model_file_at(options.experiment.model)}},
                      options.output);
    const std::uint64_t most_steps = most_values / (experiment.genes.size() + 1);
    if (options.steps > most_steps) {
        throw InputError(fmt::format("--steps is at most {} for this model", most_steps));
    }
    Data design = experiment.design(BNI_SERIES_TIME, options.steps + 1);
    design.bits = design.known = BitMatrix(design.gene_count(), design.sample_count());
    for (GeneIndex gene = 0; gene < design.gene_count(); ++gene) set_bit(design.known[gene], 0);
    for (const auto [gene, value] : starting_values(experiment, options.start)) {
        set_bit(design.bits[gene], 0, value);
    }
    const Data run =
        workbench.runner.run(simulator, {.data = &design, .model = &experiment.model}, "simulate")
            .data;
    if (run.values.size() != design.genes.size() * design.times.size()) {
        throw std::runtime_error(simulator.plugin.title() +
                                 " gave no value for some genes or steps");
    }
    if (!options.output.empty()) write_file(options.output, trajectory_text(experiment, run));
    if (options.common.json) {
        print_trajectory_json(experiment, simulator, run);
    } else if (options.output.empty()) {
        print(trajectory_text(experiment, run));
    }
    return 0;
}

}  // namespace

Command simulate_command() {
    const auto options = std::make_shared<SimulateOptions>();
    Command command{
        .name = "simulate",
        .summary = "Follows a model from a starting state, and gives a time-series table",
        .example =
            "bni simulate out/network.bnet --start geneA=1 --steps 10\n"
            "bni simulate out/network.bnet --fix geneB=0 --simulator asynchronous --set runs=1000",
        .options = options->experiment.all(),
        .run = [options] { return run_simulate(*options); }};
    command.add({{"--start", "GENE=0|1",
                  "A gene's starting value, or a whole state such as 0110; other genes start at 0",
                  &options->start},
                 {"--steps", "N", "How many steps to take", &options->steps},
                 {"-o,--output", "FILE", "Write the table to this file", &options->output}});
    command.add(options->common.all());
    return command;
}

}  // namespace bni
