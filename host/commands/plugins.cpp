#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "authoring/conformance.hpp"
#include "authoring/scaffold.hpp"
#include "cli/workbench.hpp"
#include "plugins/argument_json.hpp"
#include "plugins/capabilities.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"
#include "worker/discovery.hpp"

namespace bni {
namespace {

struct PluginsOptions {
    std::string id;
    Path path;
    std::string kind = BNI_KIND_INFERENCE;
    std::string language = "cpp";
    std::vector<std::string> settings;
    CommonOptions common;
};

Json parameter_schema(const ParameterInfo& parameter) {
    constexpr std::array types{"integer", "number", "boolean", "string", "string", "string"};
    Json schema{{"type", types.at(parameter.type)},
                {"description", parameter.help},
                {"default", argument_json(parse_argument(parameter, parameter.default_value))}};
    if (parameter.type == BNI_PARAMETER_INTEGER || parameter.type == BNI_PARAMETER_REAL) {
        if (std::isfinite(parameter.minimum)) schema["minimum"] = parameter.minimum;
        if (std::isfinite(parameter.maximum)) schema["maximum"] = parameter.maximum;
    }
    if (parameter.type == BNI_PARAMETER_CHOICE) schema["enum"] = parameter.choices;
    return schema;
}

/// Its `parameters` are a JSON Schema, for editors.
Json description_json(const PluginInfo& plugin) {
    Json properties = Json::object();
    for (const ParameterInfo& parameter : plugin.parameters)
        properties[parameter.name] = parameter_schema(parameter);
    Json presets = Json::object();
    for (const PresetInfo& preset : plugin.presets) presets[preset.name] = preset.settings;
    return {{"id", plugin.id},
            {"kind", plugin.kind},
            {"version", plugin.version},
            {"summary", plugin.summary},
            {"citation", plugin.citation},
            {"needs", need_names(plugin.needs)},
            {"uses", need_names(plugin.uses)},
            {"yields", yield_names(plugin.yields)},
            {"library", plugin.library},
            {"sha256", plugin.sha256},
            {"parameters",
             {{"$schema", "https://json-schema.org/draft/2020-12/schema"},
              {"type", "object"},
              {"properties", properties}}},
            {"presets", presets}};
}

std::string description_text(const PluginInfo& plugin) {
    std::vector<std::vector<std::string>> facts{{"Needs", join(need_names(plugin.needs), ", ")},
                                                {"Also uses", join(need_names(plugin.uses), ", ")},
                                                {"Yields", join(yield_names(plugin.yields), ", ")},
                                                {"Cite", plugin.citation},
                                                {"Library", plugin.library},
                                                {"Manifest", plugin.manifest},
                                                {"SHA-256", plugin.sha256}};
    std::erase_if(facts, [](const auto& row) { return row[1].empty(); });
    std::string text = fmt::format("{} {} ({})\n{}\n\n{}", plugin.id, plugin.version, plugin.kind,
                                   plugin.summary, aligned_table(facts));
    if (!plugin.parameters.empty()) text += "\nParameters, with their defaults:\n";
    for (const ParameterInfo& parameter : plugin.parameters) {
        text += fmt::format("  {}={}  ({})\n      {}\n", parameter.name, parameter.default_value,
                            allowed_values(parameter), parameter.help);
    }
    if (!plugin.presets.empty()) text += "\nPresets:\n";
    for (const PresetInfo& preset : plugin.presets) {
        text += fmt::format("  {}  {}\n      {}\n", preset.name, preset.help, preset.settings);
    }
    return text;
}

int list_plugins(const CommonOptions& options) {
    Catalogue catalogue = discover_plugins(options.plugin_path, true);
    std::vector<std::vector<std::string>> rows{{"kind", "id", "summary"}};
    Json listed = Json::array();
    for (const PluginInfo& plugin : catalogue.plugins) {
        rows.push_back({plugin.kind, plugin.id, plugin.summary});
        listed.push_back(description_json(plugin));
        try {
            std::ignore = catalogue.find(plugin.id);
        } catch (const InputError& clash) {
            if (std::ranges::count(catalogue.faults, clash.what()) == 0)
                catalogue.faults.emplace_back(clash.what());
        }
    }
    print(options.json ? json_text({{"plugins", listed}, {"faults", catalogue.faults}})
                       : aligned_table(rows));
    say_each(catalogue.faults);
    return 0;
}

int show_plugin(const PluginsOptions& options) {
    const Workbench bench(options.common);
    const PluginInfo& plugin = bench.catalogue.find(options.id);
    print(options.common.json ? json_text(description_json(plugin)) : description_text(plugin));
    return 0;
}

int new_plugin(const PluginsOptions& options) {
    const std::string id =
        write_new_plugin(options.path, options.kind, options.language, discover_plugins({}));
    if (options.common.json) {
        print_json({{"id", id}, {"folder", options.path.string()}});
        return 0;
    }
    print(
        fmt::format("Wrote the plugin '{0}' into {1}. In that folder, build and test it with:\n"
                    "  cmake -B build -DCMAKE_PREFIX_PATH='{2}'\n  cmake --build build\n  ctest "
                    "--test-dir build --output-on-failure\n"
                    "Then bni finds it through --plugin-path build.\n",
                    id, options.path.string(), installation::prefix().string()));
    return 0;
}

int check_plugins(const PluginsOptions& options) {
    const std::vector<Finding> findings =
        check_library(options.path, discover_plugins(options.common.plugin_path),
                      parse_settings(options.settings));
    std::string text;
    Json listed = Json::array();
    for (const Finding& finding : findings) {
        text += fmt::format("{}  {}: {}\n", finding.passed ? "ok  " : "FAIL", finding.subject,
                            finding.check);
        for (const std::string& line : {finding.detail, finding.advice}) {
            if (!line.empty()) text += "        " + line + '\n';
        }
        listed.push_back({{"subject", finding.subject},
                          {"check", finding.check},
                          {"passed", finding.passed},
                          {"detail", finding.detail},
                          {"advice", finding.advice}});
    }
    const auto failed = std::ranges::count(findings, false, &Finding::passed);
    text += fmt::format("{} of {} checks failed\n", failed, findings.size());
    print(options.common.json ? json_text({{"passed", failed == 0}, {"checks", listed}}) : text);
    return failed == 0 ? 0 : 1;
}

}  // namespace

Command plugins_command() {
    const auto options = std::make_shared<PluginsOptions>();
    const Option path = options->common.plugin_path_option();
    const Option json = options->common.json_option();
    return {.name = "plugins",
            .summary = "Find, read about, start and test plugins",
            .example = "bni plugins list\nbni plugins show best-fit",
            .subcommands = {
                {"list",
                 "List the plugins, and any libraries that cannot be used",
                 "bni plugins list --plugin-path my-method/build",
                 {path, json},
                 [options] { return list_plugins(options->common); }},
                {"show",
                 "Describe a plugin and its parameters",
                 "bni plugins show best-fit",
                 {{"ID", "", "The plugin's id", &options->id, true}, path, json},
                 [options] { return show_plugin(*options); }},
                {"new",
                 "Start a plugin from a working example",
                 "bni plugins new my-method\nbni plugins new my-score --kind metric --language c",
                 {{"DIR", "", "A new folder, whose name is the plugin's id", &options->path, true},
                  {"--kind",
                   "KIND",
                   "What it does",
                   &options->kind,
                   false,
                   {BNI_KIND_INFERENCE, BNI_KIND_BINARISER, BNI_KIND_SIMULATOR, BNI_KIND_METRIC,
                    BNI_KIND_GENERATOR}},
                  {"--language", "NAME", "Its language", &options->language, false, {"c", "cpp"}},
                  json},
                 [options] { return new_plugin(*options); }},
                {"check",
                 "Test that a plugin keeps the rules of the interface",
                 "bni plugins check my-method/build/my-method.so",
                 {{"LIBRARY", "", "The plugin's file", &options->path, true},
                  {"--set", "KEY=VALUE", "A parameter for its trial runs", &options->settings},
                  path,
                  json},
                 [options] { return check_plugins(*options); }},
            }};
}

}  // namespace bni
