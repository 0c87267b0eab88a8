#include "tests/host/commands/pipeline_fixture.hpp"

namespace bni::external_test {
using ::testing::AllOf;
using ::testing::HasSubstr;

class External : public test::PipelineFixture {
protected:
    /// A method whose program is the given shell script, which finds its folder in $1.
    void write_method(const std::string& script, const std::string& more = R"("yields": "rules")") {
        scratch.write("own/program.sh", script);
        probes = scratch.write("own/mine.plugin.json",
                               R"({"id": "mine", "command": ["sh", "program.sh"], )" + more + "}");
    }

    void expect_the_chain_from(const std::string& method, const std::vector<std::string>& wrapper) {
        probes = test::source_path("examples/external");
        const auto run = bni_under(wrapper, "infer @data -o @out --no-report --method " + method);
        ASSERT_EQ(run.status, 0) << run.err;
        EXPECT_THAT(read("out/edges.tsv"), AllOf(HasSubstr("A\tB\t+"), HasSubstr("B\tC\t-")));
        EXPECT_THAT(read("out/network.bnet"), AllOf(HasSubstr("B, A\n"), HasSubstr("C, !B\n")));
    }
};

TEST_F(External, BoolNetFindsAKnownChain) {
    SKIP_WITHOUT_R_PACKAGE("BoolNet");
    SKIP_WITHOUT_R_PACKAGE("jsonlite");
    expect_the_chain_from("boolnet-best-fit", {});
}

TEST_F(External, ScikitLearnFindsAKnownChain) {
    if (!test::works({"/usr/bin/python3", "-c", "import sklearn"}))
        GTEST_SKIP() << "scikit-learn is not installed";
    expect_the_chain_from("sklearn-lasso --set alpha=0.3", {"env", "PATH=/usr/bin"});
}

TEST_F(External, ParametersArriveAsDataAndTablesHaveTheirFirstRegulatorHighest) {
    write_method(
        R"(grep -qF '"word": "$(false);x"' "$1/job.json" && grep -qF '"depth": 2,' "$1/job.json" || exit 1
                    printf 'target\tregulators\ttable\ng3\tg1,g2\t0010\n' > "$1/rules.tsv")",
        R"("yields": "rules", "parameters": {"word": {"default": "a"}, "depth": {"default": 2}})");
    const auto run = bni("infer @data -o @out --no-report --method mine --set word=$(false);x");
    ASSERT_EQ(run.status, 0) << run.err;
    // In hashed order the genes are D, A, C, B.
    EXPECT_THAT(read("out/network.bnet"),
                ::testing::AnyOf(HasSubstr("C, D & !A\n"), HasSubstr("C, !A & D\n")));
}

TEST_F(External, ABinariserGivesThresholds) {
    write_method(
        R"(printf 'gene\tthreshold\ng1\t0.5\ng2\t0.5\ng3\t0.5\ng4\t0.5\n' > "$1/thresholds.tsv")",
        R"("kind": "binariser")");
    ASSERT_EQ(bni("binarise @data -o @own.tsv --binariser mine").status, 0);
    ASSERT_EQ(bni("binarise @data -o @kmeans.tsv --binariser kmeans").status, 0);
    EXPECT_EQ(read("own.tsv"), read("kmeans.tsv"));
}

TEST_F(External, ATimeOutEndsTheWholeGroupAndLeavesNoFiles) {
    const Path record = scratch / "record";
    write_method("sleep 100 & echo $! $1 > " + record.string() + "; wait");
    EXPECT_THAT(bni("infer @data -o @out --method mine --time-limit 1").err,
                HasSubstr("mine.plugin.json) did not finish"));
    const std::vector<std::string> left = split_words(read("record"));
    // A killed process stays a zombie until its new parent reaps it.
    EXPECT_THAT(test::run_program({"cat", "/proc/" + left.at(0) + "/cmdline"}).out, "");
    EXPECT_FALSE(exists(Path(left.at(1))));
}

TEST_F(External, FaultsAreExplained) {
    const std::map<std::string, std::string> faults{
        {"echo no licence >&2; exit 3", "ended with status 3: no licence"},
        {"true", "wrote neither"},
        {R"(printf 'regulator\ttarget\tscore\n\ng1\tg9\t1\n' > "$1/edges.tsv")",
         "edges.tsv:3: 'g9' is not one of g1 to g4"}};
    for (const auto& [script, message] : faults) {
        write_method(script);
        EXPECT_THAT(bni("infer @data -o @out --method mine").err, HasSubstr(message));
    }
    write_method("true", "\n\"yields\": \"rule\"");
    EXPECT_THAT(bni("plugins list").err,
                HasSubstr("mine.plugin.json:2: yields: 'rule' is not a choice"));
}

TEST_F(External, AnEditedProgramHasAnotherHash) {
    const auto hash = [&](const char* script) {
        write_method(script);
        return Json::parse(bni("plugins show mine --json").out)["sha256"];
    };
    EXPECT_EQ(hash("true"), hash("true"));
    EXPECT_NE(hash("true"), hash("false"));
}

}  // namespace bni::external_test
