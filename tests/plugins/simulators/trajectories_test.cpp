#include "networks.hpp"

namespace bni::trajectories_test {

using namespace bni::test;
using testing::DoubleNear;
using testing::ElementsAre;

/// Each gene's values at each point, from `start`.
std::vector<std::vector<double>> simulate(const std::string& plugin, const Model& model,
                                          const std::string& start, std::size_t points,
                                          const std::vector<Perturbation>& applied = {}) {
    Data design = binary_series({std::vector(points, start)});
    design.perturbations = applied;
    design.series[0].perturbation_count = static_cast<std::uint32_t>(applied.size());
    const Data run = run_plugin(plugin, {.data = &design, .model = &model}, {.threads = 2}).data;
    std::vector<std::vector<double>> genes;
    for (GeneIndex gene = 0; gene < run.gene_count(); ++gene) {
        genes.emplace_back(run.levels(gene).begin(), run.levels(gene).end());
    }
    return genes;
}

TEST(Trajectories, AClampHoldsOnlyWhileItActs) {
    const Model model = named_model(3, {constant_rule(0, true), copy_rule(1, 0)});
    const auto run = simulate("synchronous", model, "001", 6, {{0, BNI_KNOCKOUT, 0, 2, 4}});
    EXPECT_THAT(run[0], ElementsAre(0, 1, 0, 0, 1, 1));
    EXPECT_THAT(run[1], ElementsAre(0, 0, 1, 0, 0, 1));
    EXPECT_THAT(run[2], ElementsAre(1, 0, 0, 0, 0, 0)) << "a gene without a rule goes off";
}

TEST(Trajectories, SeriesOfUnequalLengthShareABlock) {
    const Model model = named_model(1, {copy_rule(0, 0, false)});
    const Data design = binary_series({{"0", "0"}, {"0", "0", "0", "0"}, {"1"}});
    EXPECT_THAT(run_plugin("synchronous", {.data = &design, .model = &model}).data.values,
                ElementsAre(0, 1, 0, 1, 0, 1, 1));
}

TEST(Trajectories, AsynchronousUpdatesPickEachGeneEquallyOften) {
    const Model model = named_model(2, {constant_rule(0, true), copy_rule(1, 0)});
    const auto run = simulate("asynchronous step=gene runs=20000", model, "00", 3);
    EXPECT_THAT(run[0], ElementsAre(0, DoubleNear(0.5, 0.02), DoubleNear(0.75, 0.02)));
    EXPECT_THAT(run[1], ElementsAre(0, 0, DoubleNear(0.25, 0.02)));
    EXPECT_NEAR(simulate("asynchronous runs=20000", model, "00", 2)[1][1], 0.25, 0.02);
    EXPECT_THAT(simulate("asynchronous runs=99", model, "11", 3,
                         {lasting_perturbation(0, BNI_KNOCKOUT)})[0],
                ElementsAre(0, 0, 0));
}

TEST(Trajectories, ProbabilisticRulesAreDrawnByWeight) {
    Model model = named_model(
        2, {constant_rule(0, false), constant_rule(0, true), copy_rule(0, 1), copy_rule(1, 1)});
    model.rules[0].weight = 5;
    model.rules[1].weight = 3;
    model.rules[2].weight = 2;
    EXPECT_NEAR(simulate("probabilistic runs=20000", model, "00", 2)[0][1], 0.3, 0.02);
    EXPECT_NEAR(simulate("probabilistic runs=20000", model, "01", 2)[0][1], 0.5, 0.02);
    EXPECT_NEAR(simulate("probabilistic runs=20000 noise=0.1", model, "01", 2)[1][1], 0.9, 0.02);
    EXPECT_EQ(simulate("synchronous", model, "11", 2)[0][1], 0) << "the heaviest rule alone";
}

TEST(Trajectories, ASteadyStateIsTheShareOfTimeOn) {
    // A ring of three passes one 1 around.
    const Model ring = named_model(3, {copy_rule(0, 2), copy_rule(1, 0), copy_rule(2, 1)});
    Data design = binary_series({{"100"}});
    design.series[0].kind = BNI_SERIES_STEADY;
    for (const std::string plugin : {"synchronous", "probabilistic", "asynchronous runs=2000"}) {
        EXPECT_THAT(run_plugin(plugin, {.data = &design, .model = &ring}).data.values,
                    testing::Each(DoubleNear(1.0 / 3, 0.04)))
            << plugin;
    }
}

}  // namespace bni::trajectories_test
