// SBML-qual, .aeon and the graph formats, and what all formats promise.
#include "model_checks.hpp"

namespace bni::exchange_test {

using namespace model_checks;
using testing::ElementsAre;
using testing::HasSubstr;

class RuleFormat : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Models, RuleFormat, testing::Values("m.bnet", "m.sbml", "m.aeon"));

TEST_P(RuleFormat, KeepsRulesOfEveryKind) {
    // Narrow rules are tabulated and minimised; wide ones are translated node by node.
    for (const GeneIndex width : {1, 4, 8, 14}) {
        const StoredModel model = random_model(width, width);
        const Model back = round_trip(model, GetParam()).model;
        EXPECT_EQ(back.genes, model.model.genes);
        EXPECT_EQ(behaviour(back), behaviour(model.model)) << width;
    }
}

TEST_P(RuleFormat, KeepsAnyName) {
    StoredModel model = awkward_model();
    model.model.genes[1] = " tab\tand\nline ";
    const Model back = round_trip(model, GetParam()).model;
    EXPECT_EQ(back.genes, model.model.genes);
    EXPECT_EQ(wiring(back), wiring(model.model));
}

TEST_P(RuleFormat, KeepsConstantsInputsAndUnresolvedGenes) {
    const StoredModel model =
        stored({"On", "Off", "In", "Open"},
               {constant_rule(0, true), constant_rule(1, false), copy_rule(2, 2)});
    EXPECT_EQ(model_text(round_trip(model, GetParam()), "m.json"), model_text(model, "m.json"));
}

TEST(EdgeFormats, KeepAnyNameAndSign) {
    StoredModel model = awkward_model();
    model.model.edges[0].sign = BNI_SIGN_DUAL;
    model.model.edges[1].sign = BNI_SIGN_UNKNOWN;
    for (const char* name : {"m.sif", "m.tsv"}) {
        EXPECT_EQ(wiring(round_trip(model, name).model), wiring(model.model)) << name;
    }
    const StoredModel isolated = stored({"a b", "c d e"}, {});
    EXPECT_EQ(round_trip(isolated, "m.sif").model.genes, isolated.model.genes);
}

TEST(EdgeFormats, GiveNoRules) {
    const Parsed edges = parse("m.sif", "A 1 B\nB -1 A");
    for (const char* name : {"m.bnet", "m.sbml"}) {
        EXPECT_THROW((void)model_text(edges, name), InputError);
    }
    EXPECT_EQ(model_text(edges, "m.aeon"), "A -> B\nB -| A\n");
}

TEST(Sif, GatesMakeALogicalModel) {
    const Model model = parse("m.sif", "A 1 and1\nB -1 and1\nand1 1 C\n").model;
    EXPECT_EQ(rule_of(model, "C"), "A & !B");
    EXPECT_EQ(rule_of(model, "A"), "A");
}

TEST(Graphs, CarryRulesSignsAndIsolatedGenes) {
    const StoredModel model = stored({"A\"", "B<", "C"}, {copy_rule(0, 1, false)});
    EXPECT_EQ(model_text(model, "m.dot"), R"(digraph network {
  "A\"" [rule="!B<"];
  "B<";
  "C";
  "B<" -> "A\"" [arrowhead=tee, sign=negative, score="1"];
}
)");
    const std::string graphml = model_text(model, "m.graphml");
    for (const char* part :
         {R"(<data key="rule">!B&lt;</data>)", R"(<node id="C">)",
          R"(<edge source="B&lt;" target="A&quot;">)", R"(<data key="sign">negative</data>)"}) {
        EXPECT_THAT(graphml, HasSubstr(part));
    }
    EXPECT_THAT(refusal("m.graphml", graphml), HasSubstr("does not read them"));
    EXPECT_THROW((void)model_text(model, "m.docx"), InputError);
}

TEST(Aeon, OperatorsBindFromNotToEquivalence) {
    const Parsed aeon = parse("m.aeon",
                              "#position:A:1,2\nA -> T\nB ->? T\nC -?? T\n"
                              "$T: A & B ^ !C\n$U: A | B => C => false\n$V: A => B <=> C\n");
    const Parsed bnet = parse("m.bnet",
                              "T, A & (B & C | !B & !C)\nU, !(A | B) | !C\n"
                              "V, (!A | B) & C | A & !B & !C");
    EXPECT_EQ(behaviour(aeon.model), behaviour(bnet.model));
}

TEST(Aeon, APartlySpecifiedModelIsItsEdges) {
    for (const char* text : {"A -> B\nB -| A\n$A: !B", "A -> B\nB -| A\n$A: !B\n$B: f(A)"}) {
        const Parsed parsed = parse("m.aeon", text);
        EXPECT_TRUE(parsed.model.rules.empty());
        EXPECT_THAT(wiring(parsed.model), ElementsAre("A B +", "B A -"));
        EXPECT_THAT(parsed.notes, ElementsAre(HasSubstr("B has regulators but no complete rule")));
    }
    EXPECT_THAT(refusal("m.aeon", "$A: B\nA => B"), HasSubstr("m.aeon:2:1: expected a regulation"));
    EXPECT_THAT(refusal("m.aeon", "$A: B\n$A: C"), HasSubstr("A has a second rule"));
}

/// With another prefix than ours. `terms` are those of T, which A and B regulate.
std::string sbml(const std::string& terms, const std::string& more_species = "") {
    return R"(<sbml xmlns:q="http://www.sbml.org/sbml/level3/version1/qual/version1"><model>
<q:listOfQualitativeSpecies>
<q:qualitativeSpecies q:id="A" q:constant="true"/><q:qualitativeSpecies q:id="B"/>
<q:qualitativeSpecies q:id="s3" q:name="T"/>)" +
           more_species + R"(</q:listOfQualitativeSpecies><q:listOfTransitions><q:transition>
<q:listOfInputs><q:input q:id="limit" q:qualitativeSpecies="A" q:thresholdLevel="1"/>
<q:input q:qualitativeSpecies="B" q:sign="negative"/></q:listOfInputs>
<q:listOfOutputs><q:output q:qualitativeSpecies="s3"/></q:listOfOutputs>
<q:listOfFunctionTerms>)" +
           terms + "</q:listOfFunctionTerms></q:transition></q:listOfTransitions></model></sbml>";
}

std::string term(int level, const std::string& math) {
    return "<q:functionTerm q:resultLevel='" + std::to_string(level) + "'><math>" + math +
           "</math></q:functionTerm>";
}

std::string applied(const std::string& operation, const std::string& operands) {
    return "<apply><" + operation + "/>" + operands + "</apply>";
}

TEST(Sbml, ReadsTheConditionsOfOtherPrograms) {
    const std::string a = "<ci> A </ci>";
    const std::string b = "<ci>B</ci>";
    const std::string off = "<q:defaultTerm q:resultLevel='0'/>";
    const std::string on = "<q:defaultTerm q:resultLevel='1'/>";
    for (const auto& [terms, rule] : std::map<std::string, std::string>{
             {term(1, applied("eq", a + "<cn>0</cn>")) + off, "!A"},
             {off + term(1, applied("geq", a + "<ci>limit</ci>")), "A"},
             {off + term(1, applied("lt", "<cn>0</cn>" + a)), "A"},
             {off + term(1, applied("leq", a + "<cn>1</cn>")), "1"},
             {off + term(1, applied("gt", a + b)), "A & !B"},
             {off + term(1, applied("implies", a + b)), "!A | B"},
             {off + term(1, applied("xor", a + "<true/>")), "!A"},
             {on + term(0, applied("neq", a + "<cn>0</cn>")), "!A"},
             {off + term(0, b) + term(1, a), "!B & A"},
             {on, "1"}}) {
        EXPECT_EQ(rule_of(parse("m.xml", sbml(terms)).model, "T"), rule) << terms;
    }
    const Model model =
        parse("m.sbml",
              sbml(on, "<q:qualitativeSpecies q:id='K' q:constant='true' q:initialLevel='1'/>"))
            .model;
    EXPECT_EQ(rule_of(model, "K"), "1");
    EXPECT_EQ(rule_of(model, "A"), "A");
    EXPECT_THAT(wiring(parse("m.sbml", sbml("")).model), ElementsAre("A T ?", "B T -"));
}

TEST(Sbml, RefusesWhatIsNotBoolean) {
    const std::string off = "<q:defaultTerm q:resultLevel='0'/>";
    std::string deep;
    for (int level = 0; level < 5000; ++level) deep = "<a>" + deep + "</a>";
    for (const auto& [text, message] : std::map<std::string, std::string>{
             {sbml(off, "<q:qualitativeSpecies q:id='p53' q:maxLevel='2'/>"),
              "m.sbml:4:46: p53 has the maxLevel '2'"},
             {sbml(off + term(2, "<true/>")), "T has the resultLevel '2'"},
             {sbml(off + term(1, "<ci>Z</ci>")), "'Z' is neither a species"},
             {sbml(off + term(1, applied("plus", "<ci>A</ci>"))), "<plus> of 1 operand"},
             {sbml(term(1, "<true/>")), "needs one defaultTerm"},
             {sbml(off + term(1, deep)), "limit of 1000 levels"},
             {"<sbml><model><listOfSpecies/></model></sbml>", "no qualitative species"},
             {"<sbml>\n<model></sbml>", "m.sbml:2:"}}) {
        EXPECT_THAT(refusal("m.sbml", text), HasSubstr(message));
    }
}

}  // namespace bni::exchange_test
