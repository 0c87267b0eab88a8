// The options that choose a binariser or metrics, which several commands take.
#pragma once

#include "cli/workbench.hpp"

namespace bni {

struct BinariserOptions {
    std::string id;  ///< empty for the default
    std::vector<std::string> settings;

    /// `set_name` is the option that takes its settings.
    [[nodiscard]] std::vector<Option> options(const std::string& set_name = "--binariser-set");
    [[nodiscard]] bool chosen() const { return !id.empty() || !settings.empty(); }
    [[nodiscard]] Configured configure(const Workbench& bench) const;
};

struct MetricOptions {
    std::vector<std::string> ids;  ///< empty for the defaults
    std::vector<std::string> settings;
    std::string convention;

    [[nodiscard]] std::vector<Option> options(const std::string& set_name = "--metric-set");
    /// A setting goes to each metric that has its parameter.
    [[nodiscard]] std::vector<Configured> configure(const Workbench& bench) const;
};

/// Tells of the genes that are constant or do not split.
void say_split_flags(std::span<const Split> splits, std::span<const std::string> genes);

}  // namespace bni
