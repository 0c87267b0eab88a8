#include "cli/workbench.hpp"

#include "worker/discovery.hpp"

namespace bni {
namespace {

std::string ways_to_shorten(const PluginInfo& plugin) {
    const std::string settings = "see its settings with: bni plugins show " + plugin.id;
    if (plugin.kind != BNI_KIND_INFERENCE) return "To shorten it, " + settings;
    return "To shorten it, list the candidates with --regulators, keep fewer genes with "
           "--top-genes, or " +
           settings;
}

}  // namespace

Option CommonOptions::json_option() { return {"--json", "", "Print one JSON document", &json}; }

Option CommonOptions::plugin_path_option() {
    return {"--plugin-path", "PATH", "A further folder of plugins, or one library", &plugin_path};
}

std::vector<Option> CommonOptions::all() {
    return {{"--seed", "N", "Seed of all random numbers", &seed},
            {"--threads", "N", "Threads to use (default: the allotted cores)", &threads},
            {"--time-limit", "SECONDS", "End a plugin that runs longer", &limits.seconds},
            {"--memory-limit", "MIB", "End a plugin that takes more memory", &limits.mebibytes},
            plugin_path_option(),
            {"--in-process", "", "Run plugins without a worker, for a debugger", &in_process},
            json_option()};
}

unsigned CommonOptions::thread_count() const {
    constexpr std::uint64_t most_threads = 1024;
    if (threads > most_threads) throw InputError("--threads can be at most 1024");
    return threads == 0 ? allotted_cores() : static_cast<unsigned>(threads);
}

Workbench::Workbench(const CommonOptions& options)
    : catalogue(discover_plugins(options.plugin_path)),
      threads_(limit_threads(options.thread_count())) {
    say_each(catalogue.faults);
    runner.seed = options.seed;
    runner.threads = options.thread_count();
    runner.limits = options.limits;
    runner.in_process = options.in_process;
    runner.on_start = [this](const PluginInfo& plugin) {
        progress_ = ProgressLine(plugin.id, ways_to_shorten(plugin));
    };
    runner.listener = {[](const std::string& note) { say(note); },
                       [this](double share_done) { progress_.show(share_done); }};
}

Configured Workbench::configure(std::string_view kind, std::string_view id,
                                std::span<const std::string> settings) const {
    return bni::configure(catalogue, kind, id, parse_settings(settings));
}

}  // namespace bni
