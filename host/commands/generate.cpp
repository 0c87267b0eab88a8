#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/workbench.hpp"
#include "generate/benchmark_folder.hpp"
#include "pipeline/provenance.hpp"
#include "support/installation.hpp"

namespace bni {
namespace {

struct GenerateOptions {
    Path output;
    GenerationRequest request;
    std::string genes;
    std::string preset;
    std::vector<std::string> settings;
    CommonOptions common;
};

GenerationRequest full_request(const GenerateOptions& options) {
    GenerationRequest request = options.request;
    request.settings = parse_settings(options.settings);
    if (!options.genes.empty()) request.settings.push_back({"genes", options.genes});
    if (!options.preset.empty()) request.settings.push_back({"preset", options.preset});
    return request;
}

int run_generate(const GenerateOptions& options) {
    Workbench bench(options.common);
    GenerationPlan plan = plan_generation(bench.catalogue, full_request(options));
    plan.name += fmt::format("-seed-{}", options.common.seed);
    say_each(plan.notes);
    const BenchmarkFolder folder(options.output);

    Benchmark benchmark = generate_benchmark(plan, bench.runner);
    const std::string description = describe_benchmark(benchmark.truth, benchmark.data);
    Json record{{"format", 1},
                {"bni", installation::version()},
                {"seed", options.common.seed},
                {"generator", plan.generator ? plugin_json(*plan.generator) : Json()},
                {"simulator", plugin_json(plan.simulator)},
                {"inputs", files_json(plan.files)},
                {"genes", benchmark.truth.genes.size()},
                {"samples", benchmark.data.sample_count()},
                {"notes", benchmark.notes}};
    folder.replace(benchmark_files(std::move(benchmark)), record);

    if (options.common.json) {
        record["output"] = options.output.string();
        print_json(record);
    } else {
        print(fmt::format("A benchmark of {}\n", description));
    }
    say("It is in " + options.output.string());
    return 0;
}

}  // namespace

Command generate_command() {
    const auto options = std::make_shared<GenerateOptions>();
    GenerationRequest& request = options->request;
    Command command{
        "generate",
        "Make a benchmark data set with its gold standard",
        "bni generate -o data --genes 50\n"
        "bni generate -o data --source sources/ecoli.tsv --genes 64 --preset review\n"
        "bni generate -o data --genes 1000 --set experiments=timeseries\n"
        "bni generate -o data --source model.bnet --set flip_rate=0.01",
        {{"-o,--output", "DIR", "The folder for the data", &options->output, true},
         {"--source", "FILE", "An edge list to extract from, or a Boolean model to run",
          &request.source},
         {"--genes", "N", "The size of the network; by default all of a source, and else 100",
          &options->genes},
         {"--preset", "NAME", "A published design, such as review; the default is DREAM4's",
          &options->preset},
         {"--generator", "ID", "Makes the network; the default is subnetwork", &request.generator},
         {"--simulator", "ID",
          "Makes the data; the default is boolean-benchmark for rules, and else kinetic",
          &request.simulator},
         {"--set", "KEY=VALUE", "A parameter of either; see bni plugins show ID",
          &options->settings},
         {"--kinetics", "FILE", "A kinetic model in GeneNetWeaver's SBML, in place of a new one",
          &request.kinetics},
         {"--perturbations", "FILE", "The shifts of its time series, in place of random ones",
          &request.perturbations}},
        [options] { return run_generate(*options); }};
    command.add(options->common.all());
    return command;
}

}  // namespace bni
