// The same data, here and in scikit-learn, R and parmigene.
#include <fmt/core.h>

#include <iterator>
#include <sstream>

#include "samples.hpp"

namespace bni::ranking_peers_test {

using namespace ranking_samples;
using testing::DoubleNear;
using testing::Pointwise;

/// Every other gene has ties.
Levels tied_chains(std::size_t genes, std::size_t samples) {
    Levels levels = chains(genes, samples);
    for (std::size_t gene = 0; gene < genes; gene += 2) {
        for (double& level : levels[gene]) level = std::round(2 * level);
    }
    return levels;
}

/// A row per sample.
std::string table_text(const Levels& levels) {
    std::string text;
    for (std::size_t sample = 0; sample < levels[0].size(); ++sample) {
        for (const std::vector<double>& gene : levels) text += fmt::format("{} ", gene[sample]);
        text += '\n';
    }
    return text;
}

std::vector<double> numbers_from(const std::vector<std::string>& command) {
    const test::Outcome outcome = test::run_program(command);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    std::istringstream text(outcome.out);
    return {std::istream_iterator<double>(text), {}};
}

/// `expression` gets the text's numbers as x.
std::vector<double> from_r(const std::string& expression, const std::string& text) {
    const test::Scratch scratch;
    const std::string script =
        "options(digits = 17); x <- scan(commandArgs(TRUE), quiet = TRUE)\ncat(" + expression + ")";
    return numbers_from({"Rscript", scratch.write("peer.R", script), scratch.write("x.txt", text)});
}

double distance(std::span<const double> a, std::span<const double> b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
    return std::sqrt(sum);
}

TEST(Genie3, IsAsCloseToScikitLearnAsItsSeedsAreToEachOther) {
    if (!test::works({"/usr/bin/python3", "-c", "import sklearn"})) {
        GTEST_SKIP() << "python3-sklearn is not installed";
    }
    const Levels levels = tied_chains(9, 200);
    const test::Scratch scratch;
    for (const std::string ensemble : {"random-forest", "extra-trees"}) {
        const std::vector<double> both = numbers_from(
            {"/usr/bin/python3", test::source_path("tests/benchmarks/forest_peer.py"),
             scratch.write("levels.txt", table_text(levels)), ensemble, "60", "1", "2"});
        // With many more trees of our own, the distance should be 0.73 of that between the seeds.
        const std::vector<double> own =
            score_table(rank("genie3 trees=1000 ensemble=" + ensemble, levels).model);
        ASSERT_EQ(both.size(), 2 * own.size());
        const auto first = std::span(both).first(own.size());
        const auto second = std::span(both).last(own.size());
        EXPECT_LT(distance(own, first) + distance(own, second), 2 * distance(first, second))
            << ensemble;
    }
}

TEST(Aracne, HasTheInformationOfRsCorrelations) {
    SKIP_WITHOUT_R_PACKAGE("stats");
    const Levels levels = tied_chains(7, 50);
    for (const std::string estimator : {"spearman", "pearson"}) {
        const std::vector<double> expected =
            from_r("-log(1 - (cor(t(matrix(x, 7)), method = '" + estimator + "') - diag(7))^2) / 2",
                   table_text(levels));
        EXPECT_THAT(score_table(rank("aracne tolerance=100 estimator=" + estimator, levels).model),
                    Pointwise(DoubleNear(1e-12), expected));
    }
}

TEST(Aracne, PrunesAsParmigeneDoes) {
    SKIP_WITHOUT_R_PACKAGE("parmigene");
    const Levels levels = tied_chains(40, 25);
    std::string information;
    for (const double nats : score_table(rank("aracne tolerance=100", levels).model)) {
        information += fmt::format("{} ", nats);
    }
    std::vector<double> own;
    for (const std::string setting : {"tolerance=0", "tolerance=0.05", "relative_tolerance=0.15"}) {
        std::ranges::copy(score_table(rank("aracne " + setting, levels).model),
                          std::back_inserter(own));
    }
    // parmigene refuses a tolerance of 0.
    const std::vector<double> expected = from_r(
        "{ library(parmigene); m <- matrix(x, 40)\n"
        "c(aracne.a(m, 1e-300), aracne.a(m, 0.05), aracne.m(m, 0.15)) }",
        information);
    EXPECT_THAT(own, Pointwise(DoubleNear(1e-12), expected));
}

}  // namespace bni::ranking_peers_test
