// The options that commands share, and the plugins and runner that those options ask for.
#pragma once

#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "pipeline/runner.hpp"
#include "plugins/configure.hpp"
#include "support/parallel.hpp"

namespace bni {

struct CommonOptions {
    std::uint64_t seed = 1;
    std::uint64_t threads = 0;  ///< 0 for all allotted cores
    std::vector<Path> plugin_path;
    Limits limits;
    bool in_process = false;
    bool json = false;

    [[nodiscard]] Option json_option();
    [[nodiscard]] Option plugin_path_option();
    /// For a command that runs plugins.
    [[nodiscard]] std::vector<Option> all();

    [[nodiscard]] unsigned thread_count() const;
};

/// Finds the plugins, reports unusable libraries, and shows the runner's notes and progress.
class Workbench {
public:
    explicit Workbench(const CommonOptions& options);

    /// `settings` are KEY=VALUE each. Throws InputError.
    [[nodiscard]] Configured configure(std::string_view kind, std::string_view id,
                                       std::span<const std::string> settings = {}) const;

    Catalogue catalogue;
    Runner runner;

private:
    ThreadLimit threads_;
    ProgressLine progress_;
};

}  // namespace bni
