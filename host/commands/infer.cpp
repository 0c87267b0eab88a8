#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "commands/own_files.hpp"
#include "commands/pipeline_options.hpp"
#include "data/data_options.hpp"
#include "models/model_file.hpp"
#include "pipeline/arrangement.hpp"
#include "pipeline/provenance.hpp"
#include "pipeline/stages.hpp"
#include "report/reports.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

struct InferOptions {
    DataRequest data;
    Path output;
    std::string method = default_method;
    std::string fitter;
    std::vector<std::string> settings;
    BinariserOptions binariser;
    MetricOptions metrics;
    bool no_report = false;
    CommonOptions common;
};

std::size_t selected_edge_count(const Model& model) {
    return std::ranges::count_if(model.edges, is_selected);
}

std::string model_overview(const Model& model) {
    constexpr std::size_t most_shown = 20;
    constexpr std::size_t widest_rule = 120;
    if (model.ranking_only())
        return fmt::format("A ranking of {}, without rules\n", counted(model.edges.size(), "edge"));
    std::string text = fmt::format("A network of {} and {}\n", counted(model.genes.size(), "gene"),
                                   counted(selected_edge_count(model), "edge"));
    if (has_only_edges(model)) return text;
    std::vector<std::vector<std::string>> rows;
    const std::vector<const Rule*> rules = main_rules(model);
    for (std::size_t gene = 0; gene < std::min(rules.size(), most_shown); ++gene) {
        std::string rule =
            rules[gene] == nullptr ? "(unresolved)" : rule_text(*rules[gene], model.genes);
        if (rule.size() > widest_rule) rule = rule.substr(0, rule.rfind(' ', widest_rule)) + " ...";
        rows.push_back({"  " + model.genes[gene], "= " + rule});
    }
    text += aligned_table(rows);
    if (rules.size() > most_shown)
        text += fmt::format("  and {} more in network.bnet\n", rules.size() - most_shown);
    return text;
}

/// A failing metric costs the scores, and not the model that took so long to find.
std::vector<Item> scores_or_none(Runner& runner, std::span<const Configured> metrics,
                                 const Dataset& dataset, const Model& model) {
    try {
        return score(runner, metrics,
                     {.data = &dataset.data,
                      .model = &model,
                      .reference = dataset.gold ? &*dataset.gold : nullptr});
    } catch (const RunFailure& failure) {
        say(fmt::format("The model has no scores: {}", failure.what()));
        return {};
    }
}

/// Empty if it fails, which must not cost the model either.
std::string report_or_none(Workbench& bench, const Path& data_path, const ArrangedDataset& arranged,
                           const StoredModel& stored) {
    const auto& [dataset, to_file_order] = arranged;
    try {
        const Data data = reorder_genes(dataset.data, to_file_order);
        Data simulated;
        if (!stored.model.rules.empty()) {
            const Configured simulator = bench.configure(BNI_KIND_SIMULATOR, default_simulator);
            simulated =
                bench.runner.run(simulator, {.data = &data, .model = &stored.model}, "report").data;
        }
        const Model gold = dataset.gold ? reorder_genes(*dataset.gold, to_file_order) : Model();
        return model_report({weakly_canonical(absolute(data_path)).filename(), stored, data,
                             simulated.bits, dataset.gold ? &gold : nullptr, dataset.notes});
    } catch (const std::runtime_error& error) {
        say(fmt::format("There is no report: {}", error.what()));
        return "";
    }
}

void protect_others_model(const Path& folder, std::span<const InputFile> inputs) {
    const std::vector<std::string> names{"network.bnet", "edges.tsv", "report.html"};
    for (const std::string& name : names) refuse_to_replace(inputs, folder / name);
    refuse_to_replace(inputs, folder / "model.json");
    protect_other_files(folder / "model.json", names);
}

/// A plain table cannot say that it was cut, so that joins the notes of the model and its report.
std::string edge_table_of(const StoredModel& stored, std::vector<std::string>& model_notes) {
    std::vector<std::string> notes;
    std::string table = model_text(stored, "edges.tsv", {.notes = &notes});
    say_each(notes);
    model_notes.insert(model_notes.end(), notes.begin(), notes.end());
    return table;
}

void write_model_files(const Path& folder, const StoredModel& stored, const std::string& edge_table,
                       const std::string& report = "") {
    std::vector<std::string> notes;
    FileBatch files;
    const auto add = [&](const char* name) {
        files.add(folder / name, model_text(stored, name, {.notes = &notes}));
    };
    add("model.json");
    if (!has_only_edges(stored.model)) add("network.bnet");
    files.add(folder / "edges.tsv", edge_table);
    if (!report.empty()) files.add(folder / "report.html", report);
    files.commit();
    // What is left from an earlier run would describe another model.
    if (has_only_edges(stored.model)) remove(folder / "network.bnet");
    if (report.empty()) remove(folder / "report.html");
    say_each(notes);
}

int run_infer(const InferOptions& options) {
    Workbench bench(options.common);
    std::vector<std::string> settings = options.settings;
    if (!options.fitter.empty()) settings.push_back("fitter=" + options.fitter);
    const Configured method = bench.configure(BNI_KIND_INFERENCE, options.method, settings);
    const Configured binariser = options.binariser.configure(bench);
    const std::vector<Configured> metrics = options.metrics.configure(bench);
    require_writable_folder(options.output);

    ArrangedDataset arranged = arrange(read_dataset(options.data));
    auto& [dataset, to_file_order] = arranged;
    protect_others_model(options.output, dataset.files);
    say_each(dataset.notes);
    check_method(bench.catalogue, method, offered_to_methods(dataset));
    const std::vector<Split> splits = binarise(bench.runner, binariser, dataset.data);
    say_split_flags(splits, dataset.data.genes);
    Result result = infer(bench.runner, method, dataset.data, dataset);
    const std::vector<Item> scores =
        result.partial ? std::vector<Item>()
                       : scores_or_none(bench.runner, metrics, dataset, result.model);

    StoredModel stored{reorder_genes(std::move(result.model), to_file_order),
                       reorder_genes(splits, to_file_order)};
    const std::string edge_table = edge_table_of(stored, result.notes);
    const auto provenance = std::make_shared<Json>(provenance_json(
        options.common.seed, method, splits.empty() ? nullptr : &binariser, dataset.files, result));
    (*provenance)["scores"] = scores_json(scores);
    stored.provenance = provenance;
    if (result.partial) {
        const bool has_any = !stored.model.rules.empty() || !stored.model.edges.empty();
        const Path folder = options.output / "partial";
        if (has_any) write_model_files(folder, stored, edge_table);
        throw RunFailure(
            RunFailure::Kind::interrupted,
            has_any ? "interrupted; the unfinished model is in " + folder.string() : "interrupted");
    }
    write_model_files(
        options.output, stored, edge_table,
        options.no_report ? "" : report_or_none(bench, options.data.path, arranged, stored));

    if (options.common.json) {
        print_json({{"output", options.output.string()},
                    {"method", method.plugin.id},
                    {"genes", stored.model.genes.size()},
                    {"edges", selected_edge_count(stored.model)},
                    {"scores", scores_json(scores)},
                    {"notes", result.notes}});
    } else {
        print(model_overview(stored.model));
        if (!scores.empty())
            print("Scores (dynamics on the data that it was fitted to)\n" + score_table(scores));
    }
    say("Results are in " + options.output.string());
    return 0;
}

}  // namespace

Command infer_command() {
    const auto options = std::make_shared<InferOptions>();
    Command command{
        "infer",
        "Infer a Boolean model from expression data",
        "bni infer expression.tsv -o out\nbni infer my-data/ -o out --method best-fit --set "
        "max_regulators=2",
        {{"DATA", "", "A table, or a folder of tables", &options->data.path, true},
         {"-o,--output", "DIR", "The folder for the results", &options->output, true},
         {"--method", "ID", "The inference method", &options->method},
         {"--set", "KEY=VALUE", "A parameter of the method; see bni plugins show ID",
          &options->settings},
         {"--fitter", "ID", "Fits the rules for a method that only ranks edges, or none",
          &options->fitter},
         {"--no-report", "", "Write no report.html", &options->no_report}},
        [options] { return run_infer(*options); }};
    command.add(options->binariser.options());
    command.add(data_options(options->data));
    command.add(options->metrics.options());
    command.add(options->common.all());
    return command;
}

}  // namespace bni
