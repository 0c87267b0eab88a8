#include <nlohmann/json.hpp>

#include "model_checks.hpp"
#include "support/files.hpp"

namespace bni::model_json_test {

using namespace model_checks;
using testing::ElementsAre;
using testing::HasSubstr;

/// Stored models must open in every later release, so this file never changes.
std::string frozen_sample() {
    return read_file(test::source_path("tests/host/models/format-1.json"));
}

TEST(ModelJson, FormatOneKeepsItsMeaning) {
    const Parsed parsed = parse("model.json", frozen_sample());
    const Model& model = parsed.model;
    EXPECT_THAT(model.genes, ElementsAre("A", "HLA-B", "C", "D", "E"));
    EXPECT_THAT(model.member_weights, ElementsAre(0.75, 0.25));
    std::vector<std::string> tables;
    for (const Rule& rule : model.rules) {
        tables.push_back(test::bit_string(truth_table(rule), 1U << rule.regulators.size()));
    }
    EXPECT_THAT(tables, ElementsAre("0100", "1", "1101", "0100", "01000101", "1011"));
    EXPECT_EQ(model.rules[1].weight, 0.4);
    EXPECT_EQ(model.rules[5].member, 1U);
    EXPECT_EQ(rule_of(model, "E"), "none");
    EXPECT_EQ(model.edges.at(0).score, infinity);
    EXPECT_EQ(model.edges.at(0).flags, BNI_EDGE_SELECTED | BNI_EDGE_REQUIRED);
    EXPECT_EQ(model.edges.at(9).sign, BNI_SIGN_DUAL);
    EXPECT_EQ(parsed.splits.at(0).threshold, 0.1 + 0.2);
    EXPECT_EQ(parsed.splits.at(1).flags, BNI_SPLIT_UNRELIABLE);
    EXPECT_TRUE(std::isnan(parsed.splits.at(4).threshold));
    EXPECT_EQ(parsed.provenance->at("seed"), 7);
    EXPECT_EQ(rule_of(model, "D"), "A & (!C | D)");
}

TEST(ModelJson, LosesNothing) {
    const StoredModel sample = parse("model.json", frozen_sample());
    EXPECT_EQ(model_text(sample, "model.json"), frozen_sample());
    for (const StoredModel& model : {random_model(5, 1), random_model(18, 2), awkward_model()}) {
        const std::string text = model_text(model, "model.json");
        const Parsed back = parse("model.json", text);
        EXPECT_EQ(model_text(back, "model.json"), text);
        EXPECT_EQ(behaviour(back.model), behaviour(model.model));
        for (std::size_t i = 0; i < model.model.rules.size(); ++i) {
            EXPECT_EQ(back.model.rules.at(i).operands, model.model.rules[i].operands);
            EXPECT_EQ(back.model.rules.at(i).words, model.model.rules[i].words);
        }
    }
}

TEST(ModelJson, ARankingStaysARanking) {
    const StoredModel ranking{{{"A", "B"}, {}, {{0, 1, 0.25, 0, 0}}, {}, BNI_MODEL_RANKING_ONLY}};
    EXPECT_TRUE(round_trip(ranking, "model.json").model.ranking_only());
    EXPECT_TRUE(round_trip(ranking, "edges.tsv").model.ranking_only());
}

TEST(ModelJson, IsCheckedOnReading) {
    const std::vector<std::array<std::string, 3>> damages{
        {"\"format_version\": 1", "\"format_version\": 2", "use a newer bni"},
        {"\"format_version\": 1", "\"version\": 1", "it is not a bni model"},
        {R"("C", "D", "E"])", R"("C", "D", "D"])", "D stands twice"},
        {"[1, -2]", "[1, -3]", "entry 1 of \"rules\": expected a number from -2 to 2"},
        {"[1, -2]", "[1, 0]", "counted from 1"},
        {"[1, -2]", "[]", "a gate has no operand"},
        {"\"1101\"", "\"110\"", "4 digits"},
        {"[2, -1]", "[2]", "a weight per operand"},
        {R"(["00", "01"])", R"(["00", "10"])", "keys of a partial table"},
        {R"({"input": "HLA-B"})", R"({"input": "E"})", "one of the rule's regulators"},
        {"\"member\": 1", "\"member\": 2", "from 0 to 1"},
        {"\"weight\": 0.6", "\"weight\": -1", "a positive weight"},
        {R"(["E", "A")", R"(["F", "A")", "entry 11 of \"edges\""},
        {"0.9, \"selected\"", "null", "expected a score"},
        {"\"edges\"", "\"edge\"", "\"edges\" is missing"},
        {"\"seed\": 7", "\"seed\": ", "model.json:5:"}};
    for (const auto& [from, to, message] : damages) {
        std::string text = frozen_sample();
        text.replace(text.find(from), from.size(), to);
        EXPECT_THAT(refusal("model.json", text), HasSubstr(message));
    }
}

TEST(EdgeTable, ListsEdgesBestFirst) {
    StoredModel model{
        {{"A", "=B"}, {copy_rule(1, 0, false)}, {{0, 1, 0.5, 0, 0}, {1, 0, 0.75, 0, 0}}}};
    complete_model(model.model);
    EXPECT_EQ(model_text(model, "edges.tsv"),
              "regulator\ttarget\tsign\tscore\tselected\n'=B\tA\t?\t0.75\t0\nA\t'=B\t-\t0.5\t1\n");
}

TEST(EdgeTable, KeepsTheBestPerTargetAtGenomeSize) {
    constexpr GeneIndex genes = 1001;
    StoredModel model{{numbered_genes(genes)}};
    model.model.edges.reserve(genes * genes);
    for (GeneIndex regulator = 0; regulator < genes; ++regulator) {
        for (GeneIndex target = 0; target < genes; ++target) {
            model.model.edges.push_back({regulator, target, 1.0 * (genes - regulator), 0, 0});
        }
    }
    model.model.edges.back().flags = BNI_EDGE_SELECTED;
    std::vector<std::string> notes;
    const std::string text = model_text(model, "edges.tsv", {.notes = &notes});
    EXPECT_TRUE(text.ends_with("G998\tG1000\t?\t3\t0\nG1000\tG1000\t?\t1\t1\n"));
    EXPECT_THAT(notes, ElementsAre(HasSubstr("the best 999 per target")));
}

}  // namespace bni::model_json_test
