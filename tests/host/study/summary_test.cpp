#include "study/summary.hpp"
#include "study/folds.hpp"
#include "support/harness.hpp"

namespace bni::summary_test {
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::Pointwise;

// Student's sleep data; the expected values are R's t.test().
TEST(Statistics, GivesThePublishedPairedTest) {
    const std::vector differences{1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4};
    const Estimate estimate = estimate_mean(differences);
    EXPECT_NEAR(estimate.low, 0.7001142, 1e-6);
    EXPECT_NEAR(estimate.high, 2.4598858, 1e-6);
    EXPECT_NEAR(estimate.p, 0.002833, 1e-6);
}

TEST(Statistics, HolmStepsDownAndNeverFalls) {
    EXPECT_THAT(holm(std::vector{0.01, 0.04, 0.03, 0.005}),
                Pointwise(DoubleNear(1e-12), {0.03, 0.06, 0.06, 0.02}));
}

TEST(Summary, AveragesFoldsBeforeNetworksAndCountsFailures) {
    Summariser summariser;
    const auto add = [&](const char* network, double mcc, const char* status = "ok") {
        summariser.add({.network = network,
                        .genes = 5,
                        .method = "m",
                        .status = status,
                        .rows = {{"s", {{"mcc", BNI_ITEM_NUMBER, {mcc}}}}}});
    };
    for (int fold = 0; fold < 9; ++fold) add("a", 0.2);
    add("b", 0.6);
    add("b", 0, "timeout");
    const StudySummary summary = summariser.finish();
    const ScoreEstimate& mcc = summary.groups.at(0).score("mcc")->ranking.at(0);
    EXPECT_EQ(mcc.networks, 2U);
    EXPECT_NEAR(mcc.estimate.mean, 0.4, 1e-12);
    EXPECT_NEAR(mcc.estimate.high, 0.4 + 12.706205 * 0.2, 1e-6);
    EXPECT_EQ(summary.runs, 11U);
    EXPECT_EQ(summary.groups[0].standings[0].failed, 1U);
}

TEST(Summary, FewerErrorsRankFirstUnderEveryMetric) {
    Summariser summariser;
    for (const double errors : {9, 2}) {
        summariser.add({.method = std::to_string(errors),
                        .status = "ok",
                        .rows = {{"s", {{"structure2.fp", BNI_ITEM_NUMBER, {errors}}}}}});
    }
    const StudySummary summary = summariser.finish();
    EXPECT_EQ(summary.groups.at(0).score("structure2.fp")->ranking.at(0).estimate.mean, 2);
}

TEST(Folds, KeepReplicatesTogetherAndWildTypesWithTheirMutants) {
    Data series = test::binary_series({{"0", "1"}, {"0", "1"}, {"1", "1"}});
    series.series[0].group = series.series[2].group = 7;
    const Folds by_group(series, {.holds_out = true});
    EXPECT_EQ(by_group.count(), 2U);
    EXPECT_THAT(by_group[0].test, ElementsAre(0, 2));

    Data mutants;
    const auto wild_type = mutants.add_steady_state();
    for (GeneIndex gene = 0; gene < 3; ++gene)
        mutants.add_steady_state(std::vector{lasting_perturbation(gene, BNI_KNOCKOUT)}, wild_type);
    const Fold fold = Folds(mutants, {.holds_out = true})[1];
    EXPECT_THAT(fold.training, ElementsAre(0, 1, 3));
    EXPECT_THAT(fold.test, ElementsAre(0, 2));
}

}  // namespace bni::summary_test
