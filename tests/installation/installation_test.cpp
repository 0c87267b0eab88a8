#include "support/files.hpp"
#include "support/harness.hpp"

namespace bni::installation_test {

void expect_success(const std::vector<std::string>& command) {
    const auto run = test::run_program(command);
    EXPECT_EQ(run.status, 0) << ::testing::PrintToString(command) << run.out << run.err;
}

TEST(Installation, CanBeMovedAndServesAPluginAuthor) {
    const test::Scratch scratch;
    expect_success({"cmake", "--install", test::build_path(""), "--prefix", scratch / "first"});
    const Path prefix = scratch / "moved here";
    std::filesystem::rename(scratch / "first", prefix);
    const std::string bni = prefix / "bin/bni";
    for (const std::string language : {"c", "cpp"}) {
        const std::string id = "mine-" + language;
        const Path build = scratch / id / "build";
        expect_success({bni, "plugins", "new", scratch / id, "--language", language});
        expect_success(
            {"cmake", "-S", scratch / id, "-B", build, "-DCMAKE_PREFIX_PATH=" + prefix.string()});
        expect_success({"cmake", "--build", build});
        expect_success({"ctest", "--test-dir", build, "--no-tests=error"});
        expect_success({bni, "infer", prefix / "share/bni/datasets/demo", "-o", scratch / "out",
                        "--method", id, "--plugin-path", build});
        EXPECT_THAT(read_file(scratch / "out/report.html"), ::testing::HasSubstr(id));
    }
    EXPECT_THAT(read_file(prefix / "share/man/man1/bni.1"),
                ::testing::HasSubstr("bni plugins check"));
    const auto completed = test::run_program(
        {"bash", "-c",
         R"(. "$0"; COMP_WORDS=(bni infer --meth); COMP_CWORD=2; _bni bni; echo "${COMPREPLY[@]}")",
         prefix / "share/bash-completion/completions/bni"});
    EXPECT_EQ(completed.out, "--method\n");
    expect_success({"env", "PKG_CONFIG_PATH=" + (prefix / "lib/pkgconfig").string(), "pkg-config",
                    "--exists", "bni"});
}

}  // namespace bni::installation_test
