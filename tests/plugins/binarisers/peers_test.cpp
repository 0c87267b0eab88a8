// Random genes, here and in R.
#include <fmt/core.h>

#include <sstream>

#include "plugins/binarisers/single-cell/dip.hpp"
#include "samples.hpp"

namespace bni::peers_test {

using namespace binariser_samples;

/// Every third gene has ties.
Genes random_genes(std::size_t count) {
    Random random = test::seeded_random(1);
    Genes genes;
    for (std::size_t gene = 0; gene < count; ++gene) {
        genes.push_back(
            two_groups(6 + random.below(60), random.uniform(0, 8), random, 2 + gene % 4));
        if (gene % 3 != 0) continue;
        for (double& level : genes.back()) level = std::round(4 * level);
    }
    return genes;
}

/// What `code` prints for each gene, which it gets as x.
std::istringstream run_r(const std::string& code, const Genes& genes) {
    std::string text;
    for (const std::vector<double>& gene : genes) {
        for (const double level : gene) text += fmt::format("{} ", level);
        text += '\n';
    }
    const test::Scratch scratch;
    const std::string script =
        "set.seed(1); options(digits = 15)\n"
        "for (line in readLines(commandArgs(TRUE))) { x <- scan(text = line, quiet = TRUE)\n" +
        code + "}\n";
    const test::Outcome outcome = test::run_program(
        {"Rscript", scratch.write("peer.R", script), scratch.write("genes.txt", text)});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return std::istringstream(outcome.out);
}

TEST(Binarisers, EqualBoolNets) {
    SKIP_WITHOUT_R_PACKAGE("BoolNet");
    const Genes genes = random_genes(60);
    std::istringstream expected = run_r(R"(
        show <- function(...) {
          result <- BoolNet::binarizeTimeSeries(rbind(x, x), ...)
          cat(result$binarizedMeasurements[1, ], " ", c(result$thresholds, NA)[1], "\n", sep = "")
        }
        show(method = "kmeans")
        show(method = "edgeDetector", edge = "firstEdge", scaling = 1.5)
        show(method = "edgeDetector", edge = "maxEdge")
        show(method = "scanStatistic", windowSize = 0.25, sign.level = 0.1))",
                                        genes);
    for (const std::vector<double>& gene : genes) {
        for (const char* plugin : {"kmeans", "edge-detector scaling=1.5",
                                   "edge-detector edge=maxEdge", "scan-statistic"}) {
            std::string bits;
            std::string threshold;
            ASSERT_TRUE(expected >> bits >> threshold);
            const Result result = binarise(plugin, {gene});
            EXPECT_EQ(labels(result), bits) << plugin;
            if (threshold == "NA") continue;
            EXPECT_NEAR(result.splits.at(0).threshold, std::stod(threshold), 1e-9) << plugin;
        }
    }
}

TEST(DipTest, EqualsDiptests) {
    SKIP_WITHOUT_R_PACKAGE("diptest");
    const Genes genes = random_genes(200);
    std::istringstream expected =
        run_r("result <- diptest::dip.test(x); cat(result$statistic, result$p.value, '')", genes);
    for (const std::vector<double>& gene : genes) {
        double dip = 0;
        double p = 0;
        ASSERT_TRUE(expected >> dip >> p);
        EXPECT_NEAR(single_cell::dip_statistic(sorted(gene)), dip, 1e-12);
        if (std::abs(p - 0.05) < 0.005) continue;
        EXPECT_EQ(dip > single_cell::critical_dip(gene.size()), p < 0.05) << p;
    }
}

}  // namespace bni::peers_test
