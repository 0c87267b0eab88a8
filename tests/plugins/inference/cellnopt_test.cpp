#include "data/dataset.hpp"
#include "steady_states.hpp"

namespace bni::cellnopt_test {

using namespace test;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

/// Stimuli G0 and G1. G2 = G0 & G1; G3 = G0 is not measured; G4 = !G3; G5 = G2 | G4 and G6 = G2.
/// Every pair of stimuli is applied with and without an inhibitor of G2.
Data treatments() {
    std::vector<std::vector<std::string>> series;
    std::vector<std::vector<Perturbation>> applied(8);
    for (unsigned code = 0; code < 8; ++code) {
        const bool first = (code & 1U) != 0;
        const bool second = (code & 2U) != 0;
        const bool inhibited = (code & 4U) != 0;
        if (first) applied[code].push_back(lasting_perturbation(0, BNI_OVEREXPRESSION));
        if (second) applied[code].push_back(lasting_perturbation(1, BNI_OVEREXPRESSION));
        if (inhibited) applied[code].push_back(lasting_perturbation(2, BNI_KNOCKOUT));
        const auto digit = [](bool on) { return on ? '1' : '0'; };
        const bool gate = first && second && !inhibited;
        series.push_back(
            {"??0?110",
             {'?', '?', digit(gate), '?', digit(!first), digit(gate || !first), digit(gate)}});
    }
    Data data = binary_series(series);
    data.series.clear();
    data.times.clear();
    for (const auto& treatment : applied) {
        data.add_series(BNI_SERIES_TIME, std::array{0.0, 10.0}, treatment);
    }
    return data;
}

Model prior_of(const Data& data, std::initializer_list<std::array<int, 3>> edges) {
    Model prior{data.genes};
    for (const auto& [from, sign, to] : edges) {
        prior.edges.push_back(
            {static_cast<GeneIndex>(from), static_cast<GeneIndex>(to), 1, sign, BNI_EDGE_SELECTED});
    }
    return prior;
}

TEST(CellNOpt, RecoversAModelFromAPriorWithFalseEdges) {
    const Data data = treatments();
    const Model prior = prior_of(data, {{0, 1, 2},
                                        {1, 1, 2},
                                        {0, 1, 3},
                                        {3, -1, 4},
                                        {2, 1, 5},
                                        {4, 1, 5},
                                        {2, 1, 6},
                                        {1, 1, 4},
                                        {1, -1, 5},
                                        {0, 1, 6},
                                        {4, -1, 6}});
    for (const char* plugin : {"cellnopt", "cellnopt preset=reference"}) {
        const Result result = run_plugin(plugin, {.data = &data, .prior = &prior});
        EXPECT_THAT(signed_edges(result.model),
                    UnorderedElementsAre("G0+G2", "G1+G2", "G0-G4", "G2+G5", "G4+G5", "G2+G6"));
        const auto rules = main_rules(result.model);
        EXPECT_EQ(truth_table(*rules[2])[0], 0b1000);
        EXPECT_EQ(truth_table(*rules[5])[0], 0b1110);
        EXPECT_EQ(rules[3], nullptr);
        // A perfect fit leaves the size penalty: 6 of the 26 inputs of all gates.
        EXPECT_NEAR(result.number("score"), 1e-4 * 6 / 26, 1e-12);
    }
}

TEST(CellNOpt, FitsTheToyModelFromMidasAndSif) {
    SKIP_WITHOUT_DATA("cellnopt-toy");
    Dataset toy = read_dataset({reference_path("cellnopt-toy")});
    const Data labels = run_plugin("kmeans", {.data = &toy.data}).data;
    toy.data.bits = labels.bits;
    toy.data.known = labels.known;
    const Result result = run_plugin("cellnopt", {.data = &toy.data, .prior = &toy.prior.value()});
    // Jnk and cJun never reach a half, so they are best left off.
    EXPECT_THAT(signed_edges(result.model),
                UnorderedElementsAre("EGF+Raf", "Raf+Mek", "Mek+Erk", "Mek+p90RSK", "EGF+PI3K",
                                     "TNFa+PI3K", "PI3K+Akt", "TNFa+NFkB", "TNFa+Hsp27"));
}

TEST(CellNOpt, KeepsTheAndGatesOfAPrior) {
    const Data data = treatments();
    Model prior = prior_of(data, {{0, 1, 2}, {1, 1, 2}});
    RuleBuilder gate(2);
    prior.rules.push_back(gate.finish(gate.all_of({gate.input(0), gate.input(1)})));
    const Result result = run_plugin("cellnopt gate_inputs=1", {.data = &data, .prior = &prior});
    EXPECT_EQ(result.number("candidate_gates"), 1);
    EXPECT_EQ(truth_table(*main_rules(result.model)[2])[0], 0b1000);
}

TEST(CellNOpt, AvoidsALoopThatNeverSettles) {
    const Data data = treatments();
    const Model prior = prior_of(data, {{0, 1, 2}, {2, 1, 6}, {6, -1, 5}, {5, 1, 2}});
    const Model model =
        run_plugin("cellnopt gate_inputs=1", {.data = &data, .prior = &prior}).model;
    EXPECT_THAT(signed_edges(model), testing::Not(testing::Contains("G5+G2")));
}

TEST(CellNOpt, ExplainsKnockoutsWithSourcesAtTheirWildTypeValues) {
    const Data data = steady_states({"1101", "0011", "1011", "1101", "1100"}, {0, 1, 2, 3});
    const Model prior = prior_of(data, {{0, 1, 1}, {1, -1, 2}, {3, 1, 1}, {0, -1, 2}});
    const Model model = run_plugin("cellnopt", {.data = &data, .prior = &prior}).model;
    EXPECT_THAT(signed_edges(model), UnorderedElementsAre("G0+G1", "G1-G2"));
    EXPECT_EQ(plain_attractor_accuracy(model, data), 1);
}

TEST(CellNOpt, ASourceMayActivateItselfOrBeForbiddenTo) {
    const Data data = steady_states({"1101", "0011", "1011", "1101", "1100"}, {0, 1, 2, 3});
    Model prior = prior_of(data, {{0, 1, 0}, {0, 1, 1}, {1, -1, 2}});
    const Model model = run_plugin("cellnopt", {.data = &data, .prior = &prior}).model;
    EXPECT_THAT(signed_edges(model), UnorderedElementsAre("G0+G1", "G1-G2"));
    EXPECT_THAT(main_rules(model)[0]->regulators, testing::ElementsAre(0));

    prior.edges[0].flags = BNI_EDGE_FORBIDDEN;
    const Model held = run_plugin("cellnopt", {.data = &data, .prior = &prior}).model;
    EXPECT_THAT(main_rules(held)[0]->regulators, testing::IsEmpty());
    EXPECT_EQ(truth_table(*main_rules(held)[0])[0] & 1U, 1);
}

TEST(CellNOpt, RefusesToRunWithoutAPrior) {
    const Data data = treatments();
    EXPECT_THAT([&] { run_plugin("cellnopt", {.data = &data}); },
                testing::ThrowsMessage<Error>(HasSubstr("prior")));
}

}  // namespace bni::cellnopt_test
