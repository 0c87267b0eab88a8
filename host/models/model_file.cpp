#include "models/model_file.hpp"

#include <fmt/core.h>
#include <bni/edges.hpp>

#include <array>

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

constexpr auto model_formats = std::to_array<ModelFormat>({
    {".json", read_model_json, model_json_text},
    {".bnet", read_bnet, bnet_text},
    {".tsv", nullptr, edge_table_text},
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
    if (format == nullptr || format->read == nullptr) throw InputError(path, "unknown format");
    const std::string text = read_file(path);
    return format->read({path, text, notes});
}

}  // namespace

void ModelSource::fail(std::size_t offset, const std::string& message) const {
    const std::string_view before = text.substr(0, offset);
    const auto breaks = std::max(std::count(before.begin(), before.end(), '\n'),
                                 std::count(before.begin(), before.end(), '\r'));
    throw InputError(path, static_cast<std::size_t>(breaks) + 1,
                     before.size() - before.find_last_of("\r\n"), message);
}

StoredModel read_model(const Path& path, std::vector<std::string>& notes) {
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
