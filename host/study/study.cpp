#include "study/study.hpp"

#include <fmt/core.h>

#include <charconv>
#include <map>
#include <set>

#include "pipeline/stages.hpp"
#include "study/dataset_entries.hpp"
#include "study/sweep.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

constexpr std::size_t largest_study_file = std::size_t{16} << 20U;

/// A plugin as the file chooses it, before it is configured.
struct Choice {
    JsonPlace place;
    std::string id;
    SweepPoint point;
    std::string label;
};

std::vector<Choice> read_choices(const JsonPlace& list) {
    std::vector<Choice> choices;
    std::map<std::string, std::size_t> uses;
    for (const JsonPlace& entry : list.elements()) {
        if (entry.value().is_string()) {
            choices.push_back({entry, entry.text(), {}, entry.text()});
            ++uses[entry.text()];
            continue;
        }
        const std::optional<JsonPlace> ids =
            entry.value().is_object() ? entry.member("plugin") : std::nullopt;
        if (!ids)
            entry.fail(R"(a plugin's id, or an object with the key "plugin", is expected here)");
        const std::vector<SweepPoint> points = sweep(entry, {"plugin"});
        if (choices.size() + ids->elements().size() * points.size() > most_runs)
            entry.fail(fmt::format("the study passes the limit of {} runs", most_runs));
        for (const JsonPlace& id : ids->elements()) {
            for (const SweepPoint& point : points) {
                choices.push_back({entry, id.text(), point, label_of(id.text(), point.swept)});
                ++uses[choices.back().label];
            }
        }
    }
    std::set<std::string> labels;
    for (Choice& choice : choices) {
        if (uses[choice.label] > 1) choice.label = label_of(choice.id, choice.point.settings);
        if (!labels.insert(choice.label).second)
            choice.place.fail(fmt::format("'{}' is listed twice", choice.label));
    }
    return choices;
}

Configured configure_choice(const Catalogue& catalogue, std::string_view kind, const Choice& choice,
                            std::vector<Setting> first = {}) {
    first.insert(first.end(), choice.point.settings.begin(), choice.point.settings.end());
    try {
        return configure(catalogue, kind, choice.id, first);
    } catch (const InputError& error) {
        // Point at the key, if the fault is one key's.
        for (const Setting& setting : choice.point.settings) {
            const bool named =
                std::string_view(error.what()).find("parameter '" + setting.key + "'") !=
                std::string_view::npos;
            if (named) choice.place.member(setting.key)->fail(error.what());
        }
        choice.place.fail(error.what());
    }
}

std::vector<Choice> choices_or(const JsonPlace& root, const std::string& key,
                               const std::vector<std::string>& defaults) {
    if (const auto list = root.member(key)) return read_choices(*list);
    std::vector<Choice> choices;
    for (const std::string& id : defaults) choices.push_back({root, id, {}, id});
    return choices;
}

std::vector<Variant> configure_all(const Catalogue& catalogue, std::string_view kind,
                                   const std::vector<Choice>& choices) {
    std::vector<Variant> variants;
    for (const Choice& choice : choices)
        variants.push_back({choice.label, configure_choice(catalogue, kind, choice)});
    return variants;
}

/// Puts the simulator into each of a metric's slots for one.
std::vector<Setting> simulator_settings(const PluginInfo& metric, const Choice& simulator) {
    std::vector<Setting> settings;
    for (const ParameterInfo& parameter : metric.parameters) {
        if (parameter.type != BNI_PARAMETER_PLUGIN || parameter.choices[0] != BNI_KIND_SIMULATOR)
            continue;
        settings.push_back({parameter.name, simulator.id});
        for (const Setting& own : simulator.point.settings)
            settings.push_back({parameter.name + "." + own.key, own.value});
    }
    return settings;
}

/// Those in the metrics' slots, since a metric may name its own. Empty if there are none.
std::string simulators_used(std::span<const Configured> metrics) {
    std::vector<std::string> ids;
    for (const Configured& metric : metrics) {
        for (const Configured& slot : metric.slots) {
            const PluginInfo& plugin = slot.plugin;
            if (plugin.kind == BNI_KIND_SIMULATOR && std::ranges::count(ids, plugin.id) == 0)
                ids.push_back(plugin.id);
        }
    }
    return join(ids, ", ");
}

std::vector<Scoring> read_scorings(const JsonPlace& root, const Catalogue& catalogue) {
    const std::vector<Choice> metrics = choices_or(root, "metrics", default_metrics());
    std::vector<Scoring> scorings;
    for (const Choice& simulator : choices_or(root, "simulators", {default_simulator})) {
        std::ignore = configure_choice(catalogue, BNI_KIND_SIMULATOR, simulator);
        Scoring& scoring = scorings.emplace_back(Scoring{simulator.label});
        for (const Choice& metric : metrics) {
            const Configured plain = configure_choice(catalogue, BNI_KIND_METRIC, metric);
            scoring.metrics.push_back(configure_choice(
                catalogue, BNI_KIND_METRIC, metric, simulator_settings(plain.plugin, simulator)));
        }
        const std::string used = simulators_used(scoring.metrics);
        if (!root.member("simulators") && !used.empty()) scoring.simulator = used;
    }
    return scorings;
}

std::vector<std::uint64_t> read_seeds(const JsonPlace& place) {
    std::vector<std::uint64_t> seeds;
    std::set<std::uint64_t> seen;
    for (const std::string& text : swept_values(place)) {
        const auto [end, error] =
            std::from_chars(text.data(), text.data() + text.size(), seeds.emplace_back());
        if (error != std::errc() || *end != '\0')
            place.fail(fmt::format("'{}' is not a whole number of at least 0", text));
        if (!seen.insert(seeds.back()).second)
            place.fail(fmt::format("the seed {} is listed twice", text));
    }
    return seeds;
}

Validation read_validation(const JsonPlace& place) {
    if (!place.value().is_object())
        return {place.choice({"none", "leave-one-series-out"}) != "none"};
    place.allow_keys({"folds"});
    return {true, place.required("folds").whole_number(2)};
}

void read_options(const JsonPlace& root, Study& study) {
    if (const auto place = root.member("title")) study.title = place->text();
    if (const auto place = root.member("description")) study.description = place->text();
    if (const auto place = root.member("seed")) study.seeds = read_seeds(*place);
    if (const auto place = root.member("validation")) study.validation = read_validation(*place);
    if (const auto place = root.member("time_limit"))
        study.limits.seconds = place->non_negative_number();
    if (const auto place = root.member("memory_limit"))
        study.limits.mebibytes = place->whole_number();
    if (const auto place = root.member("join_series")) study.join_series = place->truth();
    if (const auto place = root.member("gene_order"))
        study.keep_file_order = place->choice({"hashed", "file"}) == "file";
    if (const auto place = root.member("binarise_on"))
        study.binarise_on_all = place->choice({"training", "all"}) == "all";
}

}  // namespace

Study read_study(const Path& path, const Catalogue& catalogue) {
    constexpr std::uint64_t format_version = 1;
    const JsonFile file(path, largest_study_file);
    const JsonPlace root(file);
    if (const auto version = root.member("format_version");
        version && version->whole_number(1) > format_version) {
        version->fail("this study needs a newer bni");
    }
    root.allow_keys({"$schema", "format_version", "title", "description", "seed", "datasets",
                     "binarisers", "methods", "validation", "simulators", "metrics", "time_limit",
                     "memory_limit", "gene_order", "join_series", "binarise_on"});

    Study study{.file = path, .sha256 = sha256(file.text), .title = path.stem()};
    read_options(root, study);
    study.binarisers = configure_all(catalogue, BNI_KIND_BINARISER,
                                     choices_or(root, "binarisers", {default_binariser}));
    study.methods =
        configure_all(catalogue, BNI_KIND_INFERENCE, choices_or(root, "methods", {default_method}));
    study.scorings = read_scorings(root, catalogue);
    study.datasets =
        read_dataset_entries(root.required("datasets"), absolute(path).parent_path(), catalogue);
    return study;
}

}  // namespace bni
