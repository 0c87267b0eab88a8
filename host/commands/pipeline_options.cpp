#include "commands/pipeline_options.hpp"

#include <fmt/core.h>

#include "pipeline/stages.hpp"
#include "support/text.hpp"

namespace bni {

std::vector<Option> BinariserOptions::options(const std::string& set_name) {
    return {{"--binariser", "ID",
             fmt::format("Turns levels into 0/1 (default: {})", default_binariser), &id},
            {set_name, "KEY=VALUE", "A parameter of the binariser", &settings}};
}

Configured BinariserOptions::configure(const Workbench& bench) const {
    return bench.configure(BNI_KIND_BINARISER, id.empty() ? default_binariser : id, settings);
}

std::vector<Option> MetricOptions::options(const std::string& set_name) {
    return {{"--convention",
             "NAME",
             "How edges are scored (default: directed)",
             &convention,
             false,
             {"directed", "signed", "review"}},
            {"--metric", "ID", "A metric to use in place of structure and dynamics", &ids},
            {set_name, "KEY=VALUE", "A parameter of a metric", &settings}};
}

std::vector<Configured> MetricOptions::configure(const Workbench& bench) const {
    std::vector<Setting> all = parse_settings(settings);
    if (!convention.empty()) all.push_back({"convention", convention});
    std::vector<Configured> metrics;
    std::vector<std::string> known;
    const auto parameter_of = [](const Setting& setting) {
        return setting.key.substr(0, setting.key.find('.'));
    };
    for (const std::string& id : ids.empty() ? default_metrics() : ids) {
        std::vector<Setting> own;
        for (const ParameterInfo& parameter :
             bench.configure(BNI_KIND_METRIC, id).plugin.parameters) {
            known.push_back(parameter.name);
            std::ranges::copy_if(all, std::back_inserter(own), [&](const Setting& setting) {
                return parameter_of(setting) == parameter.name;
            });
        }
        metrics.push_back(bni::configure(bench.catalogue, BNI_KIND_METRIC, id, own));
    }
    for (const Setting& setting : all) {
        if (std::ranges::count(known, parameter_of(setting)) != 0) continue;
        throw InputError(fmt::format("no metric has the parameter '{}'. {}", setting.key,
                                     suggestion(setting.key, known)));
    }
    return metrics;
}

void say_split_flags(std::span<const Split> splits, std::span<const std::string> genes) {
    std::vector<std::string> constant;
    std::vector<std::string> unreliable;
    for (const Split& split : splits) {
        if (split.flags != 0)
            ((split.flags & BNI_SPLIT_CONSTANT) != 0 ? constant : unreliable)
                .push_back(genes[split.gene]);
    }
    if (!constant.empty())
        say(fmt::format("{} constant, and so 0: {}",
                        counted(constant.size(), "gene is", "genes are"), some_of(constant)));
    if (!unreliable.empty()) {
        say(fmt::format("{} not fall into two clear groups: {}",
                        counted(unreliable.size(), "gene does", "genes do"), some_of(unreliable)));
    }
}

}  // namespace bni
