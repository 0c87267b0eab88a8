#include "tests/host/commands/pipeline_fixture.hpp"

namespace bni::abi_test {
using ::testing::AllOf;
using ::testing::HasSubstr;

class Abi : public test::PipelineFixture {
protected:
    void expect_conformance(const std::string& more = "") const {
        const auto run = bni("plugins check " + probes.string() + more);
        EXPECT_EQ(run.status, 0) << run.out << run.err;
    }

    void expect_the_chain() const {
        expect_conformance();
        const auto run = bni("infer @data -o @out --no-report --method my-plugin");
        ASSERT_EQ(run.status, 0) << run.err;
        EXPECT_THAT(read("out/network.bnet"), AllOf(HasSubstr("B, A\n"), HasSubstr("C, !B\n")));
    }
};

TEST_F(Abi, APluginOnTheFrozenHeaderRuns) {
    probes = test::build_path("tests/abi/built/frozen_v1.so");
    expect_the_chain();
}

TEST_F(Abi, APluginOfAnotherCompilerAndStandardLibraryRuns) {
    const std::vector<std::string> clang{"clang++-14", "-std=c++20", "-stdlib=libc++"};
    const auto compile = [&](const std::vector<std::string>& arguments) {
        std::vector<std::string> words = clang;
        words.insert(words.end(), arguments.begin(), arguments.end());
        return test::run_program(words);
    };
    if (compile({"-E", scratch.write("has.cpp", "#include <version>\n")}).status != 0) {
        GTEST_SKIP() << "clang 14 with libc++ is not installed";
    }
    probes = scratch / "foreign.so";
    const auto built =
        compile({"-shared", "-fPIC", "-I", test::source_path("sdk/include"),
                 test::source_path("examples/plugins/cpp/inference.cpp"),
                 "-Wl,--version-script=" + test::source_path("sdk/cmake/plugin.map").string(), "-o",
                 probes});
    ASSERT_EQ(built.status, 0) << built.err;
    EXPECT_THAT(read_file(probes), HasSubstr("libc++.so"));
    expect_the_chain();
}

TEST_F(Abi, EveryExampleConformsAndRunsInAStudy) {
    const std::map<std::string, std::string> studies{
        {"inference", R"({"datasets": "data", "methods": "my-plugin"})"},
        {"binariser", R"({"datasets": "data", "methods": "best-fit", "binarisers": "my-plugin"})"},
        {"simulator", R"({"datasets": "data", "methods": "best-fit", "simulators": "my-plugin"})"},
        {"metric", R"({"datasets": "data", "methods": "best-fit", "metrics": "my-plugin"})"},
        {"generator",
         R"({"datasets": {"generator": "my-plugin", "genes": 5}, "methods": "best-fit"})"}};
    for (const std::string language : {"c", "cpp"}) {
        for (const auto& [kind, study] : studies) {
            probes = test::build_path("tests/abi") / (language + "-" + kind) /
                     ("example_" + language + "_" + kind + ".so");
            expect_conformance();
            scratch.write("study.json", study);
            const auto run = bni("run @study.json -o @out --no-report");
            EXPECT_THAT(run.out, HasSubstr("1 run, 0 failed")) << probes << run.err;
        }
    }
}

TEST_F(Abi, EveryBundledPluginConforms) {
    const Path program = scratch.write("answer.sh", R"(cd "$1"
        printf 'regulator\ttarget\tscore\ng1\tg2\t1\n' > edges.tsv
        awk 'NR == 1 {print "gene\tthreshold"; for (i = 4; i <= NF; i++) print $i "\t0.5"}' levels.tsv > thresholds.tsv)");
    const std::string external = R"( --set command=["sh",")" + program.string() + R"("])";
    for (const auto& entry :
         std::filesystem::directory_iterator(test::build_path("lib/bni/plugins"))) {
        probes = entry.path();
        expect_conformance(probes.stem() == "external" ? external : "");
    }
}

TEST_F(Abi, TheCheckFindsFaultsAndAdvises) {
    const auto crashing = bni("plugins check " + probes.string() + " --set act=crash");
    EXPECT_EQ(crashing.status, 1);
    EXPECT_THAT(crashing.out, AllOf(HasSubstr("crashed"), HasSubstr("--in-process"),
                                    HasSubstr("summary or version is empty")));
    EXPECT_THAT(bni("plugins check " + probes.string() + " --set act=remember").out,
                HasSubstr("a second run with the same seed"));
    EXPECT_THAT(
        bni("plugins check " + test::build_path("tests/fixtures/others/wrong_abi.so").string()).out,
        HasSubstr("ABI version 9.2"));
}

TEST(Guide, QuotesTheCompiledExample) {
    EXPECT_THAT(read_file(test::source_path("docs/plugins.md")),
                HasSubstr(read_file(test::source_path("examples/plugins/cpp/inference.cpp"))));
}

}  // namespace bni::abi_test
