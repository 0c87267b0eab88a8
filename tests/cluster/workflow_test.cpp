#include "tests/host/commands/pipeline_fixture.hpp"

namespace bni::workflow_test {
using ::testing::ContainsRegex;
using ::testing::HasSubstr;

/// Stands in for bni, and kills the first attempt at shard 2 once it has saved a run.
constexpr std::string_view killing_bni = R"(#!/bin/sh
for folder; do :; done
case "$*" in *"--shard 2/2"*) [ -e before-kill ] || killing=yes ;; esac
[ "$killing" ] || exec "$REAL_BNI" "$@"
"$REAL_BNI" "$@" &
until grep -qs '}$' "$folder/runs.jsonl" || ! kill -0 $!; do sleep 0.01; done
kill -KILL $!
head -n 1 "$folder/runs.jsonl" >before-kill
wait $!
)";

class Workflow : public test::PipelineFixture {
protected:
    void SetUp() override {
        if (!test::works({"sh", "-c", "command -v snakemake"}))
            GTEST_SKIP() << "snakemake is not installed";
    }

    /// Starts in the scratch folder.
    [[nodiscard]] test::Outcome snakemake(const std::vector<std::string>& arguments) const {
        std::vector<std::string> words{"env",
                                       "--chdir=" + scratch.path().string(),
                                       "REAL_BNI=" + test::build_path("bin/bni").string(),
                                       "BNI_PLUGIN_PATH=" + probes.string(),
                                       "snakemake",
                                       "--snakefile",
                                       test::source_path("examples/cluster/Snakefile")};
        words.insert(words.end(), arguments.begin(), arguments.end());
        return run_program(words);
    }
};

TEST_F(Workflow, EqualsOneProcessAfterAKillAndAfterNewData) {
    const std::string odd = "it's #1 {a} $(touch expanded); *";
    const std::string study = R"({"datasets": ["data"], "validation": "leave-one-series-out",
        "seed": [1, 2], "methods": [{"plugin": "probe", "pause": 100}, "best-fit"]})";
    scratch.write("study.json", study);
    scratch.write(odd + ".json", study);
    permissions(scratch.write(odd + ".sh", killing_bni), std::filesystem::perms::owner_all);
    const auto run_both_ways = [&] {
        const auto sharded =
            snakemake({"--cores=2", "--config", "study=" + odd + ".json", "output=" + odd,
                       "bni=./" + odd + ".sh", "shards=2", "threads=1"});
        EXPECT_EQ(sharded.status, 0) << sharded.err;
        EXPECT_EQ(bni("run @study.json -o @whole --threads 8 --no-report").status, 0);
        expect_same_results("whole", odd);
        return sharded.err;
    };

    EXPECT_THAT(run_both_ways(), ContainsRegex("[1-7] saved, [1-7] to do"));
    // A run that was done again would show other seconds.
    EXPECT_THAT(read(Path(odd) / "shards/2/runs.jsonl"),
                ::testing::StartsWith(read("before-kill")));
    EXPECT_FALSE(exists(scratch / "expanded"));
    EXPECT_FALSE(exists(scratch / odd / "expanded"));

    const auto old_scores = column("whole/results.tsv", "mcc");
    scratch.write("data/gold.tsv", "A\tB\t+\nD\tC\t+\n");
    run_both_ways();
    EXPECT_NE(column(Path(odd) / "results.tsv", "mcc"), old_scores);
}

TEST_F(Workflow, RefusesWhatAJobScriptWouldExpand) {
    const auto run = snakemake({"--profile", test::source_path("examples/cluster/slurm"),
                                "--dry-run", "--config", "study=study.json", "output=$HOME"});
    EXPECT_NE(run.status, 0);
    EXPECT_THAT(run.out + run.err, HasSubstr("cannot pass this to a cluster job as text"));
    EXPECT_FALSE(exists(scratch / "$HOME"));
}

}  // namespace bni::workflow_test
