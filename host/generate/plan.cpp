#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "catalogue/data_catalogue.hpp"
#include "data/data_writers.hpp"
#include "generate/generate.hpp"
#include "models/model_file.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

/// One of the two plugins, and the settings that have been routed to it.
struct Recipient {
    const char* kind;
    const PluginInfo* plugin;
    std::vector<Setting> settings = {};

    [[nodiscard]] bool declares(const Setting& setting) const {
        if (setting.key == preset_parameter) {
            return std::ranges::any_of(plugin->presets, [&](const PresetInfo& preset) {
                return lower_case(preset.name) == lower_case(trim(setting.value));
            });
        }
        const std::string name = setting.key.substr(0, setting.key.find('.'));
        return std::ranges::count(plugin->parameters, name, &ParameterInfo::name) != 0;
    }

    bool take(const Setting& setting) {
        const std::string prefix = fmt::format("{}.", kind);
        if (setting.key.starts_with(prefix)) {
            settings.push_back({setting.key.substr(prefix.size()), setting.value});
        } else if (declares(setting)) {
            settings.push_back(setting);
        } else {
            return false;
        }
        return true;
    }
};

InputError unclaimed(const Setting& setting, std::span<const Recipient> recipients) {
    const bool is_preset = setting.key == preset_parameter;
    std::vector<std::string> plugins;
    std::vector<std::string> known;
    for (const Recipient& recipient : recipients) {
        plugins.push_back(fmt::format("the {} '{}'", recipient.kind, recipient.plugin->id));
        const auto add_names = [&](const auto& list) {
            for (const auto& one : list) {
                if (std::ranges::count(known, one.name) == 0) known.push_back(one.name);
            }
        };
        is_preset ? add_names(recipient.plugin->presets) : add_names(recipient.plugin->parameters);
    }
    const std::string& name = is_preset ? setting.value : setting.key;
    return InputError(fmt::format("'{}' is no {} of {}. {}", name,
                                  is_preset ? "preset" : "parameter", join(plugins, " or "),
                                  suggestion(name, known)));
}

/// A relative path that is not there is looked for among the fetched data.
Path locate_input(const Path& path) {
    std::error_code unreachable;
    if (exists(path, unreachable)) return path;
    Path fetched = installation::data_folder() / path;
    if (exists(fetched, unreachable)) return fetched;
    const std::string hint = fetch_hint(path);
    if (hint.empty()) return path;
    throw InputError(path, "there is no such file. Get it with: " + hint);
}

std::string read_recorded(GenerationPlan& plan, const Path& path) {
    std::string content = read_file(path);
    plan.files.push_back({path, sha256(content)});
    return content;
}

void add_input_document(GenerationPlan& plan, const std::string& name, const Path& origin,
                        std::string text) {
    plan.documents.push_back({name, BNI_ITEM_DOCUMENT, {}, std::move(text)});
    plan.documents.push_back({name + ".origin", BNI_ITEM_LABEL, {}, origin.string()});
}

/// The table has the form of steady states. Their reader takes it however it was saved, and the
/// simulator gets it in the plain form.
void read_perturbations(GenerationPlan& plan, const Path& path) {
    const Dataset table = read_dataset({.wildtype = path});
    const Data& shifts = table.data;
    for (std::size_t i = 0; i < shifts.values.size(); ++i) {
        if (!std::isnan(shifts.values[i])) continue;
        throw InputError(path, fmt::format("row {} has no shift for {}; write 0 for none",
                                           i % shifts.sample_count() + 1,
                                           shifts.genes[i / shifts.sample_count()]));
    }
    std::vector<std::uint32_t> rows(shifts.series.size());
    std::iota(rows.begin(), rows.end(), 0);
    add_input_document(plan, "perturbations.tsv", path, steady_states_text(shifts, rows));
    plan.files.insert(plan.files.end(), table.files.begin(), table.files.end());
}

void read_source(GenerationPlan& plan, const Path& given, const PluginInfo& generator) {
    if (!generator.honours(BNI_NEEDS_STRUCTURE | BNI_NEEDS_RULES)) {
        throw InputError(fmt::format("the generator '{}' takes no source", generator.id));
    }
    const Path path = locate_input(given);
    if (read_recorded(plan, path).find("\"_void_\"") != std::string::npos) {
        throw InputError(path, "this is a kinetic model, and not a source; give it as kinetics");
    }
    plan.source = read_model(path, plan.notes).model;
    plan.name = path.stem().string();
}

const char* default_simulator(const GenerationPlan& plan, const PluginInfo* generator,
                              std::span<const Setting> settings) {
    // A part of a Boolean model has no rules.
    const bool whole = std::ranges::none_of(settings, [&](const Setting& setting) {
        return plan.source && (setting.key == "genes" || setting.key == "generator.genes") &&
               setting.value != "0" && setting.value != std::to_string(plan.source->genes.size());
    });
    const bool has_rules = (generator != nullptr && generator->gives(BNI_YIELDS_RULES)) ||
                           (plan.source && !plan.source->rules.empty() && whole);
    return has_rules ? "boolean-benchmark" : "kinetic";
}

}  // namespace

GenerationPlan plan_generation(const Catalogue& catalogue, const GenerationRequest& request) {
    GenerationPlan plan;
    const PluginInfo* generator = nullptr;
    if (request.kinetics.empty()) {
        if (!request.perturbations.empty()) {
            throw InputError("perturbations belong to a kinetic model; give that too");
        }
        generator = &catalogue.find(
            request.generator.empty() ? default_generator : request.generator, BNI_KIND_GENERATOR);
        plan.name = generator->id;
        if (!request.source.empty()) read_source(plan, request.source, *generator);
    } else if (!request.generator.empty() || !request.source.empty()) {
        throw InputError("a kinetic model has its own network, so it takes no generator or source");
    }
    if (!request.kinetics.empty()) {
        const Path path = locate_input(request.kinetics);
        add_input_document(plan, "kinetics.xml", path, read_recorded(plan, path));
    }
    if (!request.perturbations.empty())
        read_perturbations(plan, locate_input(request.perturbations));

    const std::string simulator = request.simulator.empty()
                                      ? default_simulator(plan, generator, request.settings)
                                      : request.simulator;
    std::vector<Recipient> recipients;
    if (generator != nullptr) recipients.push_back({BNI_KIND_GENERATOR, generator});
    recipients.push_back({BNI_KIND_SIMULATOR, &catalogue.find(simulator, BNI_KIND_SIMULATOR)});
    for (const Setting& setting : request.settings) {
        bool taken = false;
        for (Recipient& recipient : recipients) taken |= recipient.take(setting);
        if (!taken) throw unclaimed(setting, recipients);
    }
    const auto configured = [&](const Recipient& recipient) {
        return configure(catalogue, recipient.kind, recipient.plugin->id, recipient.settings);
    };
    if (generator != nullptr) plan.generator = configured(recipients.front());
    plan.simulator = configured(recipients.back());
    return plan;
}

}  // namespace bni
