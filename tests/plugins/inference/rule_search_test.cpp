#include <bni/canalysing/one_step.hpp>

#include "steady_states.hpp"

namespace bni::rule_search_test {

using namespace test;
using namespace canalysing;
using testing::UnorderedElementsAre;

Model structure(const Data& data, const std::vector<std::pair<GeneIndex, GeneIndex>>& pairs,
                Sign sign = BNI_SIGN_UNKNOWN) {
    Model model{data.genes};
    for (const auto& [from, to] : pairs)
        model.edges.push_back({from, to, 1, sign, BNI_EDGE_SELECTED});
    return model;
}

std::string random_state(std::size_t genes, Random& random) {
    std::string state;
    while (state.size() < genes) state += "01"[random.below(2)];
    return state;
}

/// Single steps from random states, after which gene 0 has the value that `rule` gives.
template <class Function>
Data steps_of(std::size_t genes, std::size_t count, Random& random, Function rule) {
    std::vector<std::vector<std::string>> series;
    while (series.size() < count) {
        std::string state = random_state(genes, random);
        series.push_back({state});
        state[0] = rule([&](std::size_t gene) { return state[gene] == '1'; }) ? '1' : '0';
        series.back().push_back(state);
    }
    return binary_series(series);
}

TEST(RuleSearch, OneStepFitEqualsTheBestOfAllRules) {
    Random random = seeded_random(1);
    for (int trial = 0; trial < 20; ++trial) {
        const Transitions steps(steps_of(5, 70, random, [&](auto) { return random.coin(); }));
        std::array<GeneIndex, 4> order{1, 2, 3, 4};
        std::size_t least = steps.count();
        do {
            for (unsigned values = 0; values < 256; ++values) {
                Layers layers;
                for (unsigned i = 0; i < 4; ++i) {
                    layers.push_back(
                        {order[i], (values >> i) % 2 == 1, (values >> (i + 4)) % 2 == 1});
                }
                least = std::min(least, step_errors(steps, 0, layers));
            }
        } while (std::next_permutation(order.begin(), order.end()));
        const LayerFit fit(steps, 0, {{1}, {2}, {3}, {4}}, Signs::keep_fixed);
        EXPECT_EQ(step_errors(steps, 0, fit.layers()), least);
    }
}

TEST(RuleSearch, RecoversAWideRuleFromTimeSeries) {
    Random random = seeded_random(2);
    const Data data = steps_of(10, 4000, random, [](auto on) {
        return !on(1) &&
               (on(2) || (on(3) && !on(4) && (on(5) || on(6) || !on(7) || (on(8) && on(9)))));
    });
    std::vector<std::pair<GeneIndex, GeneIndex>> pairs;
    for (GeneIndex gene = 9; gene > 0; --gene) pairs.emplace_back(gene, 0);
    const Model given = structure(data, pairs);
    const Model model = run_plugin("rule-search", {.data = &data, .model = &given}).model;
    const Transitions steps(data);
    EXPECT_THAT(evaluate_column(model.rules[0], steps.before),
                testing::ElementsAreArray(steps.after[0]));
}

TEST(RuleSearch, ExplainsKnockoutsFromAnyStart) {
    // G2 = G0 & !G1 and G3 = G2 | G1.
    const Data data = steady_states({"1101", "0101", "1011", "1101", "0000"}, {0, 1, 2});
    const Model given = structure(data, {{0, 2}, {1, 2}, {2, 3}, {1, 3}});
    for (const char* plugin : {"rule-search", "rule-search preset=paper"}) {
        const Model model = run_plugin(plugin, {.data = &data, .model = &given}).model;
        EXPECT_THAT(signed_edges(model), UnorderedElementsAre("G0+G2", "G1-G2", "G2+G3", "G1+G3"));
        EXPECT_EQ(plain_attractor_accuracy(model, data), 1);
    }
}

TEST(RuleSearch, KeepsTheSignsOfTheRanking) {
    const Data data = steady_states({"11", "00", "11", "00"});
    const Model given = structure(data, {{0, 1}}, BNI_SIGN_NEGATIVE);
    const Inputs inputs{.data = &data, .model = &given};
    EXPECT_THAT(signed_edges(run_plugin("rule-search", inputs).model),
                UnorderedElementsAre("G0-G1"));
    EXPECT_THAT(signed_edges(run_plugin("rule-search keep_signs=false", inputs).model),
                UnorderedElementsAre("G0+G1"));
}

TEST(RuleSearch, AnEdgeThatNeverFlipsItsTargetLeavesTheWildTypeIntact) {
    // G0 activates G1, which is off with or without it, but for one stray value.
    const Data data = steady_states({"101", "001", "101", "110"}, {0, 1, 2});
    const Model given = structure(data, {{0, 1}}, BNI_SIGN_POSITIVE);
    const Model model = run_plugin("rule-search", {.data = &data, .model = &given}).model;
    EXPECT_THAT(signed_edges(model), UnorderedElementsAre("G0+G1"));
    EXPECT_DOUBLE_EQ(plain_attractor_accuracy(model, data), 11.0 / 12);
}

TEST(RuleSearch, IncrementalFitnessEqualsAPlainSimulation) {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        Random random = seeded_random(seed);
        const Data data = random_knockouts(14, 70, random);
        std::vector<std::pair<GeneIndex, GeneIndex>> pairs;
        while (pairs.size() < 24) pairs.emplace_back(random.below(14U), random.below(14U));
        const Model given = structure(data, pairs);
        const Inputs inputs{.data = &data, .model = &given};
        const std::string plugin = "rule-search start=random generations=15";
        const Result result = run_plugin(plugin, inputs);
        EXPECT_NEAR(result.number("fitness"), plain_attractor_accuracy(result.model, data), 1e-5);
        EXPECT_EQ(run_plugin(plugin, inputs, {.threads = 2}).number("fitness"),
                  result.number("fitness"));
    }
}

TEST(RuleSearch, WithoutEdgesGenesKeepTheirValues) {
    const Data data = steady_states({"1?", "01"}, {0});
    const Model given{data.genes};
    const Model model = run_plugin("rule-search", {.data = &data, .model = &given}).model;
    EXPECT_EQ(model.rules.size(), 2);
    EXPECT_TRUE(signed_edges(model).empty());
}

}  // namespace bni::rule_search_test
