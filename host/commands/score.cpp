#include <fmt/core.h>
#include <bni/edges.hpp>
#include <nlohmann/json.hpp>

#include "commands/pipeline_options.hpp"
#include "data/data_options.hpp"
#include "data/edge_list.hpp"
#include "models/model_file.hpp"
#include "pipeline/arrangement.hpp"
#include "pipeline/provenance.hpp"
#include "pipeline/stages.hpp"
#include "plugins/capabilities.hpp"
#include "runtime/descriptor.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

struct ScoreOptions {
    Path model;
    DataRequest data;
    BinariserOptions binariser;
    MetricOptions metrics;
    CommonOptions common;
};

/// The model, the gold standard and the data on one list of genes.
struct Scored {
    Model model;
    std::optional<Model> gold;
    std::optional<Data> data;
};

/// The first of the tables or folders that the options name, or nothing.
Path data_named_by(const DataRequest& request) {
    for (const Path& path : {request.path, request.timeseries, request.knockouts,
                             request.knockdowns, request.wildtype, request.expression}) {
        if (!path.empty()) return path;
    }
    return {};
}

/// A list of edges leaves out isolated genes, so the genes are those of either side.
Scored against_gold(const Model& model, const Path& gold_path) {
    std::vector<std::string> notes;
    const Model gold = read_model(gold_path, notes).model;
    say_each(notes);
    if (gold.ranking_only()) {
        throw InputError(gold_path,
                         "this ranks edges and selects none, so it is no gold standard. The model "
                         "comes first, and the true edges after --gold");
    }
    std::vector<std::string> genes = model.genes;
    const std::vector<std::string> extra = map_onto_genes(gold, genes).unmatched;
    if (extra.size() == gold.genes.size() && !genes.empty()) {
        throw InputError(gold_path, fmt::format("none of its genes ({}) is in the model ({})",
                                                some_of(extra), some_of(genes)));
    }
    if (!extra.empty()) {
        say(fmt::format("The model lacks {} of the gold standard, whose edges count as missed: {}",
                        counted(extra.size(), "gene"), some_of(extra)));
    }
    genes.insert(genes.end(), extra.begin(), extra.end());
    return {map_onto_genes(model, genes).model, map_onto_genes(gold, genes).model, {}};
}

/// The binariser that the model records, with its parameters; else what the options say.
Configured binariser_for(const Workbench& bench, const ScoreOptions& options,
                         const StoredModel& stored) {
    const Json recorded = stored.provenance && stored.provenance->is_object()
                              ? stored.provenance->value("binariser", Json())
                              : Json();
    if (options.binariser.chosen() || !recorded.contains("plugin") ||
        !recorded["plugin"].is_string())
        return options.binariser.configure(bench);
    // Its parameters hold a command, and opening a model must start no program.
    const std::string& id =
        bench.catalogue.find(recorded.value("plugin", ""), BNI_KIND_BINARISER).id;
    if (id == "external-binariser") {
        throw InputError(options.model,
                         "an external program binarised its data; name it again with --binariser");
    }
    std::vector<Setting> settings;
    const Json parameters = recorded.value("parameters", Json::object());
    for (const auto& [key, value] : parameters.items()) {
        if (!value.is_object() && is_plain_name(key, ""))
            settings.push_back({key, value.is_string() ? value.get<std::string>() : value.dump()});
    }
    return configure(bench.catalogue, BNI_KIND_BINARISER, id, settings);
}

/// A model is tested on the scale that it was trained on, unless the user chooses a binariser.
void label_samples(Workbench& bench, const ScoreOptions& options, const StoredModel& stored,
                   Data& data) {
    if (!data.bits.empty()) return;
    std::map<std::string_view, Split> stored_splits;
    for (const Split& split : stored.splits) stored_splits[stored.model.genes[split.gene]] = split;
    std::vector<Split> splits;
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        if (!stored_splits.contains(data.genes[gene])) continue;
        splits.emplace_back(stored_splits[data.genes[gene]]).gene = gene;
    }
    if (!options.binariser.chosen() && apply_thresholds(splits, data)) {
        return say("The data is binarised with the model's own thresholds.");
    }
    const Configured binariser = binariser_for(bench, options, stored);
    say(fmt::format("The data is binarised by {}.", binariser.plugin.id));
    binarise(bench.runner, binariser, data);
}

Scored against_data(Workbench& bench, const ScoreOptions& options, const StoredModel& stored) {
    Dataset dataset = arrange(read_dataset(options.data)).dataset;
    say_each(dataset.notes);
    MappedModel mapped = map_onto_genes(stored.model, dataset.data.genes);
    if (!mapped.unmatched.empty()) {
        throw InputError(
            data_named_by(options.data),
            fmt::format("it lacks {} of the model: {}", counted(mapped.unmatched.size(), "gene"),
                        some_of(mapped.unmatched)));
    }
    if (!stored.model.rules.empty() && stored.model.genes.size() < dataset.data.genes.size()) {
        throw InputError(
            data_named_by(options.data),
            fmt::format("it has genes that the model lacks ({}); choose the model's genes with "
                        "--gene-list or --top-genes",
                        some_of(map_onto_genes(mapped.model, stored.model.genes).unmatched)));
    }
    label_samples(bench, options, stored, dataset.data);
    return {std::move(mapped.model), std::move(dataset.gold), std::move(dataset.data)};
}

int run_score(const ScoreOptions& options) {
    const bool has_data = !data_named_by(options.data).empty();
    if (!has_data && options.data.gold.empty()) {
        throw InputError("there is nothing to score against: give --gold, --data or both");
    }
    Workbench bench(options.common);
    const std::vector<Configured> metrics = options.metrics.configure(bench);
    std::vector<std::string> notes;
    const StoredModel stored = read_model(options.model, notes);
    say_each(notes);
    Scored scored = has_data ? against_data(bench, options, stored)
                             : against_gold(stored.model, options.data.gold);
    complete_model(scored.model);
    const Inputs inputs{.data = scored.data ? &*scored.data : nullptr,
                        .model = &scored.model,
                        .reference = scored.gold ? &*scored.gold : nullptr};
    const std::vector<Item> scores = score(bench.runner, metrics, inputs);
    if (scores.empty()) {
        std::vector<std::string> reasons;
        for (const Configured& metric : metrics) {
            reasons.push_back(fmt::format("'{}' needs {}", metric.plugin.id,
                                          unmet_needs(metric.plugin, offered_by(inputs))));
        }
        throw InputError("no metric applies: " + join(reasons, "; "));
    }
    print(options.common.json ? json_text(scores_json(scores)) : score_table(scores));
    return 0;
}

}  // namespace

Command score_command() {
    const auto options = std::make_shared<ScoreOptions>();
    Command command{
        "score",
        "Score a model or an edge list against a gold standard or data",
        "bni score out/model.json --gold gold.tsv --data other-series.tsv",
        {{"MODEL", "", "A model in any format, or a list of edges", &options->model, true},
         {"--data", "DATA", "A table or folder, for the dynamics scores", &options->data.path}},
        [options] { return run_score(*options); }};
    command.add(options->metrics.options("--set"));
    command.add(options->binariser.options());
    command.add(data_options(options->data));
    command.add(options->common.all());
    return command;
}

}  // namespace bni
