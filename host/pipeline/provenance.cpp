#include "pipeline/provenance.hpp"

#include <nlohmann/json.hpp>

#include "plugins/argument_json.hpp"
#include "support/installation.hpp"

namespace bni {

Json plugin_json(const Configured& configured) {
    Json parameters = Json::object();
    for (const Argument& argument : configured.arguments) {
        const Configured* child = configured.slot(argument.name);
        parameters[argument.name] =
            child == nullptr ? argument_json(argument) : plugin_json(*child);
    }
    const PluginInfo& plugin = configured.plugin;
    return {{"plugin", plugin.id},
            {"version", plugin.version},
            {"sha256", plugin.sha256},
            {"parameters", std::move(parameters)}};
}

Json scores_json(std::span<const Item> items) {
    Json scores = Json::object();
    for (const Item& item : items) {
        if (item.type == BNI_ITEM_NUMBER) scores[item.name] = item.numbers[0];
        if (item.type == BNI_ITEM_LABEL) scores[item.name] = item.text;
    }
    return scores;
}

void add_citations(const Configured& configured, Json& citations) {
    if (!configured.plugin.citation.empty())
        citations[configured.plugin.id] = configured.plugin.citation;
    for (const Configured& child : configured.slots) add_citations(child, citations);
}

const char* split_flag_text(const Split& split) {
    if ((split.flags & BNI_SPLIT_CONSTANT) != 0) return "constant";
    return (split.flags & BNI_SPLIT_UNRELIABLE) != 0 ? "unreliable" : "ok";
}

Json files_json(std::span<const InputFile> files) {
    Json list = Json::array();
    // Names without folders: a model is shared, and says nothing of its author's machine.
    for (const InputFile& file : files)
        list.push_back({{"file", file.path.filename().string()}, {"sha256", file.sha256}});
    return list;
}

Json provenance_json(std::uint64_t seed, const Configured& method, const Configured* binariser,
                     std::span<const InputFile> files, const Result& inferred) {
    Json json{{"bni", installation::version()},
              {"seed", seed},
              {"method", plugin_json(method)},
              {"binariser", binariser == nullptr ? Json() : plugin_json(*binariser)},
              {"inputs", files_json(files)},
              {"notes", inferred.notes}};
    Json& citations = json["citations"] = Json::object();
    add_citations(method, citations);
    if (binariser != nullptr) add_citations(*binariser, citations);
    if (!inferred.items.empty()) json["details"] = scores_json(inferred.items);
    if (inferred.partial) json["partial"] = true;
    return json;
}

}  // namespace bni
