#include "simulation/answers.hpp"

namespace bni {
namespace {

struct AttractorsOptions {
    ExperimentOptions experiment;
    std::string search;
    bool screen = false;
    CommonOptions common;
};

void screen_mutants(Workbench& workbench, const Configured& simulator, const Experiment& experiment,
                    const Inputs& inputs, bool json) {
    Configured screen = workbench.configure(BNI_KIND_METRIC, "screen");
    screen.slots = {simulator};
    screen.slots.front().slot_name = "simulator";
    const Result screened = workbench.runner.run(screen, inputs, "screen");
    if (json) {
        print_screen_json(experiment, simulator, screened);
    } else {
        print(screen_text(experiment, screened));
    }
}

int run_attractors(const AttractorsOptions& options) {
    Workbench workbench(options.common);
    std::vector<std::string> settings = options.experiment.settings;
    if (!options.search.empty()) settings.push_back("search=" + options.search);
    const Configured simulator =
        workbench.configure(BNI_KIND_SIMULATOR, options.experiment.simulator, settings);
    if (!simulator.plugin.gives(BNI_YIELDS_ATTRACTORS)) {
        throw InputError("the simulator '" + simulator.plugin.id + "' does not find attractors");
    }
    const Experiment experiment(options.experiment);
    const Data design = experiment.design(BNI_SERIES_STEADY, 1);
    const Inputs inputs{
        .data = &design, .model = &experiment.model, .wanted = BNI_YIELDS_ATTRACTORS};
    if (options.screen) {
        screen_mutants(workbench, simulator, experiment, inputs, options.common.json);
        return 0;
    }
    const Result found = workbench.runner.run_or_stop(simulator, inputs, "attractors");
    if (options.common.json) {
        print_attractors_json(experiment, simulator, found);
    } else {
        print(attractors_text(experiment, found));
    }
    if (found.partial) throw RunFailure(RunFailure::Kind::interrupted, "interrupted");
    return 0;
}

}  // namespace

Command attractors_command() {
    const auto options = std::make_shared<AttractorsOptions>();
    Command command{.name = "attractors",
                    .summary = "Finds the states and cycles in which a model ends",
                    .example =
                        "bni attractors out/network.bnet\n"
                        "bni attractors out/network.bnet --fix geneA=0 --simulator asynchronous\n"
                        "bni attractors out/network.bnet --screen",
                    .options = options->experiment.all(),
                    .run = [options] { return run_attractors(*options); }};
    command.add({{"--search", "KIND",
                  "exhaustive, sat, sampled or fixed-points; by default the model's size decides",
                  &options->search},
                 {"--screen", "", "Report the effect of each single knockout and over-expression",
                  &options->screen}});
    command.add(options->common.all());
    return command;
}

}  // namespace bni
