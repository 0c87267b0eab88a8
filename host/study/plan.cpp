#include "study/plan.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "pipeline/provenance.hpp"
#include "pipeline/stages.hpp"
#include "study/sweep.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "worker/protocol.hpp"

namespace bni {
namespace {

std::string inputs_hash(const Inputs& inputs) {
    const Configured nobody;
    return sha256(encode(Job{&nobody, inputs}));
}

/// A hash of all that a method can see of a data set.
std::string data_hash(const Dataset& dataset) {
    return inputs_hash({.data = &dataset.data,
                        .prior = dataset.prior ? &*dataset.prior : nullptr,
                        .regulators = dataset.regulators});
}

std::string gold_hash(const Dataset& dataset) {
    return inputs_hash({.reference = dataset.gold ? &*dataset.gold : nullptr});
}

/// From the first seed alone, so that a sweep over seeds repeats the methods on the same data.
std::uint64_t generation_seed(const Study& study, const DatasetEntry& entry) {
    return hash64(fmt::format("{} {}", study.seeds[0], entry.number)) % 1'000'000'000;
}

Dataset obtain(const Study& study, const DatasetEntry& entry, Runner& runner) {
    if (!entry.generation) return read_dataset(entry.request);
    GenerationPlan plan = *entry.generation;
    plan.name = entry.name;
    runner.seed = generation_seed(study, entry);
    runner.scope.clear();
    // The limits are the methods'; without its data a run would have no row to fail in.
    runner.limits = {};
    return generate_dataset(plan, runner);
}

Json generation_json(const Study& study, const DatasetEntry& entry) {
    const GenerationPlan& plan = *entry.generation;
    return {{"seed", generation_seed(study, entry)},
            {"generator", plan.generator ? plugin_json(*plan.generator) : Json()},
            {"simulator", plugin_json(plan.simulator)}};
}

SurveyedDataset survey(const Study& study, const DatasetEntry& entry, const Dataset& dataset,
                       const Catalogue& catalogue) {
    try {
        const std::uint32_t offered = offered_to_methods(dataset);
        for (const Variant& method : study.methods) check_method(catalogue, method.plugin, offered);
        // The first two notes tell what was read.
        const auto warnings = entry.generation ? dataset.notes.end() : dataset.notes.begin() + 2;
        return {dataset.data.genes.size(),
                Folds(dataset.data, study.validation).count(),
                !dataset.data.bits.empty(),
                data_hash(dataset),
                gold_hash(dataset),
                dataset.files,
                {warnings, dataset.notes.end()}};
    } catch (const InputError& error) {
        throw InputError(study.file, fmt::format("data set '{}': {}", entry.name, error.what()));
    }
}

Json variants_json(std::span<const Variant> variants) {
    Json json = Json::object();
    for (const Variant& variant : variants) json[variant.label] = plugin_json(variant.plugin);
    return json;
}

Json scorings_json(std::span<const Scoring> scorings) {
    Json json = Json::object();
    for (const Scoring& scoring : scorings) {
        for (const Configured& metric : scoring.metrics)
            json[scoring.simulator].push_back(plugin_json(metric));
    }
    return json;
}

std::vector<std::string> variant_hashes(std::span<const Variant> variants) {
    std::vector<std::string> hashes;
    for (const Variant& variant : variants)
        hashes.push_back(sha256(json_text(plugin_json(variant.plugin), -1)));
    return hashes;
}

/// Every method runs on each preparation, and is scored with each simulator.
void require_within_run_limit(const Study& study, std::size_t preparations) {
    if (preparations > most_runs / study.methods.size() / study.scorings.size()) {
        throw InputError(study.file,
                         fmt::format("the study passes the limit of {} runs", most_runs));
    }
}

}  // namespace

std::string folder_name(std::string_view name) {
    constexpr std::size_t longest = 80;
    std::string plain(name.substr(0, longest));
    std::ranges::replace_if(
        plain, [](char c) { return std::isalnum(c & 0xFF) == 0 && c != '-' && c != '='; }, '_');
    return plain == name ? plain : fmt::format("{}-{}", plain, sha256(name).substr(0, 8));
}

Plan::Plan(Study study, const Catalogue& catalogue, const CrewOptions& crew)
    : study_(std::move(study)),
      datasets_(study_.datasets.size()),
      binariser_hashes_(variant_hashes(study_.binarisers)),
      method_hashes_(variant_hashes(study_.methods)),
      scoring_hash_(sha256(json_text(scorings_json(study_.scorings), -1))) {
    constexpr std::size_t most_values_kept = std::size_t{16} << 20U;
    // Thousands of tiny data sets would fill memory, and are quick to make again.
    constexpr std::size_t least_charge = most_values_kept / 256;
    require_within_run_limit(study_, datasets_.size() * study_.seeds.size());
    std::atomic<std::size_t> values_kept = 0;
    share_work(datasets_.size(), crew, [&](Runner& runner, std::size_t index) {
        const DatasetEntry& entry = study_.datasets[index];
        const auto dataset = std::make_shared<Dataset>(obtain(study_, entry, runner));
        datasets_[index] = survey(study_, entry, *dataset, catalogue);
        const std::size_t charge = std::max(least_charge, dataset->data.values.size());
        if (entry.generation && (values_kept += charge) < most_values_kept)
            datasets_[index].kept = dataset;
    });
    list_tasks();
}

void Plan::list_tasks() {
    Task task;
    for (task.dataset = 0; task.dataset < datasets_.size(); ++task.dataset) {
        const SurveyedDataset& dataset = datasets_[task.dataset];
        const std::size_t binarisers = dataset.has_bits ? 1 : study_.binarisers.size();
        const std::size_t preparations = study_.seeds.size() * dataset.folds * binarisers;
        require_within_run_limit(study_, task.preparation + preparations);
        for (std::size_t i = 0; i < preparations; ++i, ++task.preparation) {
            task.binariser = static_cast<std::uint32_t>(i % binarisers);
            task.fold = static_cast<std::uint32_t>(i / binarisers % dataset.folds);
            task.seed = static_cast<std::uint32_t>(i / binarisers / dataset.folds);
            for (task.method = 0; task.method < study_.methods.size(); ++task.method)
                tasks_.push_back(task);
        }
    }
}

Dataset Plan::load(std::size_t dataset, Runner& runner) const {
    if (datasets_[dataset].kept) return *datasets_[dataset].kept;
    const DatasetEntry& entry = study_.datasets[dataset];
    Dataset loaded = obtain(study_, entry, runner);
    if (data_hash(loaded) != datasets_[dataset].data_hash ||
        gold_hash(loaded) != datasets_[dataset].gold_hash) {
        throw InputError(fmt::format("the data set '{}' changed while the study ran", entry.name));
    }
    return loaded;
}

RunRecord Plan::blank_record(const Task& task) const {
    const DatasetEntry& entry = study_.datasets[task.dataset];
    const SurveyedDataset& dataset = datasets_[task.dataset];
    RunRecord record{
        .limits = fmt::format("{} s, {} MiB", study_.limits.seconds, study_.limits.mebibytes),
        .dataset = entry.name,
        .design = entry.design,
        .network = entry.network,
        .genes = dataset.genes,
        .seed = study_.seeds[task.seed],
        .fold = study_.validation.holds_out ? std::to_string(task.fold) : "NA",
        .binariser = dataset.has_bits ? "none" : study_.binarisers[task.binariser].label,
        .method = study_.methods[task.method].label};
    for (const Scoring& scoring : study_.scorings) record.rows.push_back({scoring.simulator});
    record.stamp.folder =
        fmt::format("models/{}/{}/{}/seed-{}{}", folder_name(record.dataset),
                    folder_name(record.binariser), folder_name(record.method), record.seed,
                    study_.validation.holds_out ? "-fold-" + record.fold : "");
    record.model_key =
        sha256(fmt::format("{} {} {} {} {} {} {} {}", record.stamp.folder, dataset.data_hash,
                           dataset.folds, dataset.has_bits ? "" : binariser_hashes_[task.binariser],
                           method_hashes_[task.method], study_.keep_file_order, study_.join_series,
                           study_.binarise_on_all))
            .substr(0, 32);
    record.stamp.key = sha256(fmt::format("{} {} {} {} {}", record.model_key, dataset.gold_hash,
                                          scoring_hash_, entry.design, entry.network))
                           .substr(0, 32);
    return record;
}

Json Plan::provenance() const {
    Json datasets = Json::array();
    for (std::size_t i = 0; i < datasets_.size(); ++i) {
        datasets.push_back({{"name", study_.datasets[i].name},
                            {"genes", datasets_[i].genes},
                            {"folds", datasets_[i].folds},
                            {"files", files_json(datasets_[i].files)}});
        if (study_.datasets[i].generation)
            datasets.back()["generation"] = generation_json(study_, study_.datasets[i]);
    }
    const bool binarises = !std::ranges::all_of(datasets_, &SurveyedDataset::has_bits);
    const std::span binarisers(study_.binarisers.data(), binarises ? study_.binarisers.size() : 0);
    Json citations = Json::object();
    for (const Variant& variant : study_.methods) add_citations(variant.plugin, citations);
    for (const Variant& variant : binarisers) add_citations(variant.plugin, citations);
    for (const Scoring& scoring : study_.scorings) {
        for (const Configured& metric : scoring.metrics) add_citations(metric, citations);
    }
    const Validation& validation = study_.validation;
    return {{"format_version", 1},
            {"bni", installation::version()},
            {"title", study_.title},
            {"description", study_.description},
            {"study", {{"file", study_.file.filename().string()}, {"sha256", study_.sha256}}},
            {"seeds", study_.seeds},
            {"validation", !validation.holds_out   ? "none"
                           : validation.folds == 0 ? "leave-one-series-out"
                                                   : fmt::format("{} folds", validation.folds)},
            {"gene_order", study_.keep_file_order ? "file" : "hashed"},
            {"join_series", study_.join_series},
            {"binarise_on", study_.binarise_on_all ? "all" : "training"},
            {"time_limit", study_.limits.seconds},
            {"memory_limit", study_.limits.mebibytes},
            {"methods", variants_json(study_.methods)},
            {"binarisers", variants_json(binarisers)},
            {"metrics", scorings_json(study_.scorings)},
            {"datasets", std::move(datasets)},
            {"citations", citations}};
}

}  // namespace bni
