#include "bayes_recovery.hpp"

namespace bni::bayes_boolean_test {

using namespace bayes_recovery;
using State = std::vector<Word>;

struct Network {
    std::vector<Rule> rules;
    Truth truth;

    void add(const std::vector<Canalyser>& layers) {
        const auto target = static_cast<GeneIndex>(rules.size());
        rules.push_back(canalysing_rule(target, layers));
        for (const Canalyser& layer : layers) {
            if (layer.regulator == target) continue;
            truth[{layer.regulator, target}] = layer.when == layer.output ? 1 : -1;
        }
    }
};

State next_state(const std::vector<Rule>& rules, const State& state) {
    Evaluator evaluate;
    State next(state.size());
    for (const Rule& rule : rules) next[rule.target] = evaluate(rule, state) & 1U;
    return next;
}

Network random_network(GeneIndex genes, Random& random) {
    Network network;
    for (GeneIndex gene = 0; gene < genes; ++gene) {
        std::vector<Canalyser> layers;
        GeneIndex distance = 0;
        for (GeneIndex k = 0; k <= gene % 3; ++k) {
            distance += 1 + random.below(genes / 3 - 1);
            layers.push_back({(gene + distance) % genes, random.coin(), random.coin()});
        }
        network.add(layers);
    }
    return network;
}

Data series_of(const Network& network, double misread, double lost, Random& random) {
    std::vector<std::vector<std::string>> series(30);
    for (std::vector<std::string>& points : series) {
        State state(network.rules.size());
        for (Word& value : state) value = random.word() & 1U;
        for (int t = 0; t < 8; ++t, state = next_state(network.rules, state)) {
            points.emplace_back();
            for (const Word value : state) {
                const char digit = (value != 0) != random.chance(misread) ? '1' : '0';
                points.back() += random.chance(lost) ? '?' : digit;
            }
        }
    }
    return test::binary_series(series);
}

Recovery recover_from_series(double misread, double lost) {
    Random random = test::seeded_random(1);
    const Network network = random_network(24, random);
    const Data data = series_of(network, misread, lost, random);
    return recovery_of(test::run_plugin("bayes", {.data = &data}).model, network.truth);
}

TEST(BayesBooleanSeries, RecoversACleanNetwork) {
    const Recovery found = recover_from_series(0, 0);
    EXPECT_GT(found.precision, 0.95);
    EXPECT_GT(found.recall, 0.9);
}

TEST(BayesBooleanSeries, SeesThroughMisreadAndMissingValues) {
    const Recovery found = recover_from_series(0.05, 0.05);
    EXPECT_GT(found.precision, 0.85);
    EXPECT_GT(found.recall, 0.8);
}

TEST(BayesBooleanSeries, FindsLittleInCoinTosses) {
    EXPECT_LE(recover_from_series(0.5, 0).selected, 2);
}

TEST(BayesBooleanSeries, KeepsALatchAndItsTrigger) {
    Random random = test::seeded_random(2);
    Network network = random_network(9, random);
    network.add({{9, false, false}, {0, true, true}});
    const Data data = series_of(network, 0, 0, random);
    const Model model = test::run_plugin("bayes", {.data = &data}).model;
    EXPECT_THAT(model.rules[9].regulators, testing::UnorderedElementsAre(0, 9));
}

TEST(BayesBooleanSeries, GivesAnInputGeneNoRegulator) {
    Network network;
    network.add({});
    network.add({{0, true, true}});
    network.add({{1, true, true}, {3, true, true}});
    network.add({{2, true, true}});
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Random random = test::seeded_random(seed);
        const Data data = series_of(network, 0, 0, random);
        const Recovery found =
            recovery_of(test::run_plugin("bayes sweeps=60", {.data = &data}).model, network.truth);
        EXPECT_EQ(found.precision, 1);
        EXPECT_EQ(found.recall, 1);
    }
}

TEST(BayesBooleanSeries, IsTheSameOnAnyNumberOfThreads) {
    Random random = test::seeded_random(3);
    expect_same_on_four_threads(series_of(random_network(12, random), 0.05, 0, random));
}

State settled(const std::vector<Rule>& rules, State state, GeneIndex knocked_out) {
    for (std::size_t step = 0; step <= state.size(); ++step) {
        if (step > 0) state = next_state(rules, state);
        if (knocked_out < state.size()) state[knocked_out] = 0;
    }
    return state;
}

/// The wild type, and then each knockout.
struct Knockouts {
    std::vector<State> states;
    Data data;

    explicit Knockouts(const Network& network) {
        const auto genes = static_cast<GeneIndex>(network.rules.size());
        states.push_back(settled(network.rules, State(genes, 1), genes));
        data.add_steady_state();
        for (GeneIndex gene = 0; gene < genes; ++gene) {
            states.push_back(settled(network.rules, states[0], gene));
            data.add_steady_state({{lasting_perturbation(gene, BNI_KNOCKOUT)}}, 0);
        }
        fill_levels(data, genes, 0.5, [&](GeneIndex gene, SampleIndex sample) {
            return static_cast<double>(states[sample][gene]);
        });
        data.was_binary = true;
    }

    void expect_reproduced_by(const Model& model) const {
        for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
            EXPECT_EQ(settled(model.rules, states[0], gene), states[gene + 1]) << gene;
        }
    }
};

TEST(BayesBooleanSteadyStates, RecoversACascade) {
    Network network;
    network.add({});
    network.add({});
    network.add({{0, true, true}});
    network.add({{2, false, false}, {1, true, true}});
    network.add({{3, true, false}});
    network.add({{2, true, true}});
    const Knockouts knockouts(network);
    const Model model = test::run_plugin("bayes", {.data = &knockouts.data}).model;
    const Recovery found = recovery_of(model, network.truth);
    EXPECT_EQ(found.precision, 1);
    EXPECT_EQ(found.recall, 1);
    knockouts.expect_reproduced_by(model);

    Data without_wild_type = knockouts.data;
    for (Series& series : without_wild_type.series) series.base = BNI_NONE;
    EXPECT_GE(
        recovery_of(test::run_plugin("bayes", {.data = &without_wild_type}).model, network.truth)
            .recall,
        0.5);
}

// Genes 1 to 5 are off in the wild type, so their knockouts cannot put them in order.
TEST(BayesBooleanSteadyStates, ReproducesChangesWhoseOrderIsUnknown) {
    Network network;
    network.add({});
    network.add({{0, true, false}});
    for (GeneIndex gene = 1; gene < 5; ++gene) network.add({{gene, true, true}});
    for (int bystander = 0; bystander < 10; ++bystander) network.add({});
    const Knockouts knockouts(network);
    const Model model = test::run_plugin("bayes", {.data = &knockouts.data}).model;
    EXPECT_LT(probability_of(model, 2, 3), 0.5);
    knockouts.expect_reproduced_by(model);
}

}  // namespace bni::bayes_boolean_test
