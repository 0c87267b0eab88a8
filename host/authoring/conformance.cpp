#include "authoring/conformance.hpp"

#include <fmt/core.h>
#include <boost/dll/library_info.hpp>

#include "authoring/trial_inputs.hpp"
#include "plugins/capabilities.hpp"
#include "support/system.hpp"
#include "support/text.hpp"
#include "worker/manifest.hpp"
#include "worker/protocol.hpp"
#include "worker/worker.hpp"

namespace bni {
namespace {

constexpr Limits trial_limits{.seconds = 30};

void expect(bool condition, const std::string& complaint) {
    if (!condition) throw std::runtime_error(complaint);
}

/// `test` returns a remark, or throws what went wrong.
template <class Test>
Finding attempt(const std::string& subject, const char* check, const char* advice, Test test) {
    try {
        return {subject, check, true, test(), ""};
    } catch (const std::runtime_error& error) {
        if (interrupted()) throw;
        return {subject, check, false, error.what(), advice};
    }
}

std::string check_exports(const Path& library) {
    std::vector<std::string> others = boost::dll::library_info(library).symbols();
    std::erase(others, "bni_plugin_entry");
    if (others.empty()) return "";
    throw std::runtime_error(fmt::format("it exports {}, such as {}",
                                         counted(others.size(), "other symbol"), others[0]));
}

std::string check_description(const PluginInfo& plugin) {
    const auto kinds = {BNI_KIND_INFERENCE, BNI_KIND_BINARISER, BNI_KIND_SIMULATOR, BNI_KIND_METRIC,
                        BNI_KIND_GENERATOR};
    expect(std::ranges::count(kinds, plugin.kind) != 0,
           fmt::format("no command runs the kind '{}'", plugin.kind));
    expect(!plugin.summary.empty() && !plugin.version.empty(), "its summary or version is empty");
    expect(plugin.yields != 0, "it declares no yields");
    expect(plugin.kind != BNI_KIND_INFERENCE || !plugin.honours(BNI_NEEDS_REFERENCE),
           "an inference method never gets the reference");
    for (const ParameterInfo& parameter : plugin.parameters) {
        expect(!parameter.help.empty(),
               fmt::format("the parameter '{}' has no help", parameter.name));
    }
    return "";
}

std::uint32_t yields_of(const Result& result) {
    std::uint32_t given = 0;
    if (!result.model.rules.empty()) given |= BNI_YIELDS_RULES;
    if (!result.model.edges.empty()) given |= BNI_YIELDS_EDGE_SCORES | BNI_YIELDS_STRUCTURE;
    if (!result.data.genes.empty()) given |= BNI_YIELDS_DATA;
    if (!result.items.empty()) given |= BNI_YIELDS_VALUES;
    return given;
}

class PluginTrials {
public:
    PluginTrials(const Catalogue& catalogue, const PluginInfo& plugin,
                 std::span<const Setting> settings)
        : catalogue_(catalogue), plugin_(plugin), settings_(settings) {}

    void add_findings(std::vector<Finding>& findings) {
        const auto check = [&](const char* name, const char* advice, auto test) {
            return findings.emplace_back(attempt(plugin_.id, name, advice, test)).passed;
        };
        check("description", "Complete the descriptor: users choose and set a plugin by it.",
              [&] { return check_description(plugin_); });
        if (!check("parameters",
                   "Defaults and presets may name only declared parameters, allowed values and "
                   "installed plugins.",
                   [&] { return configure_all(); }) ||
            !check("usual data",
                   "It must run on six genes with its defaults, or with what --set gives. To debug "
                   "it, use --in-process with bni infer.",
                   [&] { return run_usual(); })) {
            return;
        }
        check("yields", "Make `yields` say what run() gives: pipelines are put together by it.",
              [&] { return check_yields(); });
        const char* refuse =
            "Handle such input, or refuse it with BNI_UNSUPPORTED_INPUT (in C++, throw "
            "bni::UnsupportedInput).";
        check("tiny data", refuse, [&] { return run_awkward(Trial::tiny); });
        check("constant data", refuse, [&] { return run_awkward(Trial::constant); });
        check("missing values",
              "Skip NaN values and unknown bits, or declare BNI_NEEDS_COMPLETE_DATA.",
              [&] { return run_awkward(Trial::gaps); });
        check("same result",
              "Keep no state between runs, draw random numbers only from the host with a stream "
              "per work item, and add up floating-point numbers in index order.",
              [&] { return check_repeats(); });
        check("cancellation",
              "Call progress() about once a second, and return BNI_CANCELLED when it answers 1. In "
              "C++, for_each() does both.",
              [&] { return check_cancellation(); });
    }

private:
    Result run(const boundary::OwnedInputs& inputs, unsigned threads = 1, bool stopped = false) {
        return worker_.run({&configured_, inputs.borrow(), 1, threads, stopped}, trial_limits, {});
    }

    /// Returns the first refusal, or nothing once an offer is taken.
    std::string offer(Trial trial, boundary::OwnedInputs& taken, Result& result) {
        std::string refusal;
        for (boundary::OwnedInputs& inputs : trial_inputs(plugin_, trial)) {
            try {
                result = run(inputs);
                taken = std::move(inputs);
                return "";
            } catch (const RunFailure& failure) {
                if (failure.kind() != RunFailure::Kind::unsupported) throw;
                if (refusal.empty()) refusal = failure.what();
            }
        }
        return refusal;
    }

    std::string configure_all() {
        for (const PresetInfo& preset : plugin_.presets)
            std::ignore =
                configure(catalogue_, "", plugin_.id + " preset=" + preset.name, settings_);
        configured_ = configure(catalogue_, "", plugin_.id, settings_);
        return "";
    }

    std::string run_usual() {
        const std::string refusal = offer(Trial::usual, usual_, result_);
        expect(refusal.empty(), refusal);
        return "";
    }

    std::string run_awkward(Trial trial) {
        boundary::OwnedInputs taken;
        Result result;
        const std::string refusal = offer(trial, taken, result);
        return refusal.empty() ? "" : "refused: " + refusal;
    }

    std::string check_yields() {
        std::uint32_t given = yields_of(result_);
        // An exact method may find nothing in all the data together, and rules in a part of it.
        for (const boundary::OwnedInputs& inputs : trial_inputs(plugin_, Trial::usual)) {
            if ((given & ~BNI_YIELDS_VALUES) == 0 && plugin_.kind == BNI_KIND_INFERENCE)
                given |= yields_of(run(inputs));
        }
        if (plugin_.gives(BNI_YIELDS_ATTRACTORS)) {
            boundary::OwnedInputs inputs{.data = Data{result_.model.genes},
                                         .model = usual_.model,
                                         .wanted = BNI_YIELDS_ATTRACTORS};
            inputs.data->add_steady_state();
            if (!run(inputs).attractors.empty()) given |= BNI_YIELDS_ATTRACTORS;
        }
        // An ensemble may have one member, and any plugin may add items or the edges of its rules.
        const std::uint32_t absent = plugin_.yields & ~given & ~BNI_YIELDS_ENSEMBLE;
        const std::uint32_t undeclared =
            given & ~plugin_.yields & (BNI_YIELDS_RULES | BNI_YIELDS_DATA);
        expect(absent == 0, "it declares, and does not give: " + join(yield_names(absent), ", "));
        expect(undeclared == 0,
               "it gives, and does not declare: " + join(yield_names(undeclared), ", "));
        return "";
    }

    std::string check_repeats() {
        const std::string first = encode(result_);
        expect(encode(run(usual_)) == first, "a second run with the same seed gave another result");
        for (int repeat = 0; repeat < 2; ++repeat)
            expect(encode(run(usual_, 4)) == first, "4 threads gave another result than 1");
        return "";
    }

    std::string check_cancellation() {
        constexpr double patience = 2;
        const Stopwatch watch;
        const bool asked = run(usual_, 1, true).partial;
        expect(watch.seconds() < patience,
               fmt::format("it went on for {} after it was asked to stop",
                           format_duration(watch.seconds())));
        return asked ? "" : "it never asks whether to stop, so Ctrl-C loses its results";
    }

    const Catalogue& catalogue_;
    const PluginInfo& plugin_;
    std::span<const Setting> settings_;
    Worker worker_;
    Configured configured_;
    boundary::OwnedInputs usual_;
    Result result_;
};

}  // namespace

std::vector<Finding> check_library(const Path& library, Catalogue installed,
                                   std::span<const Setting> settings) {
    if (!is_regular_file(library))
        throw InputError(library, "there is no such file; name the plugin's .so file");
    const std::string name = library.filename();
    std::vector<PluginInfo> plugins;
    std::vector<Finding> findings{
        attempt(name, "loading", "Build it with bni_add_plugin() against this bni's SDK.", [&] {
            plugins = is_manifest(library)
                          ? std::vector{read_manifest(absolute(library), installed)}
                          : Worker().scan(absolute(library));
            return "";
        })};
    if (plugins.empty()) return findings;
    findings.push_back(
        attempt(name, "exports",
                "Link it with bni_add_plugin(), or with the version script that pkg-config names.",
                [&] { return check_exports(plugins[0].library); }));
    // An installed copy of the library under test is no rival to it.
    std::erase_if(installed.plugins, [&](const PluginInfo& other) {
        return std::ranges::count(plugins, other.id, &PluginInfo::id) != 0;
    });
    installed.plugins.insert(installed.plugins.end(), plugins.begin(), plugins.end());
    for (const PluginInfo& plugin : plugins)
        PluginTrials(installed, plugin, settings).add_findings(findings);
    return findings;
}

}  // namespace bni
