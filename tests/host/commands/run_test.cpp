#include "models/model_file.hpp"
#include "tests/host/commands/pipeline_fixture.hpp"

namespace bni::run_test {
using ::testing::HasSubstr;

class Run : public test::PipelineFixture {
protected:
    Run() { add_data("data2", 2); }

    void write_study(const std::string& methods, const std::string& more = "") const {
        scratch.write("study.json",
                      R"({"datasets": ["data*"], "validation": "leave-one-series-out",)" + more +
                          "\n\"methods\": [" + methods + "]}");
    }

    [[nodiscard]] int to_do() const {
        return Json::parse(bni("run @study.json -o @out --dry-run --json").out)["to_do"];
    }
};

TEST_F(Run, SweepsAndHoldsOutEachSeries) {
    write_study(R"("probe", {"plugin": "best-fit", "max_regulators": [1, 2]})",
                R"("seed": [1, 2],)");
    const auto run = bni("run @study.json -o @out");
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_TRUE(read("out/results.tsv")
                    .starts_with("dataset\tgenes\tfold\tbinariser\tmethod\tstatus\tseconds\t"));
    const auto methods = column("out/results.tsv", "method");
    ASSERT_EQ(methods.size(), 2U * 2 * 4 * 3);
    EXPECT_EQ(methods[1], "best-fit max_regulators=1");
    EXPECT_EQ(column("out/results.tsv", "recall")[1], "1");
    EXPECT_THAT(read("out" / Path(column("out/results.tsv", "model")[0])),
                ::testing::ContainsRegex("\"samples\": ?36"));
    EXPECT_THAT(column("out/summary.tsv", "networks"), ::testing::Each("2"));
}

TEST_F(Run, ThresholdsIgnoreTheHeldOutSeries) {
    write_study(R"("probe")");
    ASSERT_EQ(bni("run @study.json -o @a --no-report").status, 0);
    scratch.write("data/timeseries.tsv", test::chain_table() + "12\t90\t90\t90\t90\n");
    ASSERT_EQ(bni("run @study.json -o @b --no-report").status, 0);
    const auto splits = [&](const Path& out, std::size_t fold) {
        std::vector<std::string> notes;
        return read_model(scratch / out / column(out / "results.tsv", "model")[fold], notes)
            .splits.at(0)
            .threshold;
    };
    EXPECT_EQ(splits("a", 3), splits("b", 3));
    EXPECT_NE(splits("a", 0), splits("b", 0));
}

TEST_F(Run, ShowsTheBaselinesOfEachBinariser) {
    write_study(R"("probe")", R"("binarisers": ["kmeans", "threshold"],)");
    const std::string table = bni("run @study.json -o @out --no-report").out;
    EXPECT_THAT(table, HasSubstr("(majority value, kmeans)"));
    EXPECT_THAT(table, HasSubstr("(majority value, threshold)"));
}

TEST_F(Run, NamesTheSimulatorThatAMetricChose) {
    write_study(R"("probe")", R"("metrics": {"plugin": "dynamics", "simulator": "asynchronous"},)");
    ASSERT_EQ(bni("run @study.json -o @out --no-report").status, 0);
    EXPECT_THAT(column("out/results.tsv", "simulator"), ::testing::Each("asynchronous"));
}

TEST_F(Run, FailuresAreRowsAndAreCounted) {
    write_study(R"({"plugin": "probe", "act": ["guess", "crash", "hang"]})",
                R"("time_limit": 0.3,)");
    ASSERT_EQ(bni("run @study.json -o @out --threads 4").status, 0);
    const auto statuses = column("out/results.tsv", "status");
    EXPECT_THAT(std::vector(statuses.begin(), statuses.begin() + 3),
                ::testing::ElementsAre("ok", "crashed", "timeout"));
    EXPECT_THAT(column("out/summary.tsv", "failed"), ::testing::Contains("8"));
    EXPECT_EQ(to_do(), 0);
    write_study(R"({"plugin": "probe", "act": ["guess", "crash", "hang"]})",
                R"("time_limit": 0.4,)");
    EXPECT_EQ(to_do(), 8);
}

TEST_F(Run, ResumingRedoesOnlyWhatChanged) {
    probes = scratch.write("own/probes.so", read_file(probes));
    write_study(R"("probe", "best-fit")");
    const auto redone = [&] {
        const int count = to_do();
        EXPECT_EQ(bni("run @study.json -o @out --no-report").status, 0);
        return count;
    };
    EXPECT_EQ(redone(), 16);
    EXPECT_EQ(redone(), 0);
    add_data("data2", 3);
    EXPECT_EQ(redone(), 8);
    write_study(R"("probe", {"plugin": "best-fit", "max_regulators": 1})");
    EXPECT_EQ(redone(), 8);
    scratch.write("own/probes.so", read_file(probes) + "rebuilt");
    EXPECT_EQ(redone(), 8);
    remove(scratch / "out" / column("out/results.tsv", "model")[0]);
    EXPECT_EQ(redone(), 1);
    // Another gold standard needs new scores, and no new inference.
    const auto seconds = column("out/results.tsv", "seconds");
    scratch.write("data/gold.tsv", "A\tB\t+\nD\tC\t+\n");
    EXPECT_EQ(redone(), 8);
    EXPECT_EQ(column("out/results.tsv", "seconds"), seconds);
    ASSERT_EQ(bni("run @study.json -o @fresh --no-report").status, 0);
    expect_same_results("out", "fresh");
    EXPECT_EQ(to_do(), 0);
}

TEST_F(Run, ReplacesOnlyWhatBniWrote) {
    write_study(R"("probe")");
    scratch.write("own/summary.tsv", "mine");
    EXPECT_EQ(bni("run @study.json -o @own").status, 2);
    EXPECT_EQ(read("own/summary.tsv"), "mine");
    ASSERT_EQ(bni("infer @data -o @out --method probe").status, 0);
    ASSERT_EQ(bni("run @study.json -o @out").status, 0);
    remove(scratch / "out/runs.jsonl");
    EXPECT_EQ(bni("run @study.json -o @out").status, 0);
}

TEST_F(Run, WarnsOfItsDataAndKeepsEachRowWholeAndOnOneLine) {
    scratch.write("data2/gold.tsv", "A\tB\nB\tStranger\n");
    remove(scratch / "data/gold.tsv");
    const Path program = scratch.write("fails.sh", "echo one; echo two; exit 1\n");
    write_study(R"({"plugin": "external", "command": "sh )" + program.string() + R"("}, "probe")");
    EXPECT_THAT(bni("run @study.json -o @out --no-report").err,
                ::testing::ContainsRegex("data2: .*Stranger"));
    const auto messages = column("out/results.tsv", "message");
    ASSERT_EQ(messages.size(), 16U);
    EXPECT_THAT(messages[0], ::testing::EndsWith("one two"));
    EXPECT_EQ(column("out/results.tsv", "tp")[1], "NA");
    EXPECT_NE(column("out/results.tsv", "tp")[15], "NA");
}

TEST_F(Run, AnOversizedStudyIsRefusedBeforeItsDataIsMade) {
    for (const std::string size :
         {R"(999999999999}})", R"(20000}, "seed": {"from": 1, "to": 99}})"}) {
        scratch.write("study.json",
                      R"({"datasets": {"generator": "subnetwork", "networks": )" + size);
        const auto run = bni_under({"timeout", "-sKILL", "20"}, "run @study.json --dry-run");
        EXPECT_EQ(run.status, 2);
        EXPECT_THAT(run.err, HasSubstr("limit of 1000000 runs"));
    }
}

TEST_F(Run, SurvivesBeingKilledAtRandomMoments) {
    write_study(R"({"plugin": "probe", "pause": [10, 11, 12]}, "best-fit")",
                R"("seed": [1, 2, 3],)");
    ASSERT_EQ(bni("run @study.json -o @whole --threads 4 --no-report").status, 0);
    Random random = test::seeded_random(4);
    for (int kill = 0; kill < 6; ++kill) {
        std::ignore = bni_under({"timeout", "-sKILL", std::to_string(random.uniform(0.02, 0.15))},
                                "run @study.json -o @out --threads 1");
    }
    scratch.write(
        "out/runs.jsonl",
        (exists(scratch / "out/runs.jsonl") ? read("out/runs.jsonl") : "") + R"({"format_ver)");
    ASSERT_EQ(bni("run @study.json -o @out --no-report").status, 0);
    expect_same_results("whole", "out");
}

TEST_F(Run, AFullDiskLosesNoFinishedRun) {
    write_study(R"("probe", "best-fit")");
    const auto full = bni_under({"prlimit", "--fsize=9000"}, "run @study.json -o @out --threads 1");
    EXPECT_EQ(full.status, 1);
    EXPECT_THAT(full.err, HasSubstr("cannot write"));
    EXPECT_THAT(full.err, HasSubstr(std::to_string(16 - to_do()) + " of 16 runs are saved"));
    EXPECT_LT(to_do(), 16);
    EXPECT_THAT(bni_under({"prlimit", "--fsize=9000"}, "run @study.json -o @out --threads 1").err,
                HasSubstr(" of 16 runs are saved"));
    ASSERT_EQ(bni("run @study.json -o @out --no-report").status, 0);
    ASSERT_EQ(bni("run @study.json -o @whole --no-report").status, 0);
    expect_same_results("whole", "out");
}

TEST_F(Run, AFaultyStudyIsRefusedWithItsPlace) {
    const std::map<std::string, std::string> faults{
        {R"("probe", "best-fitt")",
         "study.json:2: methods[1]: there is no inference plugin 'best-fitt'"},
        {"{\"plugin\": \"probe\",\n\"pause\": [1, -1]}", "study.json:3: methods[0].pause: "},
        {R"("probe", "probe")", "'probe' is listed twice"},
        {R"("probe",)", "study.json:2:"},
        {R"("probe"], "metric": ["x")", "Did you mean 'metrics'?"},
        {R"({"plugin": "probe", "pause": {"from": 0, "to": 99999999999}})", "limit"},
        {R"("mutant-probe")", "data set 'data': 'mutant-probe' needs perturbation labels"}};
    for (const auto& [methods, message] : faults) {
        write_study(methods);
        const auto run = bni("run @study.json -o @out");
        EXPECT_EQ(run.status, 2) << methods;
        EXPECT_THAT(run.err, HasSubstr(message));
        EXPECT_FALSE(exists(scratch / "out"));
    }
}

TEST_F(Run, APathThatCannotBeReachedIsRefusedWithItsPlace) {
    create_symlink("loop", scratch / "loop");
    for (const std::string entry :
         {R"("loop/data")", R"({"path": "data", "gold": "../loop/gold"})"}) {
        scratch.write("study.json", R"({"datasets": )" + entry + "}");
        const auto run = bni("run @study.json --dry-run");
        EXPECT_EQ(run.status, 2);
        EXPECT_THAT(run.err, HasSubstr("study.json:1: datasets"));
    }
}

TEST_F(Run, MergedShardsEqualOneProcess) {
    write_study(R"("probe", "best-fit")");
    ASSERT_EQ(bni("run @study.json -o @whole --no-report").status, 0);
    for (const std::string shard : {"1", "2", "3"})
        ASSERT_EQ(bni("run @study.json --shard " + shard + "/3 -o @s" + shard).status, 0);
    ASSERT_EQ(bni("run @study.json --shard 2/3 -o @other --seed 9").status, 0);
    EXPECT_THAT(bni("merge @s1 @s3 -o @out").err, HasSubstr("missing: 2/3"));
    EXPECT_THAT(bni("merge @s1 @other @s3 -o @out").err,
                HasSubstr("other: this shard is of another study"));
    ASSERT_EQ(bni("merge @s3 @s1 @s2 -o @out").status, 0);
    expect_same_results("whole", "out");

    Json shard = Json::parse(read("s1/shard.json"));
    shard["shards"] = 1e95;
    scratch.write("s1/shard.json", shard.dump());
    EXPECT_THAT(bni("merge @s1 -o @out").err, HasSubstr("shard.json: it is damaged"));
}

TEST_F(Run, GeneratesItsOwnData) {
    scratch.write(
        "study.json",
        R"({"datasets": [{"generator": "random-nk", "genes": [6, 8], "networks": 3}], "methods": "best-fit"})");
    const auto run = bni("run @study.json -o @out --no-report");
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(column("out/results.tsv", "genes"),
                ::testing::ElementsAre("6", "6", "6", "8", "8", "8"));
    EXPECT_EQ(to_do(), 0);
}

}  // namespace bni::run_test
