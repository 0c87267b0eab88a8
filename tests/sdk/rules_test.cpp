#include <bni/checks.hpp>
#include <bni/dynamics.hpp>
#include <bni/edges.hpp>
#include <bni/transitions.hpp>

#include <numeric>

#include "support/harness.hpp"

namespace bni::rules_test {
using ::testing::ElementsAre;

std::vector<GeneIndex> first_genes(std::size_t count) {
    std::vector<GeneIndex> genes(count);
    std::iota(genes.begin(), genes.end(), 0);
    return genes;
}

TEST(Evaluator, TablesOfEveryWidthGiveThemselvesBack) {
    Random random = test::seeded_random(1);
    for (std::size_t width = 0; width <= 11; ++width) {
        std::vector<Word> table(words_for(1U << width));
        for (Word& word : table) word = random.word() & low_bits(1U << width);
        EXPECT_EQ(truth_table(table_rule(0, first_genes(width), table)), table) << width;
    }
}

TEST(Evaluator, WideRowsMatchALookUpAndFallBack) {
    constexpr std::size_t width = 70;
    Random random = test::seeded_random(2);
    std::vector<Word> state(width + 1);
    for (Word& word : state) word = random.word();
    std::vector<TableRow> rows(40, {std::vector<Word>(2)});
    Word expected = state[width];
    for (std::size_t lane = 0; lane < rows.size(); ++lane) {
        for (std::size_t gene = 0; gene < width; ++gene)
            set_bit(rows[lane].key, gene, ((state[gene] >> lane) & 1U) != 0);
        rows[lane].output = random.coin();
        set_bit({&expected, 1}, lane, rows[lane].output);
    }
    RuleBuilder builder(0);
    const std::vector<Operand> inputs = builder.inputs(first_genes(width));
    Rule rule = builder.finish(builder.rows(inputs, rows, builder.input(width)));
    EXPECT_EQ(Evaluator()(rule, state), expected);
    EXPECT_NO_THROW(check_rule(rule, width + 1));
    rule.words.pop_back();
    EXPECT_THROW(check_rule(rule, width + 1), Error);
}

TEST(Evaluator, ThresholdsTakeNegativeWeights) {
    RuleBuilder builder(0);
    const std::vector<std::int64_t> weights{2, 1, -2};
    const Rule rule = builder.finish(builder.threshold(builder.inputs(first_genes(3)), weights, 1));
    EXPECT_EQ(test::bit_string(truth_table(rule), 8), "01110001");
    EXPECT_THAT(derive_signs(rule), ElementsAre(1, 1, -1));
    EXPECT_EQ(signs_from_form(rule), derive_signs(rule));
}

TEST(Rules, CanalysingLayersDecideInOrder) {
    Random random = test::seeded_random(3);
    for (std::size_t width = 1; width <= 8; ++width) {
        std::vector<Canalyser> layers;
        for (const GeneIndex gene : first_genes(width))
            layers.push_back({gene, random.coin(), random.coin()});
        const Rule rule = canalysing_rule(0, layers);
        const std::vector<Word> table = truth_table(rule);
        for (std::size_t pattern = 0; pattern < (1U << width); ++pattern) {
            const auto decider = std::ranges::find_if(layers, [&](const Canalyser& layer) {
                return (((pattern >> layer.regulator) & 1U) != 0) == layer.when;
            });
            ASSERT_EQ(bit_at(table, pattern),
                      decider == layers.end() ? !layers.back().output : decider->output);
        }
        for (const Canalyser& layer : layers)
            EXPECT_EQ(derive_signs(rule)[layer.regulator], layer.when == layer.output ? 1 : -1);
    }
}

TEST(Edges, ExactlyTheMainRulesEdgesAreSelected) {
    Model model{{"a", "b", "c"},
                {copy_rule(2, 0), copy_rule(2, 1, false)},
                {{0, 2, 0.9, 0, BNI_EDGE_SELECTED}, {1, 2, 0.4, 0, 0}}};
    model.rules[1].weight = 3;
    complete_model(model);
    ASSERT_EQ(model.edges.size(), 2U);
    EXPECT_FALSE(is_selected(model.edges[0]));
    EXPECT_TRUE(is_selected(model.edges[1]));
    EXPECT_EQ(model.edges[1].sign, BNI_SIGN_NEGATIVE);
    EXPECT_EQ(edges_of_rules(model)[1].score, 0.75);
    model.rules.push_back(copy_rule(2, 1));
    complete_model(model);
    EXPECT_EQ(model.edges[1].sign, BNI_SIGN_NEGATIVE);
}

TEST(Edges, AreRankedAndMergedAsAPlainSortWouldDoIt) {
    Random random = test::seeded_random(3);
    for (std::size_t count = 0; count < 40; ++count) {
        Model model{std::vector<std::string>(9)};
        std::map<std::pair<GeneIndex, GeneIndex>, double> highest;
        while (model.edges.size() < count) {
            const Edge edge{random.below(9U), random.below(9U), random.below(4) / 4.0};
            double& score = highest[{edge.regulator, edge.target}];
            score = std::max(score, edge.score);
            model.edges.push_back(edge);
        }
        using Ranked = std::tuple<double, GeneIndex, GeneIndex>;
        std::set<Ranked> plain;
        for (const auto& [pair, score] : highest) plain.emplace(-score, pair.first, pair.second);
        complete_model(model);
        std::vector<Ranked> ranked;
        for (const Edge& edge : model.edges)
            ranked.emplace_back(-edge.score, edge.regulator, edge.target);
        EXPECT_THAT(ranked, testing::ElementsAreArray(plain));
    }
}

TEST(Transitions, NoneJoinsSeriesOrTrainsAClampedOrUnknownValue) {
    Data data = test::binary_series({{"00", "?1", "10"}, {"11", "01"}});
    data.perturbations = {lasting_perturbation(1, BNI_OVEREXPRESSION)};
    data.series[1].perturbation_count = 1;
    const Transitions transitions(data);
    ASSERT_EQ(transitions.count(), 3U);
    EXPECT_EQ(test::bit_string(transitions.usable[0], 3), "011");
    EXPECT_EQ(test::bit_string(transitions.usable[1], 3), "110");
}

TEST(Dynamics, EachLaneShowsItsCycleOnce) {
    const Model ring{{"a", "b", "c"}, {copy_rule(0, 2, false), copy_rule(1, 0), copy_rule(2, 1)}};
    std::vector<int> lengths(2);
    // The starts are 000 and 010, on cycles of six and of two states.
    visit_attractors({0b00, 0b10, 0b00}, 0b11, SynchronousUpdate(ring),
                     [&](BitColumn /*state*/, Word lanes) {
                         for_each_one(lanes, [&](std::size_t lane) { ++lengths[lane]; });
                     });
    EXPECT_THAT(lengths, ElementsAre(6, 2));
}

}  // namespace bni::rules_test
