#include "models/formats.hpp"

#include <fmt/core.h>

#include <bni/cutoff.hpp>

#include "support/text.hpp"

namespace bni {

void ModelSource::fail(std::size_t offset, const std::string& message) const {
    const std::string_view before = text.substr(0, offset);
    const auto breaks = std::max(std::count(before.begin(), before.end(), '\n'),
                                 std::count(before.begin(), before.end(), '\r'));
    throw InputError(path, static_cast<std::size_t>(breaks) + 1,
                     before.size() - before.find_last_of("\r\n"), message);
}

void keep_only_edges(Model& model, std::vector<Edge> edges, GeneIndex gene,
                     const ModelSource& source) {
    source.note(fmt::format(
        "{} has regulators but no complete rule, so only the edges are read: they can be scored or "
        "serve as a prior, but not be simulated",
        model.genes[gene]));
    model.rules.clear();
    model.edges = std::move(edges);
}

void require_rules(const Model& model) {
    if (!has_only_edges(model)) return;
    throw InputError(
        "the model has edges but no rules, and this format needs rules; .sif, .tsv, .graphml, "
        ".dot, "
        ".aeon and .json can hold edges alone");
}

std::vector<const Rule*> single_rules(const Model& model, const WriteOptions& options) {
    std::vector<const Rule*> rules = main_rules(model);
    const auto unresolved =
        static_cast<std::size_t>(std::count(rules.begin(), rules.end(), nullptr));
    if (const std::size_t more = model.rules.size() - (rules.size() - unresolved); more != 0) {
        options.note(fmt::format("the format has one rule per gene, which leaves out {}",
                                 counted(more, "alternative")));
    }
    return rules;
}

std::vector<Edge> network_edges(const Model& model, const WriteOptions& options) {
    std::vector<Edge> edges = structure_of(model);
    if (model.ranking_only()) {
        options.note(
            fmt::format("the model is a ranking without a cut-off; its best {} of {} stand "
                        "for the network",
                        edges.size(), counted(model.edges.size(), "edge")));
    }
    return edges;
}

const char* sign_word(Sign sign) {
    switch (sign) {
        case BNI_SIGN_POSITIVE: return "positive";
        case BNI_SIGN_NEGATIVE: return "negative";
        case BNI_SIGN_DUAL: return "dual";
        default: return "unknown";
    }
}

}  // namespace bni
