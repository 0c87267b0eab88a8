#include "worker/manifest.hpp"

#include <deque>

#include "plugins/capabilities.hpp"
#include "runtime/descriptor.hpp"
#include "support/files.hpp"
#include "support/hash.hpp"
#include "support/json_place.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

/// Keeps the text that a C descriptor points to.
class Texts {
public:
    const char* keep(std::string text) { return texts_.emplace_back(std::move(text)).c_str(); }

    const char* of(const JsonPlace& object, const std::string& key, const char* otherwise) {
        const auto place = object.member(key);
        return place ? keep(place->text()) : otherwise;
    }

private:
    std::deque<std::string> texts_;
};

std::uint32_t flags_named(const std::optional<JsonPlace>& list,
                          std::vector<std::string> (*names_of)(std::uint32_t)) {
    if (!list) return 0;
    const std::vector<std::string> names = names_of(UINT32_MAX);
    std::uint32_t flags = 0;
    for (const JsonPlace& name : list->elements())
        flags |= 1U << (std::ranges::find(names, name.choice(names)) - names.begin());
    return flags;
}

/// The default decides the type: 3 is an integer, and 3.0 a real.
bni_parameter manifest_parameter(const std::string& name, const JsonPlace& place, Texts& texts) {
    place.allow_keys({"default", "help", "minimum", "maximum", "choices"});
    const JsonPlace preset = place.required("default");
    const auto bound = [&](const char* key, double otherwise) {
        const auto given = place.member(key);
        if (given && !given->value().is_number()) given->fail("a number is expected here");
        return given ? given->value().get<double>() : otherwise;
    };
    bni_parameter parameter{texts.keep(name),
                            texts.of(place, "help", ""),
                            BNI_PARAMETER_TEXT,
                            0,
                            0,
                            bound("minimum", -infinity),
                            bound("maximum", infinity)};
    if (preset.value().is_boolean()) {
        parameter.type = BNI_PARAMETER_BOOLEAN;
        parameter.default_number = preset.truth() ? 1 : 0;
    } else if (preset.value().is_number()) {
        parameter.type =
            preset.value().is_number_float() ? BNI_PARAMETER_REAL : BNI_PARAMETER_INTEGER;
        parameter.default_number = preset.value().get<double>();
    } else {
        parameter.default_text = texts.keep(preset.text());
    }
    if (const auto choices = place.member("choices")) {
        std::vector<std::string> words;
        for (const JsonPlace& choice : choices->elements()) words.push_back(choice.text());
        parameter.type = BNI_PARAMETER_CHOICE;
        parameter.choices = texts.keep(join(words, " "));
    }
    return parameter;
}

PluginInfo manifest_description(const JsonPlace& root) {
    Texts texts;
    std::vector<bni_parameter> parameters;
    if (const auto declared = root.member("parameters")) {
        for (const std::string& name : declared->keys())
            parameters.push_back(manifest_parameter(name, *declared->member(name), texts));
    }
    const auto kind = root.member("kind");
    const bool binarises =
        kind && kind->choice({BNI_KIND_INFERENCE, BNI_KIND_BINARISER}) == BNI_KIND_BINARISER;
    const bni_plugin descriptor{
        .struct_size = sizeof(bni_plugin),
        .abi = BNI_ABI,
        .id = texts.keep(root.required("id").text()),
        .version = texts.of(root, "version", "1.0"),
        .kind = binarises ? BNI_KIND_BINARISER : BNI_KIND_INFERENCE,
        .summary = texts.of(root, "summary", ""),
        .citation = texts.of(root, "citation", ""),
        .needs = flags_named(root.member("needs"), need_names),
        .uses = flags_named(root.member("uses"), need_names) & BNI_NEEDS_PRIOR,
        .yields = binarises ? BNI_YIELDS_DATA : flags_named(root.required("yields"), yield_names),
        .parameter_count = static_cast<std::uint32_t>(parameters.size()),
        .parameters = parameters.data()};
    try {
        return read_descriptor(descriptor);
    } catch (const std::runtime_error& error) {
        root.fail(error.what());
    }
}

}  // namespace

PluginInfo read_manifest(const Path& path, const Catalogue& catalogue) {
    constexpr std::size_t largest_manifest = 1U << 20U;
    const JsonFile file(path, largest_manifest);
    const JsonPlace root(file);
    root.allow_keys({"id", "kind", "version", "summary", "citation", "command", "needs", "uses",
                     "yields", "parameters"});
    PluginInfo plugin = manifest_description(root);
    const PluginInfo& external = root.blame([&] {
        return std::ref(
            catalogue.find(plugin.kind == BNI_KIND_BINARISER ? "external-binariser" : "external"));
    });
    plugin.library = external.library;
    plugin.index = external.index;
    plugin.manifest = path;

    std::string hashes = external.sha256 + sha256(file.text);
    Json command = Json::array();
    for (const JsonPlace& word : root.required("command").elements()) {
        const Path beside = path.parent_path() / word.text();
        std::error_code no_path;
        const bool is_own_file = is_regular_file(beside, no_path);
        if (is_own_file) hashes += sha256(read_file(beside));
        command.push_back(is_own_file ? beside.string() : word.text());
    }
    plugin.command = json_text(command, -1);
    plugin.sha256 = sha256(hashes);
    return plugin;
}

}  // namespace bni
