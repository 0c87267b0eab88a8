// What tests share: running plugins and the program, scratch folders, and reference data.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <bni/random.hpp>
#include <bni/result.hpp>

#include "support/errors.hpp"
#include "support/process.hpp"

namespace bni::test {

struct RunOptions {
    std::uint64_t seed = 1;
    unsigned threads = 1;
};

/// Runs a built plugin in this process, on the genes in the order given. `plugin` is an id and any
/// settings: "best-fit max_regulators=2". A failure is thrown as bni::Error.
Result run_plugin(const std::string& plugin, const Inputs& inputs, RunOptions options = {});

using Outcome = ProgramOutcome;
using bni::run_program;

Outcome run_bni(std::vector<std::string> arguments);

/// Whether the command runs and succeeds: `works({"Rscript", "-e", "library(BoolNet)"})`.
bool works(const std::vector<std::string>& command);

/// A new folder that goes with the object.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] Path operator/(const Path& name) const { return path_ / name; }
    /// Returns the file's path.
    Path write(const Path& name, std::string_view content) const;

private:
    Path path_;
};

Path source_path(const Path& relative);
Path build_path(const Path& relative);
/// Below $BNI_DATA.
Path reference_path(const Path& relative);

/// The host's generator, for tests that need seeded numbers.
Random seeded_random(std::uint64_t seed);

/// 0/1 time series. Each has a string per point with a '0', '1' or '?' per gene, named G0, G1, ...
Data binary_series(const std::vector<std::vector<std::string>>& series);

/// One time series with the given levels for each gene.
Data level_series(const std::vector<std::vector<double>>& genes);

/// A column as "0110".
std::string bit_string(BitColumn column, std::size_t length);

}  // namespace bni::test

#define SKIP_WITHOUT_DATA(relative)                                        \
    if (!std::filesystem::exists(::bni::test::reference_path(relative))) { \
        GTEST_SKIP() << "BNI_DATA does not hold " << (relative);           \
    }

#define SKIP_WITHOUT_R_PACKAGE(name)                                    \
    if (!::bni::test::works({"Rscript", "-e", "library(" name ")"})) {  \
        GTEST_SKIP() << "R with the package " name " is not installed"; \
    }
