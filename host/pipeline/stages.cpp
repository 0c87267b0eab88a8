#include "pipeline/stages.hpp"

#include <fmt/core.h>
#include <bni/edges.hpp>

#include <cmath>

#include "plugins/capabilities.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

/// Null if there is none. A method that gives rules runs a slot of that name itself.
const Configured* fitter_of(const Configured& method) {
    return method.plugin.needs_fitter() ? method.slot(fitter_parameter) : nullptr;
}

/// Empty if it fits.
std::string objection(const PluginInfo& method, std::uint32_t offered) {
    const std::string unmet = unmet_needs(method, offered);
    if (!unmet.empty()) return "needs " + unmet;
    const bool prior_is_lost = (offered & BNI_NEEDS_PRIOR) != 0 && !method.honours(BNI_NEEDS_PRIOR);
    return prior_is_lost ? "cannot use a prior" : "";
}

}  // namespace

std::uint32_t offered_to_methods(const Dataset& dataset) {
    const Model* prior = dataset.prior ? &*dataset.prior : nullptr;
    return BNI_NEEDS_BINARY | (prior == nullptr ? 0 : BNI_NEEDS_STRUCTURE) |
           offered_by({.data = &dataset.data, .prior = prior});
}

void check_method(const Catalogue& catalogue, const Configured& method, std::uint32_t offered) {
    if (const Configured* fitter = fitter_of(method)) {
        const std::string unmet =
            unmet_needs(fitter->plugin, offered | BNI_NEEDS_STRUCTURE | BNI_NEEDS_PRIOR);
        if (!unmet.empty()) {
            throw InputError(fmt::format("the fitter '{}' needs {}", fitter->plugin.id, unmet));
        }
    }
    const std::string reason = objection(method.plugin, offered);
    if (reason.empty()) return;
    std::vector<std::string> fitting;
    for (const PluginInfo& plugin : catalogue.plugins) {
        if (plugin.kind == BNI_KIND_INFERENCE && objection(plugin, offered).empty())
            fitting.push_back(plugin.id);
    }
    throw InputError(fmt::format("'{}' {}. Methods that fit this data: {}.", method.plugin.id,
                                 reason, fitting.empty() ? "none" : join(fitting, ", ")));
}

std::vector<Split> binarise(Runner& runner, const Configured& binariser, Data& data,
                            BitColumn training_mask) {
    if (!data.bits.empty()) return {};
    Result result =
        runner.run(binariser, {.data = &data, .training_mask = training_mask}, "binarise");
    data.bits = std::move(result.data.bits);
    data.known = std::move(result.data.known);
    return std::move(result.splits);
}

bool apply_thresholds(std::span<const Split> splits, Data& data) {
    const auto is_usable = [](const Split& split) {
        return !std::isnan(split.threshold) || (split.flags & BNI_SPLIT_CONSTANT) != 0;
    };
    if (splits.size() != data.genes.size() || !std::ranges::all_of(splits, is_usable)) return false;
    data.bits = data.known = BitMatrix(data.gene_count(), data.sample_count());
    for (const Split& split : splits) {
        const std::span<const double> levels = data.levels(split.gene);
        for (std::size_t sample = 0; sample < levels.size(); ++sample) {
            set_bit(data.bits[split.gene], sample, levels[sample] > split.threshold);
            set_bit(data.known[split.gene], sample, !std::isnan(levels[sample]));
        }
    }
    return true;
}

Result infer(Runner& runner, const Configured& method, const Data& training,
             const Dataset& dataset) {
    Inputs inputs{.data = &training,
                  .prior = dataset.prior ? &*dataset.prior : nullptr,
                  .regulators = dataset.regulators};
    // A fitter that runs on its own takes the prior as its structure.
    if ((method.plugin.needs & BNI_NEEDS_STRUCTURE) != 0) inputs.model = inputs.prior;
    Result result = runner.run_or_stop(method, inputs, "infer");
    const Configured* fitter = fitter_of(method);
    if (fitter == nullptr || result.partial || !result.model.rules.empty()) return result;

    inputs.model = &result.model;
    // For a fitter that needs a prior, the ranking stands in where the user gave none.
    if (inputs.prior == nullptr && (fitter->plugin.needs & BNI_NEEDS_PRIOR) != 0) {
        inputs.prior = &result.model;
    }
    Result fitted = runner.run_or_stop(*fitter, inputs, "fit");
    // The scores stay the ranking's; the rules decide which edges are selected.
    Model& model = result.model;
    model.rules = std::move(fitted.model.rules);
    model.member_weights = std::move(fitted.model.member_weights);
    complete_model(model);
    result.notes.insert(result.notes.end(), fitted.notes.begin(), fitted.notes.end());
    result.partial = fitted.partial;
    return result;
}

std::vector<Item> score(Runner& runner, std::span<const Configured> metrics, const Inputs& inputs) {
    const std::uint32_t offered = offered_by(inputs);
    std::vector<Item> items;
    for (const Configured& metric : metrics) {
        if (!unmet_needs(metric.plugin, offered).empty()) continue;
        std::vector<Item> own = runner.run(metric, inputs, "score").items;
        // One metric in two settings, or two that chose the same name, must not share a column.
        const auto is_taken = [&](const Item& item) {
            return find_item(items, item.name) != nullptr;
        };
        const bool clashes = std::ranges::any_of(own, is_taken);
        for (Item& item : own) {
            if (clashes)
                item.name = fmt::format("{}{}.{}", metric.plugin.id, &metric - metrics.data() + 1,
                                        item.name);
            items.push_back(std::move(item));
        }
    }
    return items;
}

}  // namespace bni
