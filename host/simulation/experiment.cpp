#include "simulation/experiment.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "models/model_file.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

Model read_rules(const Path& path) {
    std::vector<std::string> notes;
    Model model = read_model(path, notes).model;
    say_each(notes);
    if (model.rules.empty() && !model.edges.empty()) {
        throw InputError(path, "it has edges but no rules; give a model such as network.bnet");
    }
    std::vector<std::string> unresolved;
    const std::vector<const Rule*> rules = main_rules(model);
    for (GeneIndex gene = 0; gene < rules.size(); ++gene) {
        if (rules[gene] == nullptr) unresolved.push_back(model.genes[gene]);
    }
    if (!unresolved.empty()) {
        say(fmt::format("{} without a rule will be 0, such as {}.",
                        counted(unresolved.size(), "gene"), unresolved.front()));
    }
    return model;
}

/// A gene's name may hold commas, so a comma separates only after a value.
std::vector<std::string_view> assignment_parts(std::string_view text) {
    std::vector<std::string_view> parts;
    for (;;) {
        const std::size_t comma = text.find(',', text.find('='));
        if (const auto part = trim(text.substr(0, comma)); !part.empty()) parts.push_back(part);
        if (comma == std::string_view::npos) return parts;
        text.remove_prefix(comma + 1);
    }
}

}  // namespace

std::vector<Option> ExperimentOptions::all() {
    return {
        {"MODEL", "", "A model with rules, in any format that bni reads", &model, true},
        {"--fix", "GENE=0|1", "Clamp a gene: 0 is a knockout, 1 an over-expression", &fixed},
        {"--simulator", "ID", "The update scheme: synchronous, asynchronous or probabilistic",
         &simulator},
        {"--set", "KEY=VALUE", "A parameter of the simulator; see bni plugins show ID", &settings}};
}

Experiment::Experiment(const ExperimentOptions& options)
    : model(read_rules(options.model)), genes(model.genes) {
    const GeneOrder order = hashed_order(genes);
    model = reorder_genes(std::move(model), order);
    to_file_order = inverse(order);
    clamps = assignments(options.fixed, "--fix");
}

std::vector<Assignment> Experiment::assignments(std::span<const std::string> texts,
                                                std::string_view option) const {
    std::vector<Assignment> all;
    for (const std::string& text : texts) {
        for (const std::string_view part : assignment_parts(text)) {
            const std::size_t equals = part.rfind('=');
            const std::string_view value =
                equals == std::string_view::npos ? "" : trim(part.substr(equals + 1));
            if (value != "0" && value != "1") {
                throw InputError(fmt::format("{} takes GENE=0 or GENE=1, not '{}'", option, part));
            }
            const std::string_view name = trim(part.substr(0, equals));
            const auto found = std::ranges::find(genes, name);
            if (found == genes.end()) {
                throw InputError(fmt::format("{}: the model has no gene '{}'. {}", option, name,
                                             suggestion(name, genes)));
            }
            const Assignment one{to_file_order[found - genes.begin()], value == "1"};
            const auto earlier = std::ranges::find(all, one.gene, &Assignment::gene);
            if (earlier == all.end()) {
                all.push_back(one);
            } else if (earlier->value != one.value) {
                throw InputError(fmt::format("{} gives '{}' both 0 and 1", option, name));
            }
        }
    }
    return all;
}

Data Experiment::design(std::uint32_t kind, std::size_t points) const {
    std::vector<Perturbation> applied;
    for (const auto [gene, value] : clamps) {
        applied.push_back(lasting_perturbation(gene, value ? BNI_OVEREXPRESSION : BNI_KNOCKOUT));
    }
    std::vector<double> times(points);
    std::iota(times.begin(), times.end(), 0);
    Data data{.genes = model.genes};
    data.add_series(kind, times, applied);
    return data;
}

Json Experiment::json(const Configured& simulator) const {
    Json fixed = Json::object();
    for (const auto [gene, value] : clamps) fixed[model.genes[gene]] = value ? 1 : 0;
    return {{"simulator", simulator.plugin.id}, {"genes", genes}, {"fixed", fixed}};
}

}  // namespace bni
