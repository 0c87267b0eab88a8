// Each method on a known network, and what all of them promise.
#include "samples.hpp"

namespace bni::ranking_methods_test {

using namespace ranking_samples;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

const Names two_chains{"0>1", "1>0", "1>2", "2>1", "3>4", "4>3", "4>5", "5>4"};

TEST(Ranking, UndirectedMethodsFindTheLinksOfChains) {
    const Levels levels = chains(6, 400);
    for (const char* plugin :
         {"aracne min_information=0.05", "aracne estimator=spearman min_information=0.05", "bc3net",
          "bc3net preset=c3net", "bc3net preset=c3net estimator=binned"}) {
        EXPECT_EQ(selected(rank(plugin, levels)), two_chains) << plugin;
    }
    EXPECT_THAT(selected(rank("genie3 trees=50", levels)), testing::IsSupersetOf(two_chains));
}

TEST(Bc3net, SelectsNothingInNoise) {
    Levels noise;
    const Levels levels = chains(90, 60);
    for (std::size_t gene = 0; gene < levels.size(); gene += 3) noise.push_back(levels[gene]);
    EXPECT_EQ(selected(rank("bc3net preset=c3net", noise)), Names{});
}

TEST(Aracne, CountsInformationInNatsAndKeepsTies) {
    const std::vector<double> bits{0, 1, 0, 1, 1, 0};
    const Result result = rank("aracne estimator=binned", {bits, bits, bits});
    ASSERT_EQ(result.model.edges.size(), 6);
    for (const Edge& edge : result.model.edges) EXPECT_DOUBLE_EQ(edge.score, std::log(2));
}

TEST(Aracne, AShortListChangesNoVerdict) {
    const Levels levels = chains(30, 20);
    const std::vector<double> full = score_table(rank("aracne", levels).model);
    const std::vector<double> best =
        score_table(rank("aracne tolerance=100 listed_per_target=4", levels).model);
    const Result result = rank("aracne listed_per_target=4", levels);
    const std::vector<double> shortened = score_table(result.model);
    EXPECT_EQ(std::ranges::count(best, 0), 30 * 26);
    for (std::size_t i = 0; i < full.size(); ++i)
        EXPECT_EQ(shortened[i], best[i] > 0 ? full[i] : 0);
    EXPECT_THAT(result.notes, Contains(HasSubstr("only the best 4")));
}

TEST(DynGenie3, FindsTheDirectionOfACascade) {
    Levels levels = chains(3, 200);
    for (std::size_t t = 1; t < 200; ++t) {
        levels[1][t] = 0.5 * levels[1][t - 1] + levels[0][t - 1];
        levels[2][t] = 0.5 * levels[2][t - 1] - levels[1][t - 1];
    }
    const Result result = rank("dyngenie3 trees=50 edges_per_gene=0.67", levels);
    EXPECT_EQ(selected(result), (Names{"0>1", "1>2"}));
    const std::vector<double> scores = score_table(result.model);
    EXPECT_DOUBLE_EQ(scores[3] + scores[5], 1);
}

/// The first sample is the wild type, and sample i + 1 perturbs gene i.
Data screen(const Levels& levels, std::uint32_t kind) {
    Data data = test::level_series(levels);
    data.series.clear();
    data.times.clear();
    data.add_steady_state();
    for (GeneIndex gene = 0; gene + 1 < levels[0].size(); ++gene) {
        const Perturbation applied = lasting_perturbation(gene, kind);
        data.add_steady_state({&applied, 1}, 0);
    }
    return data;
}

TEST(ZScore, ScoresAndSignsTheGenesThatMove) {
    Levels levels(10, std::vector<double>(11, 1));
    for (std::size_t gene = 0; gene < 10; ++gene) levels[gene][gene + 1] = 0;
    levels[1][1] = 0.2;
    for (const std::uint32_t kind : {BNI_KNOCKOUT, BNI_OVEREXPRESSION}) {
        const Data data = screen(levels, kind);
        const Result result = test::run_plugin("z-score", {.data = &data});
        ASSERT_EQ(selected(result), Names{"0>1"});
        // One outlier among ten values, as the target's own knockout does not count.
        EXPECT_NEAR(result.model.edges[0].score, 9 / std::sqrt(10), 1e-12);
        EXPECT_EQ(result.model.edges[0].sign,
                  kind == BNI_KNOCKOUT ? BNI_SIGN_POSITIVE : BNI_SIGN_NEGATIVE);
    }
}

TEST(ZScore, SaysWhenAScreenIsTooSmallForItsThreshold) {
    for (const std::size_t genes : {8, 9}) {
        Levels levels(genes, std::vector<double>(genes + 1, 1));
        levels[0][1] = 0;
        levels[1][1] = 0.2;
        const Data data = screen(levels, BNI_KNOCKOUT);
        const Result result = test::run_plugin("z-score", {.data = &data});
        EXPECT_EQ(selected(result).empty(), genes == 8);
        EXPECT_EQ(result.notes.empty(), genes == 9);
    }
}

TEST(Genie3, CanLeaveOutATargetsOwnKnockout) {
    const Data data = screen({{1, 0, 1}, {1, 0.5, 0}}, BNI_KNOCKOUT);
    EXPECT_THAT(selected(test::run_plugin("genie3", {.data = &data})), Contains("1>0"));
    EXPECT_EQ(selected(test::run_plugin("genie3 skip_perturbed=true", {.data = &data})),
              Names{"0>1"});
}

TEST(Ranking, TheCutKeepsToItsLimits) {
    const Levels levels = chains(12, 40);
    EXPECT_EQ(selected(rank("genie3 trees=20 edges_per_gene=0.5", levels)).size(), 6);
    EXPECT_EQ(selected(rank("genie3 trees=20 edges_per_gene=9 max_regulators=1", levels)).size(),
              12);
    EXPECT_EQ(selected(rank("aracne edges_per_gene=0.25", levels)).size(), 4) << "pairs stay whole";
    EXPECT_EQ(selected(rank("aracne edges_per_gene=0", levels)).size(), 0);
}

class EveryRanking : public testing::TestWithParam<const char*> {
protected:
    /// A screen of all genes, and then the remaining samples as a time series.
    static Data mixed(const Levels& levels) {
        Data data = test::level_series(levels);
        const Data steady =
            screen(Levels(levels.size(), std::vector<double>(levels.size() + 1)), BNI_KNOCKOUT);
        const std::vector<double> times(data.times.begin() + steady.sample_count(),
                                        data.times.end());
        data.series = steady.series;
        data.perturbations = steady.perturbations;
        data.times = steady.times;
        data.add_series(BNI_SERIES_TIME, times);
        return data;
    }
};

TEST_P(EveryRanking, HonoursTheRegulatorListAndThePrior) {
    const Data data = mixed(chains(6, 80));
    const std::vector<GeneIndex> regulators{0, 1, 3};
    const Model prior{.genes = data.genes,
                      .edges = {{0, 1, 1, 0, BNI_EDGE_FORBIDDEN}, {0, 5, 1, 0, BNI_EDGE_REQUIRED}}};
    const Result result =
        test::run_plugin(GetParam(), {.data = &data, .prior = &prior, .regulators = regulators});
    EXPECT_THAT(selected(result), Contains("0>5"));
    EXPECT_GT(result.model.edges.size(), 2);
    for (const Edge& edge : result.model.edges) {
        EXPECT_THAT(regulators, Contains(edge.regulator));
        EXPECT_FALSE(edge.regulator == 0 && edge.target == 1);
    }
}

TEST_P(EveryRanking, CopesWithGapsAndIsTheSameOnAnyThreads) {
    Levels levels = chains(20, 70);
    std::ranges::fill(levels[3], 0.1);
    std::ranges::fill(levels[4], missing);
    for (std::size_t sample = 0; sample < 70; sample += 7) levels[1][sample] = missing;
    const Data data = mixed(levels);
    const Model model = test::run_plugin(GetParam(), {.data = &data}).model;
    EXPECT_THAT(model.edges, Not(testing::IsEmpty()));
    for (const Edge& edge : model.edges) {
        EXPECT_TRUE(std::isfinite(edge.score));
        for (const GeneIndex gene : {edge.regulator, edge.target})
            EXPECT_TRUE(gene < 3 || gene > 4);
    }
    EXPECT_EQ(score_table(test::run_plugin(GetParam(), {.data = &data}, {.threads = 3}).model),
              score_table(model));
}

TEST_P(EveryRanking, GivesNoEdgeForOneGene) {
    const Data data = mixed({{1, 0, 2, 3}});
    EXPECT_THAT(test::run_plugin(GetParam(), {.data = &data}).model.edges, testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Methods, EveryRanking,
                         testing::Values("genie3 trees=10", "genie3 trees=10 ensemble=extra-trees",
                                         "dyngenie3 trees=10", "aracne", "aracne estimator=binned",
                                         "aracne estimator=spearman", "bc3net", "z-score"));

}  // namespace bni::ranking_methods_test
