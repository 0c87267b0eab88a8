#include "models/model_file.hpp"

#include <fmt/core.h>
#include <bni/edges.hpp>

#include <array>

#include "data/edge_list.hpp"
#include "data/edge_rows.hpp"
#include "data/text_file.hpp"
#include "models/formats.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

struct ModelFormat {
    std::string_view extension;
    StoredModel (*read)(const ModelSource&);
    std::string (*write)(const StoredModel&, const WriteOptions&);
};

StoredModel read_edges(const ModelSource& source) {
    Model model = tables::parse_edge_list(tables::TextTable(source.path, std::string(source.text)),
                                          source.notes);
    if (model.rules.empty()) return {std::move(model)};
    // AND gates make a SIF file a logical model, whose nodes without regulators are its inputs.
    const std::vector<const Rule*> rules = main_rules(model);
    for (GeneIndex gene = 0; gene < model.gene_count(); ++gene) {
        if (rules[gene] == nullptr) model.rules.push_back(copy_rule(gene, gene));
    }
    return {std::move(model)};
}

constexpr auto model_formats = std::to_array<ModelFormat>({
    {".json", read_model_json, model_json_text},
    {".bnet", read_bnet, bnet_text},
    {".sbml", read_sbml, sbml_text},
    {".xml", read_sbml, sbml_text},
    {".aeon", read_aeon, aeon_text},
    {".tsv", read_edges, edge_table_text},
    {".sif", read_edges, sif_text},
    {".graphml", nullptr, graphml_text},
    {".dot", nullptr, dot_text},
    {".gv", nullptr, dot_text},
});

const ModelFormat* format_of(const Path& name) {
    const std::string extension = lower_case(name.extension().string());
    for (const ModelFormat& format : model_formats) {
        if (format.extension == extension) return &format;
    }
    return nullptr;
}

StoredModel read_incomplete_model(const Path& path, std::vector<std::string>& notes) {
    const bool compressed = lower_case(path.extension().string()) == ".gz";
    const ModelFormat* format = format_of(compressed ? path.stem() : path);
    if (format != nullptr && format->read == nullptr) {
        throw InputError(
            path, fmt::format("bni writes {} files, but does not read them", format->extension));
    }
    const std::string text = as_text(read_file(path), path);
    const ModelSource source{path, text, notes};
    if (format != nullptr) return format->read(source);
    return has_bnet_header(source) ? read_bnet(source) : read_edges(source);
}

}  // namespace

StoredModel read_model(const Path& path, std::vector<std::string>& notes) {
    if (is_directory(path) && is_regular_file(path / "model.json")) {
        return read_model(path / "model.json", notes);
    }
    StoredModel stored = read_incomplete_model(path, notes);
    if (stored.model.genes.empty()) throw InputError(path, "it holds no model: it names no gene");
    complete_model(stored.model);
    return stored;
}

std::string model_text(const StoredModel& stored, const Path& name, const WriteOptions& options) {
    if (const ModelFormat* format = format_of(name)) return format->write(stored, options);
    std::vector<std::string> extensions;
    for (const ModelFormat& format : model_formats) extensions.emplace_back(format.extension);
    throw InputError(name,
                     "its extension must be that of a model format: " + join(extensions, " "));
}

std::string_view sign_text(Sign sign) {
    switch (sign) {
        case BNI_SIGN_POSITIVE: return "+";
        case BNI_SIGN_NEGATIVE: return "-";
        case BNI_SIGN_DUAL: return "+-";
        default: return "?";
    }
}

}  // namespace bni
