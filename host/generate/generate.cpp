#include "generate/generate.hpp"

#include <fmt/core.h>

#include "pipeline/arrangement.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

/// A later document replaces an earlier one of its name.
void collect(Result& stage, Benchmark& benchmark) {
    for (Item& item : stage.items) {
        if (item.type != BNI_ITEM_DOCUMENT) continue;
        std::erase_if(benchmark.documents, [&](const Item& old) { return old.name == item.name; });
        benchmark.documents.push_back(std::move(item));
    }
    benchmark.notes.insert(benchmark.notes.end(), stage.notes.begin(), stage.notes.end());
}

void hide_shifts(Data& data) {
    std::vector<Perturbation> shown;
    for (Series& series : data.series) {
        const auto first = static_cast<std::uint32_t>(shown.size());
        for (const Perturbation& applied : data.perturbations_of(series)) {
            if (applied.kind != BNI_SHIFT) shown.push_back(applied);
        }
        series.first_perturbation = first;
        series.perturbation_count = static_cast<std::uint32_t>(shown.size()) - first;
    }
    data.perturbations = std::move(shown);
}

}  // namespace

Benchmark generate_benchmark(const GenerationPlan& plan, Runner& runner) {
    Benchmark benchmark;
    if (plan.generator) {
        Result generated = runner.run(
            *plan.generator, {.model = plan.source ? &*plan.source : nullptr}, "generator");
        benchmark.truth = std::move(generated.model);
        collect(generated, benchmark);
    }
    std::vector<Item> items = plan.documents;
    items.insert(items.end(), benchmark.documents.begin(), benchmark.documents.end());
    items.push_back({"network", BNI_ITEM_LABEL, {}, plan.name});
    Result simulated = runner.run(
        plan.simulator, {.model = plan.generator ? &benchmark.truth : nullptr, .items = items},
        "simulator");
    // A simulator that settles the signs, or reads its own network, has the last word on the truth.
    if (plan.simulator.plugin.gives(BNI_YIELDS_STRUCTURE)) {
        benchmark.truth = std::move(simulated.model);
    }
    if (simulated.data.values.empty() || simulated.data.genes != benchmark.truth.genes) {
        throw RunFailure(RunFailure::Kind::failed,
                         plan.simulator.plugin.title() + " gave no data on the network's genes");
    }
    benchmark.data = std::move(simulated.data);
    collect(simulated, benchmark);
    return benchmark;
}

bool is_multifactorial(const Data& data, const Series& series) {
    return is_steady(series) &&
           std::ranges::count(data.perturbations_of(series), BNI_SHIFT, &Perturbation::kind) != 0;
}

std::vector<std::uint32_t> series_for_methods(const Data& data) {
    const bool has_others = std::ranges::any_of(data.series, [&](const Series& series) {
        return !is_steady(series) ||
               (series.perturbation_count != 0 && !is_multifactorial(data, series));
    });
    std::vector<std::uint32_t> chosen;
    for (std::uint32_t index = 0; index < data.series.size(); ++index) {
        if (!has_others || !is_multifactorial(data, data.series[index])) chosen.push_back(index);
    }
    return chosen;
}

Dataset generate_dataset(const GenerationPlan& plan, Runner& runner) {
    Benchmark benchmark = generate_benchmark(plan, runner);
    Dataset dataset{.data = select_series(benchmark.data, series_for_methods(benchmark.data)),
                    .files = plan.files,
                    .notes = plan.notes};
    hide_shifts(dataset.data);
    dataset.notes.push_back("Generated " + describe_benchmark(benchmark.truth, dataset.data));
    dataset.notes.insert(dataset.notes.end(), benchmark.notes.begin(), benchmark.notes.end());
    dataset.gold = gold_standard(benchmark.truth);
    return dataset;
}

Model gold_standard(const Model& truth) {
    Model gold{.genes = truth.genes};
    std::ranges::copy_if(truth.edges, std::back_inserter(gold.edges), is_selected);
    return gold;
}

std::string describe_benchmark(const Model& truth, const Data& data) {
    const auto steady = static_cast<std::size_t>(std::ranges::count_if(data.series, is_steady));
    const auto edges = std::ranges::count_if(truth.edges, [](const Edge& edge) {
        return is_selected(edge) && edge.regulator != edge.target;
    });
    return fmt::format("{} and {}; {} time series and {}", counted(truth.genes.size(), "gene"),
                       counted(edges, "edge"), data.series.size() - steady,
                       counted(steady, "steady state"));
}

}  // namespace bni
