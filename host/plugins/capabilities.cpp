#include "plugins/capabilities.hpp"

#include <array>
#include <cmath>

#include "support/text.hpp"

namespace bni {
namespace {

struct Capability {
    std::uint32_t flag;
    const char* name;
    const char* explanation = nullptr;
};

constexpr std::array<Capability, 11> all_needs{{
    {BNI_NEEDS_TIME_SERIES, "time-series", "a time series of two or more points"},
    {BNI_NEEDS_STEADY_STATES, "steady-states", "steady states (samples without a time)"},
    {BNI_NEEDS_PERTURBATIONS, "perturbations",
     "perturbation labels (a knockout table, or a sample sheet that names the perturbed genes)"},
    {BNI_NEEDS_WILD_TYPES, "wild-types",
     "a wild type for every mutant (wildtype.tsv, or the sample sheet's wild_type column)"},
    {BNI_NEEDS_CONTINUOUS, "continuous", "measured levels and not 0/1 values"},
    {BNI_NEEDS_BINARY, "binary", "0/1 values"},
    {BNI_NEEDS_COMPLETE_DATA, "complete-data", "data without missing values"},
    {BNI_NEEDS_PRIOR, "prior", "a prior network (--prior)"},
    {BNI_NEEDS_STRUCTURE, "structure", "a network's edges (for a method, --prior)"},
    {BNI_NEEDS_RULES, "rules", "a model with rules"},
    {BNI_NEEDS_REFERENCE, "reference", "a gold standard (--gold)"},
}};

constexpr std::array<Capability, 7> all_yields{{
    {BNI_YIELDS_RULES, "rules"},
    {BNI_YIELDS_EDGE_SCORES, "edge-scores"},
    {BNI_YIELDS_STRUCTURE, "structure"},
    {BNI_YIELDS_ENSEMBLE, "ensemble"},
    {BNI_YIELDS_DATA, "data"},
    {BNI_YIELDS_VALUES, "values"},
    {BNI_YIELDS_ATTRACTORS, "attractors"},
}};

std::vector<std::string> words_of(std::span<const Capability> table, std::uint32_t flags,
                                  const char* Capability::*field) {
    std::vector<std::string> words;
    for (const Capability& capability : table) {
        if ((flags & capability.flag) != 0) words.emplace_back(capability.*field);
    }
    return words;
}

bool is_complete(const Data& data) {
    const auto is_missing = [](double value) { return std::isnan(value); };
    return std::none_of(data.values.begin(), data.values.end(), is_missing) &&
           count_ones(data.known.words) == data.known.columns * data.known.length;
}

std::uint32_t offered_by_data(const Data& data) {
    std::uint32_t offered = BNI_NEEDS_WILD_TYPES;
    for (const Series& series : data.series) {
        if (series.sample_count > 1) offered |= BNI_NEEDS_TIME_SERIES;
        if (is_steady(series)) offered |= BNI_NEEDS_STEADY_STATES;
        if (series.perturbation_count == 0) continue;
        offered |= BNI_NEEDS_PERTURBATIONS;
        if (is_steady(series) && series.base == BNI_NONE) offered &= ~BNI_NEEDS_WILD_TYPES;
    }
    if (!data.values.empty() && !data.was_binary) offered |= BNI_NEEDS_CONTINUOUS;
    if (!data.bits.empty()) offered |= BNI_NEEDS_BINARY;
    if (is_complete(data)) offered |= BNI_NEEDS_COMPLETE_DATA;
    return offered;
}

}  // namespace

std::uint32_t offered_by(const Inputs& inputs) {
    std::uint32_t offered = inputs.data == nullptr ? 0 : offered_by_data(*inputs.data);
    if (inputs.prior != nullptr) offered |= BNI_NEEDS_PRIOR;
    if (inputs.reference != nullptr) offered |= BNI_NEEDS_REFERENCE;
    if (inputs.model != nullptr) {
        offered |= BNI_NEEDS_STRUCTURE;
        // A model in which every gene is unresolved still simulates; a list of edges does not.
        if (!inputs.model->rules.empty() || inputs.model->edges.empty()) offered |= BNI_NEEDS_RULES;
    }
    return offered;
}

std::string unmet_needs(const PluginInfo& plugin, std::uint32_t offered) {
    return join(words_of(all_needs, plugin.needs & ~offered, &Capability::explanation), ", and ");
}

std::vector<std::string> need_names(std::uint32_t needs) {
    return words_of(all_needs, needs, &Capability::name);
}

std::vector<std::string> yield_names(std::uint32_t yields) {
    return words_of(all_yields, yields, &Capability::name);
}

}  // namespace bni
