// What all of the review's methods promise, and the parts that are particular to the heuristics.
#include <bni/fitting/information.hpp>

#include "known_rules.hpp"

namespace bni::rule_fitting_test {

using namespace test;
using testing::ElementsAre;

const std::vector<NextValue> known_network{[](const auto& x) { return !x[7]; },
                                           [](const auto& x) { return x[2] && !x[5] && x[8]; },
                                           [](const auto& x) { return !x[0] || x[9]; },
                                           [](const auto&) { return true; },
                                           [](const auto& x) { return (x[1] && x[6]) || !x[3]; },
                                           [](const auto& x) { return x[4] != x[6]; }};
const std::vector<GeneList> known_regulators{{7}, {2, 5, 8}, {0, 9}, {}, {1, 3, 6}, {4, 6}};

/// A method, and how many of the known rules its form and its filter admit.
class Method : public testing::TestWithParam<std::pair<std::string, GeneIndex>> {
protected:
    static Result run(const Inputs& inputs, RunOptions options = {}) {
        return run_plugin(GetParam().first, inputs, options);
    }
};

TEST_P(Method, RecoversTheRulesThatItCanExpress) {
    Random random = seeded_random(1);
    const Data data = single_steps(10, 300, known_network, random);
    const Result result = run({.data = &data});
    const std::vector<const Rule*> rules = main_rules(result.model);
    for (GeneIndex gene = 0; gene < GetParam().second; ++gene) {
        ASSERT_NE(rules[gene], nullptr);
        EXPECT_EQ(sorted_regulators(*rules[gene]), known_regulators[gene]) << gene;
        EXPECT_EQ(wrong_steps(*rules[gene], data), 0) << gene;
    }
}

TEST_P(Method, GivesOneModelOnAnyThreadsDespiteGaps) {
    Random random = seeded_random(2);
    const Data data = single_steps(10, 70, known_network, random, 0.05);
    const Model one = run({.data = &data}).model;
    const Model three = run({.data = &data}, {.threads = 3}).model;
    ASSERT_EQ(one.rules.size(), three.rules.size());
    for (std::size_t i = 0; i < one.rules.size(); ++i) {
        EXPECT_EQ(one.rules[i].regulators, three.rules[i].regulators);
        EXPECT_EQ(truth_table(one.rules[i]), truth_table(three.rules[i]));
    }
    EXPECT_THAT(one.rules.at(0).regulators, testing::Contains(7));
}

TEST_P(Method, FollowsWeights) {
    // Gene 0 copies gene 1 in the light steps, which are more, and gene 2 in the heavy ones.
    Random random = seeded_random(3);
    int step = 0;
    Data data =
        single_steps(3, 90, {[&](const auto& x) { return step++ < 60 ? x[1] : x[2]; }}, random);
    data.weights.assign(120, 0);
    data.weights.resize(180, 2.5);
    EXPECT_THAT(run({.data = &data}).model.rules.at(0).regulators, ElementsAre(2));
}

TEST_P(Method, KeepsToAPrior) {
    Random random = seeded_random(4);
    const Data data = single_steps(10, 100, known_network, random);
    Model prior = prior_edge(data, 7, 0, BNI_EDGE_FORBIDDEN);
    prior.edges.push_back({4, 2, 1, BNI_SIGN_UNKNOWN, BNI_EDGE_REQUIRED});
    const Result result = run({.data = &data, .prior = &prior});
    for (const Edge& edge : result.model.edges)
        EXPECT_NE(std::pair(edge.regulator, edge.target), std::pair(7U, 0U));
    EXPECT_THAT(main_rules(result.model)[2]->regulators, testing::Contains(4));
}

TEST_P(Method, LeavesAGeneWithoutValuesUnresolved) {
    const Data data = binary_series({{"0?", "1?"}});
    const Result result = run({.data = &data});
    ASSERT_EQ(result.model.rules.size(), 1);
    EXPECT_EQ(wrong_steps(result.model.rules[0], data), 0);
}

INSTANTIATE_TEST_SUITE_P(RuleFitting, Method,
                         testing::Values(std::pair("best-fit", 6), std::pair("reveal", 6),
                                         std::pair("mibni", 4), std::pair("gabni", 6),
                                         std::pair("aten", 6), std::pair("rfbfe", 5),
                                         std::pair("filtered-best-fit", 5)));

TEST(MutualInformation, HasTheValuesOfTheReview) {
    const Data data = review_example();
    const fitting::Examples examples({.data = &data}, true);
    EXPECT_NEAR(relevance(examples, 0, 3), 0.048795, 1e-6);
    EXPECT_NEAR(relevance(examples, 1, 3), 0, 1e-12);
    EXPECT_NEAR(relevance(examples, 3, 3), 0.188722, 1e-6);
    EXPECT_NEAR(mutual_information(examples.weights, examples.before, 0, examples.before, 1),
                0.015712, 1e-6);
}

TEST(Mibni, GivesTheBestAndOrOrOnItsRegulators) {
    Random random = seeded_random(5);
    const Data data = single_steps(8, 90, {}, random);
    for (const char* variant : {"paper", "study"}) {
        const Result result = run_plugin(
            "mibni max_regulators=4 keep=last variant=" + std::string(variant), {.data = &data});
        for (const Rule& rule : result.model.rules) {
            ASSERT_EQ(rule.regulators.size(), 4);
            std::size_t least = 90;
            for (unsigned pattern = 0; pattern < 16; ++pattern) {
                for (const Word table : {Word{1} << pattern, 0xFFFF ^ (Word{1} << pattern)}) {
                    least = std::min(
                        least,
                        wrong_steps(table_rule(rule.target, rule.regulators, {&table, 1}), data));
                }
            }
            EXPECT_EQ(wrong_steps(rule, data), least);
        }
    }
}

TEST(Gabni, FindsTheFittestSetOfFewGenes) {
    Random random = seeded_random(6);
    for (const double gaps : {0.0, 0.05}) {
        const Data data = single_steps(6, 100, {}, random, gaps);
        const Transitions steps(data);
        const Result result =
            run_plugin("gabni gamma=50 mutation=0.2 unseen=zero", {.data = &data});
        const auto cost = [&](const GeneList& set) {
            return 50 * plain_table_error(steps, 0, set) /
                       static_cast<double>(count_ones(steps.usable[0])) +
                   static_cast<double>(set.size());
        };
        double least = infinity;
        for (Word members = 2; members < 64; members += 2) {
            GeneList set;
            for_each_one(members, [&](std::size_t gene) { set.push_back(gene); });
            least = std::min(least, cost(set));
        }
        EXPECT_DOUBLE_EQ(cost(result.model.rules.at(0).regulators), least);
    }
}

TEST(Gabni, SearchesMoreGenesThanFitAWord) {
    Random random = seeded_random(7);
    const Data data =
        single_steps(70, 120, {[](const auto& x) { return (x[3] && x[68]) || !x[66]; }}, random);
    EXPECT_THAT(sorted_regulators(run_plugin("gabni", {.data = &data}).model.rules.at(0)),
                ElementsAre(3, 66, 68));
}

TEST(Gabni, AnInputOfAnAndActivatesHoweverOftenItIsOn) {
    std::vector<std::vector<std::string>> steps;
    for (const std::string others : {"00", "01", "10", "11"}) {
        steps.insert(steps.end(), 2, {"00" + others, "0???"});
        steps.insert(steps.end(), 9, {"01" + others, others == "11" ? "1???" : "0???"});
    }
    const Data data = binary_series(steps);
    EXPECT_THAT(run_plugin("gabni", {.data = &data}).model.rules.at(0).signs, ElementsAre(1, 1, 1));
    EXPECT_THAT(run_plugin("gabni signs=agreement", {.data = &data}).model.rules.at(0).signs,
                testing::UnorderedElementsAre(-1, 1, 1));
}

TEST(Gabni, HoldsItsValueAtUnseenPatternsWithoutASelfLoopInTheReviewsScores) {
    const Data data = binary_series({{"000", "000"}, {"010", "100"}, {"001", "100"}});
    const Model model = run_plugin("gabni preset=review", {.data = &data}).model;
    ASSERT_THAT(model.rules.at(0).regulators, testing::UnorderedElementsAre(1, 2, 0));
    EXPECT_EQ(bit_string(truth_table(model.rules[0]), 8), "01100111");
    const Model gold = prior_edge(data, 1, 0, BNI_EDGE_SELECTED);
    EXPECT_EQ(run_plugin("structure convention=review", {.model = &model, .reference = &gold})
                  .number("fp"),
              1);
}

TEST(FilteredBestFit, GivesANetworkForEachDrawOfPairs) {
    Random random = seeded_random(8);
    const Data data = single_steps(5, 15, {}, random);
    const Model model =
        run_plugin("filtered-best-fit preset=paper networks=4 pairs=50", {.data = &data}).model;
    ASSERT_EQ(model.member_weights.size(), 4);
    std::array<double, 4> weights{};
    for (const Rule& rule : model.rules) weights.at(rule.member) += rule.weight;
    EXPECT_THAT(weights, testing::Each(testing::DoubleNear(5, 1e-9)));
}

}  // namespace bni::rule_fitting_test
