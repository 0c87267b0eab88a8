// A small data folder and the probe plugins, for tests that run the program.
#pragma once

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/harness.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace bni::test {

/// Four series in which B follows A, C opposes B, and A and D are random.
inline std::string chain_table(const std::string& columns = "ABCD", std::uint64_t seed = 1) {
    Random random = seeded_random(seed);
    std::string text = "Time";
    for (const char gene : columns) text += std::string("\t") + gene;
    for (int series = 0; series < 4; ++series) {
        text += '\n';
        std::array<bool, 4> on{};
        for (int time = 0; time < 12; ++time) {
            on = {random.coin(), on[0], !on[1], random.coin()};
            std::array<double, 4> levels{};
            for (std::size_t gene = 0; gene < 4; ++gene)
                levels[gene] = (on[gene] ? 0.8 : 0.1) + random.uniform(0, 0.1);
            text += '\n' + std::to_string(time);
            for (const char gene : columns) text += '\t' + std::to_string(levels[gene - 'A']);
        }
    }
    return text + '\n';
}

class PipelineFixture : public ::testing::Test {
protected:
    PipelineFixture() { add_data("data"); }

    void add_data(const Path& name, std::uint64_t seed = 1) const {
        scratch.write(name / "timeseries.tsv", chain_table("ABCD", seed));
        scratch.write(name / "gold.tsv", "A\tB\t+\nB\tC\t-\n");
    }

    /// `words` are split at spaces, and "@" stands for the scratch folder.
    [[nodiscard]] std::vector<std::string> command(const std::string& words) const {
        std::vector<std::string> arguments{build_path("bin/bni")};
        for (const std::string& word : split_words(words)) {
            arguments.push_back(word.starts_with('@') ? (scratch / word.substr(1)).string() : word);
        }
        if (arguments[1] != "merge") arguments.insert(arguments.end(), {"--plugin-path", probes});
        return arguments;
    }

    [[nodiscard]] Outcome bni(const std::string& words) const {
        return run_program(command(words));
    }

    /// Runs the command under another one, such as `timeout 1`.
    [[nodiscard]] Outcome bni_under(std::vector<std::string> wrapper,
                                    const std::string& words) const {
        for (const std::string& word : command(words)) wrapper.push_back(word);
        return run_program(wrapper);
    }

    [[nodiscard]] std::string read(const Path& name) const { return read_file(scratch / name); }

    [[nodiscard]] std::vector<std::string> column(const Path& table,
                                                  const std::string& name) const {
        std::vector<std::string> cells;
        const std::vector<std::string> lines = split_words(read(table), "\n");
        const std::vector<std::string> header = split_words(lines[0], "\t");
        for (const std::string& line : std::span(lines).subspan(1)) {
            cells.push_back(
                split_words(line, "\t").at(std::ranges::find(header, name) - header.begin()));
        }
        return cells;
    }

    void expect_same_results(const Path& a, const Path& b) const {
        for (const std::string& name :
             split_words(split_words(read(a / "results.tsv"), "\n")[0], "\t")) {
            if (name == "seconds") continue;
            EXPECT_EQ(column(a / "results.tsv", name), column(b / "results.tsv", name)) << name;
        }
        for (const std::string& model : column(a / "results.tsv", "model"))
            EXPECT_EQ(read(a / model), read(b / model));
    }

    Scratch scratch;
    Path probes = build_path("tests/fixtures/probes.so");
};

}  // namespace bni::test
