#include "data/edge_list.hpp"

#include "data/data_writers.hpp"
#include "fixture.hpp"
#include "models/model_file.hpp"

namespace bni::data_test::edge_list {

struct Network {
    Model model;
    std::vector<std::string> notes;
};

Network network_of(const std::string& text, const Path& name = "edges.txt") {
    const test::Scratch folder;
    Network network;
    network.model = parse_network(folder.write(name, text), text, network.notes);
    return network;
}

std::string edges_in(const std::string& text) { return edges_of(network_of(text).model); }

const std::string three_genes = "gene,a,b\nA,1,2\nB,3,4\nC,5,6\n";

TEST(EdgeList, EveryWayOfListingSignedEdgesGivesTheSameNetwork) {
    for (const std::string& text : std::vector<std::string>{
             "A\tB\t+\nB\tC\t-\n",
             "\xEF\xBB\xBF\"A\"\t\"B\"\t+\r\n\r\nB\tC\t-",
             "Gene1,Gene2,Type\nA,B,+\nB,C,-\n",
             "My network\nA;B;1\nB;C;-1\n",
             "# known edges\nA B activates\nB C represses\n",
             "upstream,downstream,how\nA,B,+\nB,C,-\n",
             "Effect,TF,Target,Reference\n1,A,B,Smith\n-1,B,C,Jones\n",
             "\"from\" \"to\" \"sign\"\n\"1\" \"A\" \"B\" \"+\"\n\"2\" \"B\" \"C\" \"-\"\n",
             "A\t1\tB\nB\t-1\tC\n",
         }) {
        EXPECT_EQ(edges_in(text), "A>B+ B>C-") << text;
    }
    EXPECT_EQ(edges_in("A\tB\nB\tC\n"), "A>B? B>C?");
    EXPECT_EQ(edges_in("A\tB\t+-\nB\tC\t?\n"), "A>B* B>C?");
    EXPECT_EQ(edges_in("Gene1\tGene2\nGene2\tGene3\n"), "Gene1>Gene2? Gene2>Gene3?");
    EXPECT_EQ(edges_in("Gene1\tGene2\t1\n"), "Gene1>Gene2?");
}

TEST(EdgeList, NonEdgesStayOnlyWhereTheFileListsPartOfThePairs) {
    const Model whole = network_of("A\tB\t1\nB\tA\t0\n").model;
    EXPECT_EQ(edges_of(whole), "A>B?");
    EXPECT_EQ(whole.flags, 0);
    const std::string text = "A\tB\t1\nA\tC\t0\n";
    const Model part = network_of(text).model;
    EXPECT_EQ(edges_of(part), "A>B? [A>C?(0)]");
    EXPECT_EQ(part.flags, BNI_MODEL_LISTED_PAIRS);
    EXPECT_EQ(gold_text(part), text);
}

TEST(EdgeList, RepeatsMergeAndOppositeSignsGiveDual) {
    const Network network = network_of("A,B,+\nA,B,-\nA,A,+\nA,A,+\n");
    EXPECT_EQ(edges_of(network.model), "A>A+ A>B*");
    EXPECT_THAT(network.notes, ElementsAre("edges.txt: merged 2 repeated edges"));
    EXPECT_EQ(gold_text(network.model), "A\tA\t+\nA\tB\t+-\n");
}

TEST(EdgeList, SignsOnNearlyAllPairsWarn) {
    EXPECT_THAT(network_of("A,B,+\nA,C,-\nB,A,-\nB,C,-\nC,A,-\nC,B,+\n").notes,
                ElementsAre(HasSubstr("nearly all pairs")));
}

TEST(EdgeList, ScoresForMostPairsAreARanking) {
    const Model ranking =
        network_of("Gene1\tGene2\tEdgeWeight\nA\tB\t0,25\nB\tA\t0,5\n", "rankedEdges.csv").model;
    EXPECT_TRUE(ranking.ranking_only());
    EXPECT_EQ(edges_of(ranking), "[B>A?(0.5)] [A>B?(0.25)]");
    EXPECT_EQ(edges_in("A\tB\t0.9\nC\tD\t0.5\n"), "A>B?(0.9) C>D?(0.5)");
    EXPECT_EQ(edges_in("A\tB\t0.9\nC\tD\t-0.7\nE\tF\t0.5\n"), "A>B+(0.9) C>D-(0.7) E>F+(0.5)");
}

TEST(EdgeList, ASelectedColumnDecides) {
    const std::string header = "regulator\ttarget\tsign\tscore\tselected\n";
    const Model model = network_of(header + "'=A\tB\t-\t0.9\t1\nB\t'=A\t?\t0.1\t0\n").model;
    EXPECT_EQ(edges_of(model), "=A>B-(0.9) [B>=A?(0.1)]");
    EXPECT_EQ(model.flags, 0);
    EXPECT_EQ(edges_in(header), "");
    EXPECT_EQ(edges_in(header + "A\tB\t+\tinf\t1\nB\tA\t?\t-inf\t0\n"), "A>B+(inf) [B>A?(-inf)]");
}

TEST(EdgeList, BadRowsAreRefusedWithTheirPlace) {
    const auto refused = [](const std::string& text) {
        return refusal_of([&] { network_of(text); });
    };
    EXPECT_THAT(refused("A\tB\t+\nB\tC\tmaybe\nC\tA\t-\n"), HasSubstr(":2:3: 'maybe'"));
    EXPECT_THAT(refused("A\tB\t+\nB\tC\t-\nC\tA\tmaybe\n"), HasSubstr(":3:3: 'maybe'"));
    EXPECT_THAT(refused("A\tB\t+\nB\nC\tA\t-\n"),
                HasSubstr(":2: expected a regulator and a target"));
    EXPECT_THAT(refused("A\tB\t1\nB\tC\tNA\nC\tA\t0\n"), HasSubstr(":2:3: the edge has no number"));
    EXPECT_THAT(refused("A\t+\nB\t-\n"), HasSubstr(":1:2: expected a target"));
    EXPECT_THAT(refused("A\tB\t+\n\tC\t-\n"), HasSubstr(":2:1: a gene's name is missing"));
}

TEST(Sif, GatesBecomeRulesAndAreNoGenes) {
    const Model model =
        network_of("A 1 and1\nB -1 and1\nand1 1 C\nD 1 C A\nLone\n", "prior.sif").model;
    EXPECT_THAT(model.genes, ElementsAre("A", "B", "C", "D", "Lone"));
    EXPECT_EQ(edges_of(model), "A>C+ B>C- D>A+ D>C+");
    RuleBuilder expected(2);
    const Operand gate = expected.all_of({expected.input(0), !expected.input(1)});
    const Rule rule = expected.finish(expected.any_of({gate, expected.input(3)}));
    ASSERT_EQ(model.rules.size(), 2);
    EXPECT_EQ(model.rules[1].regulators, rule.regulators);
    EXPECT_EQ(model.rules[1].operands, rule.operands);
    EXPECT_TRUE(std::ranges::equal(model.rules[1].nodes, rule.nodes, {}, &Node::operation,
                                   &Node::operation));
    EXPECT_THAT(refusal_of([] { network_of("and1 1 C\n", "a.sif"); }), HasSubstr("has no inputs"));
}

TEST(Sif, TabsLetNamesHoldSpaces) {
    const Model model = network_of("x\ny\nz\nw\np53 protein\tpd\tMDM 2\n", "a.sif").model;
    EXPECT_EQ(edges_of(model), "p53 protein>MDM 2?");
    EXPECT_TRUE(model.rules.empty());
}

TEST(Mapping, MovesEdgesAndRulesAndReportsTheRest) {
    const Model source = network_of("A 1 and1\nB -1 and1\nand1 1 C\nZ 1 A\n", "a.sif").model;
    const auto [model, unmatched] = map_onto_genes(source, std::vector<std::string>{"C", "b", "A"});
    EXPECT_EQ(edges_of(model), "b>C- A>C+");
    ASSERT_EQ(model.rules.size(), 1);
    EXPECT_EQ(model.rules[0].target, 0);
    EXPECT_THAT(model.rules[0].regulators, ElementsAre(2, 1));
    EXPECT_THAT(unmatched, ElementsAre("Z"));
}

TEST(Gold, TheOverlapIsStatedAndNoneIsAnError) {
    const Dataset read =
        read_files({{"expression.csv", three_genes}, {"gold.tsv", "B\tA\nB\tZ\n"}});
    EXPECT_EQ(edges_of(read.gold.value_or(Model())), "B>A?");
    EXPECT_THAT(read.notes[1],
                HasSubstr("gold standard: 1 of 2 edges and 2 of 3 genes are in the data"));
    EXPECT_THAT(notes_of(read), HasSubstr("gold.tsv: 1 gene is not in the data: Z"));
    EXPECT_THAT(refusal({{"expression.csv", three_genes}, {"gold.tsv", "X\tY\n"}}),
                HasSubstr("none of its genes (X, Y)"));
}

TEST(Gold, AndAPriorMayBeAModelInAnyFormat) {
    const std::string rules = "targets, factors\nA, !C\nB, A & C\nC, 1\n";
    const test::Scratch folder;
    std::vector<std::string> notes;
    const StoredModel model = read_model(folder.write("m.bnet", rules), notes);
    Files files{{"expression.csv", three_genes},
                {"rules.txt", rules},
                {"edges.csv", "target,function,regulator,sign\nA,x,C,-\nB,x,A,+\nB,x,C,+\n"},
                {"rules.tsv", "# mine\n\ntargets\tfactors\nA\t!C\nB\tA & C\nC\t1\n"}};
    for (const char* name : {"m.bnet", "m.sbml", "m.aeon", "m.sif", "m.tsv", "out/model.json"})
        files[name] = model_text(model, name);
    for (const char* name : {"m.bnet", "m.sbml", "m.aeon", "m.sif", "m.tsv", "out/model.json",
                             "out", "rules.txt", "rules.tsv", "edges.csv"}) {
        const Dataset read = read_files(files, {.gold = name, .prior = name});
        EXPECT_EQ(edges_of(read.gold.value_or(Model())), "A>B+ C>A- C>B+") << name;
        EXPECT_EQ(edges_of(read.prior.value_or(Model())), "A>B+ C>A- C>B+") << name;
    }
}

TEST(Prior, HasWeightsSignsAndConstraints) {
    const auto prior_of = [](const std::string& text) {
        return edges_of(
            read_files({{"expression.csv", three_genes}, {"p.txt", text}}, {.prior = "p.txt"})
                .prior.value_or(Model()));
    };
    const std::string expected = "A>B+required B>C-(0.5) [C>A?(0)forbidden]";
    EXPECT_EQ(prior_of("A B + required\nB C - 0.5\nC A forbidden\n"), expected);
    EXPECT_EQ(prior_of("regulator,target,weight,sign,constraint\nA,B,,+,required\nB,C,0.5,-,\nC,A,,"
                       ",forbidden\n"),
              expected);
    EXPECT_EQ(prior_of("from to score\nA B Inf\nB C 0.5\n"), "A>B? B>C?(0.5)");
    EXPECT_EQ(prior_of("A B 800\nB C 200\n"), "A>B? B>C?(0.25)");
    EXPECT_THAT(refusal_of([&] { prior_of("A B required\nA B forbidden\n"); }),
                HasSubstr("both required and forbidden"));
}

TEST(Regulators, AreListedInAnyPlainWay) {
    for (const std::string text :
         {"C\nA\n", "TF\r\nc\r\nA\r\n", "A, C", "\"\",\"x\"\n\"1\",\"A\"\n\"2\",\"C\"\n",
          "C\tzinc finger\nA\tbHLH\n"}) {
        EXPECT_THAT(
            read_files({{"expression.csv", three_genes}, {"r.txt", text}}, {.regulators = "r.txt"})
                .regulators,
            ElementsAre(0, 2))
            << text;
    }
    EXPECT_THAT(
        refusal({{"expression.csv", three_genes}, {"r.txt", "X\nY\n"}}, {.regulators = "r.txt"}),
        HasSubstr("none of its genes"));
}

TEST(ReferenceNetworks, HaveThePublishedEdgeCounts) {
    for (const auto& [name, count] :
         std::map<std::string, std::size_t>{{"beeline/GSD/refNetwork.csv", 79},
                                            {"dream4/insilico_size100_1/gold.tsv", 176},
                                            {"ecoli-925/gold.tsv", 1302},
                                            {"ecoli-m3d/gold_dream5.tsv", 2066},
                                            {"sources/yeast.tsv", 12873}}) {
        SKIP_WITHOUT_DATA(name);
        std::vector<std::string> notes;
        const Path file = test::reference_path(name);
        EXPECT_EQ(parse_network(file, read_file(file), notes).edges.size(), count) << name;
    }
}

}  // namespace bni::data_test::edge_list
