#include <numeric>

#include "model_checks.hpp"
#include "models/names.hpp"

namespace bni::bnet_test {

using namespace model_checks;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// The table of a formula over A, B and C, with A as the lowest bit.
std::string table_of(const std::string& formula) {
    const Model model = parse("m.bnet", "A, A\nB, B\nC, C\nT, " + formula).model;
    const std::vector<Word> state{pattern_word(0, 0), pattern_word(1, 0), pattern_word(2, 0), 0};
    const Word outputs = Evaluator()(model.rules.at(3), state);
    return test::bit_string({&outputs, 1}, 8);
}

TEST(Bnet, OperatorsHaveBoolNetsMeaning) {
    for (const auto& [formula, table] :
         std::map<std::string, std::string>{{"A | B & !C", "01110101"},
                                            {"A OR 0 || B and not C", "01110101"},
                                            {"!(A | B) & C", "00001000"},
                                            {"!!A", "01010101"},
                                            {"all(A, B, !C)", "00010000"},
                                            {"any(A, all(B, C))", "01010111"},
                                            {"maj(A, B, C)", "00010111"},
                                            {"maj(A, B)", "00010001"},
                                            {"sumgt(A, B, C, 1)", "00010111"},
                                            {"sumgt(A, 1, 1)", "01010101"},
                                            {"sumlt(A, B, C, 1)", "10000000"},
                                            {"sumis(A, B, !C, 2)", "01100001"},
                                            {"TRUE", "11111111"},
                                            {"false | 0", "00000000"}}) {
        EXPECT_EQ(table_of(formula), table) << formula;
    }
}

TEST(Bnet, ReadsFilesAsPeopleSaveThem) {
    const auto clean =
        behaviour(parse("m.bnet", "targets, factors\nA, maj(A, B, !C)\nB, 1\n").model);
    for (const char* text : {
             "A,maj(A,B,!C)\nB,1",
             "targets,\u00A0factors\nA,\u00A0maj(A, B, !C)\ntargets, factors\nB,\u00A0\u00A01",
             "\xEF\xBB\xBFTargets , Functions\r\n\r\nA , maj(A, B, !C) # why\r\nB, true\r\n",
             "My model\rtargets,factors,,\rA,\"maj(A, B, !C)\",,\r,,,\rB,1,,\r",
             "targets;factors\nA;maj(A, B, !C)\nB;1\n",
             "A\tmaj(A, B, !C)\nB\t1\n",
         }) {
        EXPECT_EQ(behaviour(parse("m.BNET", text).model), clean) << text;
    }
    EXPECT_EQ(behaviour(parse("m.txt", "targets, factors\nA, maj(A, B, !C)\nB, 1\n").model), clean);
}

TEST(Bnet, ANameWithoutARuleIsAnInput) {
    const Parsed parsed = parse("m.bnet", "Myc, myc & EGF");
    EXPECT_EQ(model_text(parsed, "m.bnet"),
              "targets, factors\nMyc, myc & EGF\nmyc, myc\nEGF, EGF\n");
    EXPECT_THAT(parsed.notes, ElementsAre(HasSubstr("is Myc meant?")));
}

TEST(Bnet, AGeneMayBeCalledTarget) {
    EXPECT_EQ(rule_of(parse("m.bnet", "targets, factors\ntarget, factor").model, "target"),
              "factor");
}

TEST(Bnet, ErrorsNameThePlaceAndTheCause) {
    for (const auto& [text, message] : std::map<std::string, std::string>{
             {"A, B\r\nB, A & \r\n", "m.bnet:2:7: the rule ends"},
             {"A, (B | C", "')' should follow"},
             {"A, B C", "m.bnet:1:6: expected an operator"},
             {"A, B+C", "'B+C' is neither a gene"},
             {"A, 2", "'2' is neither a gene"},
             {"A, B[-2]", "B[...] is a time delay"},
             {"A, timegt(3)", "timegt depends on the time"},
             {"A, f(B)", "f(...) is not a known function"},
             {"A, sumgt(B, C)", "a whole number"},
             {"A = B & C", "expected a gene, a comma and its rule"},
             {"A, B, C", "expected a probability"},
             {"A, B, 0.5\nA, C, 0.2", "sum to 0.7"},
             {"A, B, 1\nA, C", "only some rules of A"},
             {"# nothing", "it names no gene"},
             {"A, " + std::string(100'000, '('), "limit of 1000 levels"}}) {
        EXPECT_THAT(refusal("m.bnet", text), HasSubstr(message));
    }
}

TEST(Bnet, TheDeepestRuleSurvives) {
    std::string formula;
    for (int level = 0; level < 999; ++level) {
        formula += "G" + std::to_string(level) + (level % 2 == 0 ? " & (" : " | (");
    }
    const Parsed deep = parse("m.bnet", "T, " + formula + "T" + std::string(999, ')'));
    EXPECT_EQ(round_trip(deep, "m.bnet").model.rules.at(0).nodes.size(),
              deep.model.rules.at(0).nodes.size());
}

TEST(Bnet, KeepsProbabilisticRules) {
    const std::string text = "targets, factors, probabilities\nA, B, 0.75\nA, !A, 0.25\nB, 1, 1\n";
    const Parsed parsed = parse("m.bnet", text);
    EXPECT_EQ(model_text(parsed, "m.bnet", {.alternatives = true}), text);
    EXPECT_EQ(model_text(parsed, "m.bnet"), "targets, factors\nA, B\nB, 1\n");

    const Parsed unweighted = parse("m.bnet", "A, A\nA, !A");
    EXPECT_EQ(unweighted.model.rules.at(1).weight, 0.5);
    EXPECT_THAT(unweighted.notes, ElementsAre(HasSubstr("equal weights")));
}

TEST(Bnet, AnUnresolvedGeneDiffersFromAConstant) {
    const std::string text = model_text(stored({"A", "B"}, {constant_rule(1, false)}), "m.bnet");
    EXPECT_EQ(text, "targets, factors\n# A is unresolved: no rule was found\nA, 0\nB, 0\n");
    EXPECT_EQ(rule_of(parse("m.bnet", text).model, "A"), "none");
    EXPECT_EQ(rule_of(parse("m.bnet", text).model, "B"), "0");
    const Parsed edited = parse("m.bnet", "# A is unresolved: no rule was found\nA, B");
    EXPECT_EQ(rule_of(edited.model, "A"), "B");
}

TEST(Bnet, ARestoredNameNeverClashes) {
    const Parsed parsed = parse("m.bnet", "# HLA_A stands for \"HLA-A\"\nHLA_A, 1\nHLA-A, HLA_A\n");
    EXPECT_THAT(parsed.model.genes, ElementsAre("HLA_A", "HLA-A"));
    EXPECT_THAT(parsed.notes, ElementsAre(HasSubstr("HLA_A keeps its name")));
}

TEST(Bnet, MinimisesRules) {
    const auto minimal = [](const std::string& formula) {
        return rule_of(parse("m.bnet", "T, " + formula).model, "T");
    };
    EXPECT_EQ(minimal("A & B | A & !B"), "A");
    EXPECT_EQ(minimal("A & B | A & C"), "A & (B | C)");
    EXPECT_EQ(minimal("A & C | A & D | B & C | B & D"), "(A | B) & (C | D)");
    EXPECT_EQ(minimal("A | !A"), "1");
    EXPECT_EQ(minimal("D | C & !(B | A)"), "D | (C & !B & !A)");
    EXPECT_THAT(model_text(parse("m.bnet", "T, A & B | A & !B"), "m.bnet"),
                HasSubstr("# regulators without effect on T: B\nT, A\n"));
}

TEST(Bnet, WideRulesAreNeverTabulated) {
    Random random = test::seeded_random(3);
    std::vector<GeneIndex> genes(100);
    std::iota(genes.begin(), genes.end(), 0);
    RuleBuilder partial(0);
    const Rule rows =
        partial.finish(random_rows(partial, partial.inputs(genes), 50, partial.input(1), random));
    RuleBuilder vote(1);
    const std::vector<std::int64_t> ones(genes.size(), 1);
    const Rule majority = vote.finish(vote.threshold(vote.inputs(genes), ones, 51));
    const StoredModel model = stored(numbered_genes(genes.size()), {rows, majority});

    const std::string text = model_text(model, "m.bnet");
    EXPECT_LT(text.size(), 50'000U);
    EXPECT_THAT(text, HasSubstr("G1, sumgt(G0, G1, G2, "));
    const Model back = parse("m.bnet", text).model;
    EXPECT_EQ(behaviour(back), behaviour(model.model));
    // Random states never meet a row.
    for (std::size_t row = 0; row < 50; ++row) {
        std::vector<Word> state;
        for (const GeneIndex gene : genes) {
            state.push_back(broadcast(bit_at(std::span(rows.words).subspan(2 * row), gene)));
        }
        EXPECT_EQ(Evaluator()(back.rules[0], state), Evaluator()(rows, state));
    }
    EXPECT_THROW((void)model_text(model, "m.sbml"), InputError);
}

TEST(Bnet, AThresholdOfTwentyNeedsOnlyAndOrNot) {
    std::string arguments = "G0";
    for (int gene = 1; gene < 20; ++gene) arguments += ", G" + std::to_string(gene);
    const Parsed model = parse("m.bnet", "T, maj(" + arguments + ")");
    const std::string text = model_text(model, "m.bnet");
    EXPECT_THAT(text, Not(HasSubstr("sum")));
    EXPECT_LT(text.size(), 20'000U);
    EXPECT_EQ(behaviour(parse("m.bnet", text).model), behaviour(model.model));
}

TEST(PortableNames, AreLegalDistinctAndIndependentOfOrder) {
    std::vector<std::string> genes{"HLA.A", "HLA-A", "HLA_A", "1-Mar", "NKX2.5", "Maj", "a - b"};
    EXPECT_THAT(portable_names(genes),
                ElementsAre("HLA_A_3", "HLA_A_2", "HLA_A", "_1_Mar", "NKX2_5", "_Maj", "a_b"));
    std::swap(genes[0], genes[1]);
    EXPECT_EQ(portable_names(genes)[0], "HLA_A_2");
}

}  // namespace bni::bnet_test
