#include <unistd.h>

#include "tests/host/commands/pipeline_fixture.hpp"

namespace bni::report_test {
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Report : public test::PipelineFixture {
protected:
    void SetUp() override {
        if (!test::works({"chromium", "--version"})) GTEST_SKIP() << "Chromium is not installed";
    }

    /// The page's main element once its scripts have run.
    [[nodiscard]] std::string rendered() const {
        std::vector<std::string> browser = split_words(
            "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
            "--disable-background-networking --disable-component-update --enable-logging=stderr "
            "--dump-dom");
        if (geteuid() == 0) browser.emplace_back("--no-sandbox");
        browser.push_back("--user-data-dir=" + (scratch / "browser").string());
        browser.push_back("file://" + (scratch / "out/report.html").string());
        const auto run = test::run_program(browser);
        EXPECT_THAT(run.err, Not(HasSubstr(":CONSOLE")));
        const std::size_t start = run.out.find("<main>");
        return run.out.substr(start, run.out.find("<script type=\"application/json\"") - start);
    }
};

TEST_F(Report, OfAModelKeepsGeneNamesAsText) {
    const std::string name = "</script><script>document.body.remove()</script><!--";
    std::string table = test::chain_table();
    scratch.write("data/timeseries.tsv", table.replace(table.find('A'), 1, name));
    scratch.write("data/gold.tsv", name + "\tB\t+\nB\tC\t-\nD\tC\t+\n");
    const auto run = bni("infer @data -o @out --method best-fit --set max_regulators=1");
    ASSERT_EQ(run.status, 0) << run.err;
    const std::string page = rendered();
    EXPECT_THAT(page,
                AllOf(HasSubstr("<title>&lt;/script&gt;&lt;script&gt;document.body.remove()"),
                      HasSubstr("<code>!B</code>"), HasSubstr("<td>right</td>"),
                      HasSubstr("<td>missed</td>"), HasSubstr("observed on, simulated off</text>"),
                      HasSubstr("Papers to cite")));
    EXPECT_THAT(page, Not(HasSubstr("<script>document.body.remove()</script></")));
}

TEST_F(Report, OfAStudyHasItsChartsAndFailures) {
    add_data("<img src=x>", 2);
    scratch.write(
        "study.json",
        R"({"title": "<script>document.body.remove()</script>", "datasets": ["data", "<img src=x>"],
        "methods": ["best-fit", {"plugin": "probe", "act": ["guess", "crash"]}]})");
    ASSERT_EQ(bni("run @study.json -o @out").status, 0);
    EXPECT_THAT(rendered(),
                AllOf(HasSubstr("<h1>&lt;script&gt;"), HasSubstr("<td>&lt;img src=x&gt;</td>"),
                      HasSubstr("<td>crashed</td>"), HasSubstr(">MCC</text>"),
                      HasSubstr(">Run time (s)</text>"), HasSubstr(">Recall</text>"),
                      HasSubstr(">nothing changes</text>")));
}

}  // namespace bni::report_test
