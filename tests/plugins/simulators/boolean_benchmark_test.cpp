#include <bni/dynamics.hpp>
#include <bni/error.hpp>

#include "support/harness.hpp"

namespace bni::boolean_benchmark_test {

std::vector<Word> state_at(const Data& data, SampleIndex sample) {
    std::vector<Word> state;
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        state.push_back(broadcast(bit_at(data.bits[gene], sample)));
    }
    return state;
}

std::vector<Word> successor(const Model& model, const std::vector<Word>& state) {
    std::vector<Word> next(state.size());
    SynchronousUpdate{model}(state, next);
    return next;
}

TEST(BooleanBenchmark, TimeSeriesFollowTheRulesButForTheFlips) {
    const Model model = test::run_plugin("random-nk genes=40 inputs=3", {}).model;
    const std::string plugin = "boolean-benchmark experiments=timeseries series=20 points=10";
    const Data exact = test::run_plugin(plugin, {.model = &model}).data;
    ASSERT_EQ(exact.sample_count(), 200);
    EXPECT_TRUE(exact.was_binary);
    EXPECT_NE(state_at(exact, 0), state_at(exact, 10));
    for (SampleIndex sample = 1; sample < exact.sample_count(); ++sample) {
        if (sample % 10 == 0) continue;
        ASSERT_EQ(state_at(exact, sample), successor(model, state_at(exact, sample - 1)));
    }
    const Data noisy = test::run_plugin(plugin + " flip_rate=0.1", {.model = &model}).data;
    double flips = 0;
    for (std::size_t i = 0; i < exact.values.size(); ++i) {
        flips += std::abs(exact.values[i] - noisy.values[i]);
    }
    EXPECT_NEAR(flips / 8000, 0.1, 0.011);
}

TEST(BooleanBenchmark, AScreenedNetworkHasAFixedPointForEveryKnockout) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        const Result network =
            test::run_plugin("barabasi-albert preset=reference genes=20", {}, {.seed = seed});
        const Data data = test::run_plugin("boolean-benchmark experiments=knockouts starts=1",
                                           {.model = &network.model, .items = network.items})
                              .data;
        GeneIndex gene = 0;
        for (const Series& series : data.series) {
            const std::vector<Word> state = state_at(data, series.first_sample);
            std::vector<Word> next = successor(network.model, state);
            if (series.perturbation_count != 0) {
                ASSERT_EQ(data.perturbations_of(series)[0].gene, gene);
                ASSERT_EQ(data.series.at(series.base).perturbation_count, 0);
                next[gene++] = 0;
            }
            EXPECT_EQ(state, next);
        }
        EXPECT_EQ(gene, 20);
    }
}

TEST(BooleanBenchmark, AnOscillatorHasNoSteadyStatesAndSaysSo) {
    const Model ring{{"a", "b"}, {copy_rule(0, 1, false), copy_rule(1, 0)}};
    const Result result = test::run_plugin("boolean-benchmark", {.model = &ring});
    EXPECT_EQ(result.data.series.size(), 10);
    EXPECT_THAT(result.notes, testing::Contains(testing::HasSubstr("no steady states")));
    EXPECT_THROW(test::run_plugin("boolean-benchmark experiments=knockouts", {.model = &ring}),
                 Error);
}

}  // namespace bni::boolean_benchmark_test
