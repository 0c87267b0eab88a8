#include "tests/host/commands/pipeline_fixture.hpp"

namespace bni::infer_test {
using ::testing::AllOf;
using ::testing::HasSubstr;
using Infer = test::PipelineFixture;

std::vector<std::string> sorted_lines(const std::string& text) {
    std::vector<std::string> lines = split_words(text, "\n");
    std::ranges::sort(lines);
    return lines;
}

TEST_F(Infer, FindsAKnownChainAndScoresIt) {
    const auto run = bni("infer --set max_regulators=1 @data -o @out --method best-fit --json");
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(Json::parse(run.out)["scores"]["recall"], 1);
    EXPECT_THAT(read("out/network.bnet"), AllOf(HasSubstr("B, A\n"), HasSubstr("C, !B\n")));
    const auto scored = bni("score @out/model.json --data @data --json");
    EXPECT_EQ(Json::parse(scored.out), Json::parse(run.out)["scores"]) << scored.err;
}

TEST_F(Infer, GeneOrderAndThreadsDoNotMatterButTheSeedDoes) {
    scratch.write("shuffled.tsv", test::chain_table("CADB"));
    ASSERT_EQ(bni("infer @data -o @a --method probe --threads 1 --no-report").status, 0);
    ASSERT_EQ(bni("infer @shuffled.tsv -o @b --method probe --threads 3 --no-report").status, 0);
    ASSERT_EQ(bni("infer @data -o @c --method probe --seed 2 --in-process --no-report").status, 0);
    EXPECT_EQ(sorted_lines(read("a/network.bnet")), sorted_lines(read("b/network.bnet")));
    EXPECT_THAT(read("b/network.bnet"), HasSubstr("factors\nC, "));
    EXPECT_NE(read("a/network.bnet"), read("c/network.bnet"));
}

TEST_F(Infer, AMethodNeverSeesTheGoldStandardNorSpoilsTheJson) {
    const auto run = bni("infer @data -o @out --method probe --json --no-report");
    EXPECT_TRUE(Json::accept(run.out)) << run.out;
    EXPECT_THAT(read("out/model.json"), ::testing::ContainsRegex("\"saw_reference\": ?0"));
}

TEST_F(Infer, AFaultyRunNamesItsLibraryAndLeavesEarlierResults) {
    ASSERT_EQ(bni("infer @data -o @out --method probe").status, 0);
    const std::string before = read("out/model.json");
    const std::map<std::string, std::string> faults{
        {"crash", "crashed (Aborted)"},
        {"exit", "with status 3"},
        {"hang --time-limit 0.2", "did not finish within 0.2 s"},
        {"swell --memory-limit 200", "more than 200 MiB"},
        {"stray", "regulator is not a gene"}};
    for (const auto& [act, message] : faults) {
        const auto run = bni("infer @data -o @out --method probe --set act=" + act);
        EXPECT_EQ(run.status, 1) << act;
        EXPECT_THAT(run.err, AllOf(HasSubstr("probes.so"), HasSubstr(message)));
        EXPECT_EQ(read("out/model.json"), before);
    }
}

TEST_F(Infer, TheLowestFailingBodyGivesTheError) {
    probes = test::build_path("tests/fixtures/others/throws.so");
    const auto run = bni("infer @data -o @out --method throws --threads 4");
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, HasSubstr("throws.so) failed: body 3.0\n"));
}

TEST_F(Infer, UnloadableLibrariesAreNamedAndTheRestWork) {
    const std::string whole = read_file(probes);
    scratch.write("broken/cut.so", whole.substr(0, whole.size() / 3));
    scratch.write("broken/text.so", "not a library");
    const std::string others = test::build_path("tests/fixtures/others");
    const auto run =
        bni("infer @data -o @out --method probe --plugin-path @broken --plugin-path " + others);
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(
        run.err,
        AllOf(HasSubstr("cut.so is skipped"), HasSubstr("text.so is skipped: it cannot be loaded"),
              HasSubstr("wrong_abi.so is skipped: it needs ABI version 9.2, and this bni has 1."),
              HasSubstr("crash_on_load.so is skipped: loading it crashed"),
              HasSubstr("hang_on_load.so is skipped: loading it did not finish")));
}

TEST_F(Infer, MistakesAreRefusedWithTheirRemedy) {
    scratch.write("twin/copy.so", read_file(probes));
    scratch.write("list.txt", "D\n");
    const std::map<std::string, std::string> mistakes{
        {"--method best-fitt", "Did you mean 'best-fit'?"},
        {"--method probe --set pauze=1", "Did you mean 'pause'?"},
        {"--method probe --set pause=1.5", "not a whole number from 0"},
        {"--methd probe", "Did you mean '--method'?"},
        {"--seed -1", "not negative"},
        {"--method kmeans", "of the kind binariser"},
        {"--method mutant-probe", "Methods that fit this data: "},
        {"--method probe --prior @data/gold.tsv", "cannot use a prior"},
        {"--method probe --regulators @list.txt", "does not follow the regulator list"},
        {"--method probe --plugin-path @twin", "two plugins have the id 'probe'"}};
    for (const auto& [options, message] : mistakes) {
        const auto run = bni("infer @data -o @out " + options);
        EXPECT_EQ(run.status, 2) << options;
        EXPECT_THAT(run.err, HasSubstr(message));
        EXPECT_FALSE(exists(scratch / "out"));
    }
}

TEST_F(Infer, CtrlCKeepsThePartialModelApart) {
    const auto run = bni_under({"timeout", "--foreground", "--preserve-status", "-sINT", "1.5"},
                               "infer @data -o @out --method probe --set act=wait");
    EXPECT_EQ(run.status, 1) << run.err;
    EXPECT_THAT(read("out/partial/model.json"), HasSubstr("\"partial\""));
    EXPECT_FALSE(exists(scratch / "out/model.json"));
}

TEST_F(Infer, BinarisedDataReadsBackAndSparesItsInput) {
    ASSERT_EQ(bni("binarise @data -o @bits.tsv").status, 0);
    EXPECT_THAT(read("bits.thresholds.tsv"), HasSubstr("quality\tflag\nA\t0."));
    ASSERT_EQ(bni("infer @bits.tsv -o @a --method best-fit --no-report").status, 0);
    ASSERT_EQ(bni("infer @data -o @b --method best-fit --no-report").status, 0);
    EXPECT_EQ(read("a/network.bnet"), read("b/network.bnet"));
    EXPECT_EQ(bni("binarise @data -o @data/timeseries.tsv").status, 2);
}

TEST_F(Infer, FitsRulesOnTheUsersOwnStructure) {
    ASSERT_EQ(
        bni("infer @data -o @out --method rule-search --prior @data/gold.tsv --no-report").status,
        0);
    EXPECT_THAT(read("out/network.bnet"), AllOf(HasSubstr("B, A\n"), HasSubstr("C, !B\n")));
}

TEST_F(Infer, ReplacesNeitherItsInputsNorOthersFiles) {
    scratch.write("own/network.bnet", "A, B\n");
    EXPECT_EQ(bni("infer @data -o @own --method probe").status, 2);
    EXPECT_EQ(read("own/network.bnet"), "A, B\n");
    scratch.write("other/model.json", "{}");
    EXPECT_EQ(bni("infer @data -o @other --method probe").status, 2);
    EXPECT_EQ(read("other/model.json"), "{}");
    ASSERT_EQ(bni("infer @data -o @out --method probe").status, 0);
    for (const char* words :
         {"infer @data -o @out --method probe --gold @out/edges.tsv",
          "infer @data -o @out --method probe --gold @out", "simulate @out -o @out/model.json",
          "simulate @out/network.bnet -o @out/network.bnet"}) {
        EXPECT_THAT(bni(words).err, HasSubstr("this is an input"));
    }
}

TEST_F(Infer, TheModelAndItsReportSayThatTheEdgeTableIsCut) {
    std::string table = "gene\ta\tb\tc\n";
    for (int gene = 0; gene < 1001; ++gene) table += "G" + std::to_string(gene) + "\t0\t1\t1\n";
    scratch.write("genome.tsv", table);
    // Without Graphviz there is no drawing to wait for.
    const auto run = bni_under({"env", "PATH=/nowhere"},
                               "infer @genome.tsv -o @out --method probe --set act=flood "
                               "--metric structure");
    ASSERT_EQ(run.status, 0) << run.err;
    for (const std::string& text : {run.err, read("out/model.json"), read("out/report.html")})
        EXPECT_NE(text.find("the best 999 per target"), std::string::npos);
    EXPECT_TRUE(read("out/edges.tsv").starts_with("regulator\ttarget\t"));
}

TEST_F(Infer, ScoresOnANamedTableAndNeverAgainstARanking) {
    ASSERT_EQ(bni("infer @data -o @out --method best-fit --no-report").status, 0);
    EXPECT_EQ(
        Json::parse(
            bni("score @out --gold @data/gold.tsv --timeseries @data/timeseries.tsv --json").out),
        Json::parse(bni("score @out --data @data --json").out));
    scratch.write("ranking.tsv",
                  "regulator\ttarget\tscore\tselected\nA\tB\t0.9\t0\nB\tA\t0.4\t0\n");
    const auto swapped = bni("score @data/gold.tsv --gold @ranking.tsv");
    EXPECT_EQ(swapped.status, 2);
    EXPECT_THAT(swapped.err, HasSubstr("no gold standard"));
}

TEST_F(Infer, ScoresAModelWithItsOwnBinariser) {
    scratch.write("levels.tsv", read_file(test::source_path("datasets/demo/timeseries.tsv")));
    const auto inferred = bni(
        "infer @levels.tsv -o @out --method best-fit --binariser single-cell --no-report --json");
    const auto scored = bni("score @out/model.json --data @levels.tsv --json");
    EXPECT_THAT(scored.err, HasSubstr("binarised by single-cell"));
    EXPECT_EQ(Json::parse(scored.out), Json::parse(inferred.out)["scores"]);
}

TEST_F(Infer, GenesWithoutSignalGetNoRegulator) {
    std::string table;
    for (const std::string& line :
         split_words(read_file(test::source_path("datasets/demo/timeseries.tsv")), "\n")) {
        table += line + (table.empty() ? "\tflat\tabsent\n" : "\t0\tNA\n");
    }
    scratch.write("padded.tsv", table);
    ASSERT_EQ(bni("infer @padded.tsv -o @out --no-report").status, 0);
    EXPECT_THAT(read("out/network.bnet"),
                AllOf(HasSubstr("\nflat, 0\n"), HasSubstr("\nabsent, 0\n")));
}

TEST_F(Infer, AnEdgeListIsScoredOnTheGenesOfBothSides) {
    scratch.write("guess.tsv", "A\tB\nA\tD\n");
    const Json scores = Json::parse(bni("score @guess.tsv --gold @data/gold.tsv --json").out);
    EXPECT_EQ(scores["tp"], 1);
    EXPECT_EQ(scores["fp"], 1);
    EXPECT_EQ(scores["fn"], 1);
    EXPECT_EQ(scores["tn"], 9);
}

TEST_F(Infer, BoolNetLoadsTheModelOfRealData) {
    SKIP_WITHOUT_DATA("review/ecoli-64-1");
    SKIP_WITHOUT_R_PACKAGE("BoolNet");
    ASSERT_EQ(
        bni("infer " + test::reference_path("review/ecoli-64-1").string() + " -o @out").status, 0);
    const auto loaded = test::run_program(
        {"Rscript", "-e", "cat(length(BoolNet::loadNetwork(commandArgs(TRUE))$genes))",
         scratch / "out/network.bnet"});
    EXPECT_EQ(loaded.out, "64") << loaded.err;
}

}  // namespace bni::infer_test
