#include "models/model_file.hpp"

#include <fmt/core.h>
#include <bni/edges.hpp>

#include <array>

#include "models/formats.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "tables/edge_rows.hpp"
#include "tables/text_file.hpp"

namespace bni {
namespace {

using ModelReader = StoredModel (*)(const ModelSource&);

struct ModelFormat {
    std::string_view extension;
    ModelReader read;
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

/// The first line that is neither empty nor a comment.
std::string_view first_row(std::string_view text) {
    for (;;) {
        text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
        const std::string_view line = text.substr(0, text.find('\n'));
        if (!line.starts_with('#')) return line;
        text.remove_prefix(line.size());
    }
}

/// By the extension, and else by BoolNet's header.
ModelReader reader_for(const ModelSource& source) {
    const Path& path = source.path;
    const bool compressed = lower_case(path.extension().string()) == ".gz";
    const ModelFormat* format = format_of(compressed ? path.stem() : path);
    if (format == nullptr) return has_bnet_header(source) ? read_bnet : read_edges;
    if (format->read == nullptr) {
        throw InputError(
            path, fmt::format("bni writes {} files, but does not read them", format->extension));
    }
    // Further down in a list of edges, the header's words are genes.
    const bool holds_rules =
        format->read == read_edges && has_bnet_header({path, first_row(source.text), source.notes});
    return holds_rules ? read_bnet : format->read;
}

StoredModel read_complete_model(const ModelSource& source, ModelReader read) {
    StoredModel stored = read(source);
    if (stored.model.genes.empty())
        throw InputError(source.path, "it holds no model: it names no gene");
    complete_model(stored.model);
    return stored;
}

}  // namespace

Path model_file_at(const Path& path) {
    std::error_code ignored;
    return is_regular_file(path / "model.json", ignored) ? path / "model.json" : path;
}

StoredModel read_model(const Path& path, std::vector<std::string>& notes) {
    const Path file = model_file_at(path);
    const std::string text = as_text(read_file(file), file);
    const ModelSource source{file, text, notes};
    return read_complete_model(source, reader_for(source));
}

Model parse_network(const Path& file, std::string content, std::vector<std::string>& notes) {
    std::string text = as_text(std::move(content), file);
    const ModelSource source{file, text, notes};
    const ModelReader read = reader_for(source);
    if (read == read_edges) return tables::parse_edge_list({file, std::move(text)}, notes);
    Model model = read_complete_model(source, read).model;
    return {.genes = std::move(model.genes), .edges = std::move(model.edges), .flags = model.flags};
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
