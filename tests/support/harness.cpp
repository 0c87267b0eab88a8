#include "support/harness.hpp"

#include <unistd.h>

#include <map>
#include <numeric>

#include "plugins/configure.hpp"
#include "runtime/execute.hpp"
#include "support/files.hpp"
#include "support/installation.hpp"
#include "worker/discovery.hpp"

namespace bni::test {
namespace {

/// Tests see no plugin but the build's, and leave nothing in the user's folders.
const bool environment_is_set = [] {
    unsetenv("BNI_PLUGIN_PATH");
    setenv("XDG_DATA_HOME", build_path("tests/home/data").c_str(), 1);
    setenv("XDG_CACHE_HOME", build_path("tests/home/cache").c_str(), 1);
    // RapidCheck would draw a new seed on every run.
    return setenv("RC_PARAMS", "seed=1", 0) == 0;
}();

}  // namespace

Result run_plugin(const std::string& plugin, const Inputs& inputs, RunOptions options) {
    static const Catalogue catalogue = discover_plugins({});
    const Configured configured = configure(catalogue, "", plugin);
    const std::atomic<bool> never = false;
    return execute({&configured, inputs, options.seed, options.threads}, {}, never);
}

Outcome run_bni(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), build_path("bin/bni"));
    return run_program(arguments);
}

bool works(const std::vector<std::string>& command) {
    static std::map<std::vector<std::string>, bool> answers;
    if (!answers.contains(command)) answers[command] = run_program(command).status == 0;
    return answers[command];
}

Scratch::Scratch() {
    std::string name = std::filesystem::temp_directory_path() / "bni-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
    path_ = name;
}

Scratch::~Scratch() {
    std::error_code ignored;
    remove_all(path_, ignored);
}

Path Scratch::write(const Path& name, std::string_view content) const {
    write_file(path_ / name, content);
    return path_ / name;
}

Path build_path(const Path& relative) {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / relative;
}

Path source_path(const Path& relative) {
    return weakly_canonical(build_path(BNI_SOURCE_FROM_BUILD) / relative);
}

Path reference_path(const Path& relative) {
    return absolute(installation::data_folder() / relative);
}

Random seeded_random(std::uint64_t seed) {
    const auto source = [](bni_call* /*call*/, std::uint64_t stream, std::uint64_t position,
                           Word* words, std::uint64_t count) {
        random_words(0, stream, position, {words, count});
    };
    return {source, nullptr, seed};
}

Data binary_series(const std::vector<std::vector<std::string>>& series) {
    std::vector<std::vector<double>> genes(series.at(0).at(0).size());
    Data design;
    for (const auto& points : series) {
        std::vector<double> times(points.size());
        std::iota(times.begin(), times.end(), 0);
        design.add_series(BNI_SERIES_TIME, times);
        for (const std::string& point : points) {
            for (std::size_t gene = 0; gene < genes.size(); ++gene) {
                genes[gene].push_back(point.at(gene) == '?' ? missing : point[gene] - '0');
            }
        }
    }
    Data data = level_series(genes);
    data.series = design.series;
    data.times = design.times;
    data.was_binary = true;
    data.bits = data.known = BitMatrix(genes.size(), data.sample_count());
    for (std::size_t gene = 0; gene < genes.size(); ++gene) {
        for (std::size_t sample = 0; sample < data.sample_count(); ++sample) {
            set_bit(data.bits[gene], sample, genes[gene][sample] == 1);
            set_bit(data.known[gene], sample, !std::isnan(genes[gene][sample]));
        }
    }
    return data;
}

Data level_series(const std::vector<std::vector<double>>& genes) {
    Data data;
    std::vector<double> times(genes.at(0).size());
    std::iota(times.begin(), times.end(), 0);
    data.add_series(BNI_SERIES_TIME, times);
    for (const auto& levels : genes) {
        data.genes.push_back("G" + std::to_string(data.genes.size()));
        data.values.insert(data.values.end(), levels.begin(), levels.end());
    }
    return data;
}

std::string bit_string(BitColumn column, std::size_t length) {
    std::string text;
    for (std::size_t i = 0; i < length; ++i) text += bit_at(column, i) ? '1' : '0';
    return text;
}

}  // namespace bni::test
