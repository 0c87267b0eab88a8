// Every fetch here reads a catalogue that points at the test's own server.
#include "catalogue/data_catalogue.hpp"

#include <fmt/core.h>

#include <csignal>

#include "loopback_server.hpp"
#include "support/harness.hpp"
#include "support/hash.hpp"

namespace bni::data_catalogue_test {

using test::LoopbackServer;
using test::Page;
using testing::HasSubstr;

const std::string gold = "a\tb\t1\n";
const std::string levels = "a\tb\n0.1\t0.9\n";

class Fetch : public testing::Test {
protected:
    test::Outcome fetch(const LoopbackServer& server, const std::string& archive = "",
                        const std::string& first_path = "net/gold.tsv") const {
        const Path catalogue = scratch_.write(
            "catalogue.json",
            fmt::format(R"({{"format": 1, "datasets": [{{"name": "toy", "summary": "A toy",
                "credit": "Its makers", "terms": "Free", "bytes": 18, "{}": "{}{}", "files": [
                {{"path": "{}", "origin": "in/gold", "sha256": "{}"}},
                {{"path": "net/wildtype.tsv", "origin": "in/levels", "sha256": "{}"}}]}}]}})",
                        archive.empty() ? "base" : "archive", server.address(), archive, first_path,
                        sha256(gold), sha256(levels)));
        return test::run_program({"env", "BNI_DATA=" + data_.string(), "no_proxy=127.0.0.1",
                                  test::build_path("bin/bni"), "datasets", "fetch", "toy",
                                  "--catalogue", catalogue});
    }

    [[nodiscard]] std::string zip_of(std::vector<std::string> names) const {
        scratch_.write("in/gold", gold);
        scratch_.write("in/levels", levels);
        names.insert(names.begin(), {"cmake", "-E", "chdir", scratch_.path(), "cmake", "-E", "tar",
                                     "cf", "toy.zip", "--format=zip"});
        EXPECT_TRUE(test::works(names));
        return stored_bytes(scratch_ / "toy.zip");
    }

    void expect_both_files() const {
        EXPECT_EQ(stored_bytes(data_ / "toy/net/gold.tsv"), gold);
        EXPECT_EQ(stored_bytes(data_ / "toy/net/wildtype.tsv"), levels);
    }

    void expect_failure(const test::Outcome& outcome, int status, const char* message) const {
        EXPECT_EQ(outcome.status, status);
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_FALSE(exists(data_)) << message;
    }

    test::Scratch scratch_;
    Path data_ = scratch_ / "data";
};

TEST_F(Fetch, GetsOnlyWhatIsMissingAndKeepsAChangedFile) {
    const LoopbackServer server({{"in/gold", {gold}}, {"in/levels", {levels}}});
    const test::Outcome first = fetch(server);
    ASSERT_EQ(first.status, 0) << first.err;
    EXPECT_THAT(first.err, testing::AllOf(HasSubstr("Its makers"), HasSubstr("Free")));
    expect_both_files();
    EXPECT_THAT(fetch(server).out, HasSubstr("already"));
    EXPECT_EQ(server.requests(), 2);

    scratch_.write("data/toy/net/gold.tsv", "edited");
    EXPECT_EQ(fetch(server).status, 0);
    EXPECT_EQ(server.requests(), 3);
    expect_both_files();
    EXPECT_EQ(stored_bytes(data_ / "toy/net/gold.tsv.changed"), "edited");
}

TEST_F(Fetch, UnpacksAnArchive) {
    const LoopbackServer server({{"toy.zip", {zip_of({"in"})}}});
    EXPECT_EQ(fetch(server, "toy.zip").status, 0);
    EXPECT_EQ(server.requests(), 1);
    expect_both_files();
}

TEST_F(Fetch, AFailureLeavesNothingBehind) {
    const auto with_second = [&](const char* name, const Page& page) {
        return fetch(LoopbackServer({{"in/gold", {gold}}, {name, page}}));
    };
    expect_failure(with_second("in/levels", {"other"}), 1, "checksum");
    expect_failure(with_second("in/levels", {levels, true}), 1, "cannot download");
    expect_failure(with_second("moved", {levels}), 1, "404");

    const LoopbackServer server({{"short.zip", {zip_of({"in/gold"})}}, {"text.zip", {levels}}});
    expect_failure(fetch(server, "short.zip"), 1, "it has no 'in/levels'");
    expect_failure(fetch(server, "text.zip"), 1, "cannot unpack");
    expect_failure(fetch(server, "", "../gold.tsv"), 2, "not a plain relative path");
}

TEST(RunProgram, EndsTheProgramWhenToldToStop) {
    std::atomic<bool> stop = false;
    EXPECT_EQ(run_program({"cat"}, "text", &stop).out, "text");
    stop = true;
    EXPECT_EQ(run_program({"sleep", "60"}, {}, &stop).status, 128 + SIGTERM);
}

TEST(DataCatalogue, ListsEachDataSetWithItsCreditAndTerms) {
    const test::Outcome outcome = test::run_bni({"datasets", "list"});
    EXPECT_EQ(outcome.status, 0);
    for (const char* text : {"review (156 files", "dream3 (45 files", "sources (2 files",
                             "Credit: RegulonDB", "Terms:  MIT"}) {
        EXPECT_THAT(outcome.out, HasSubstr(text));
    }
}

TEST(DataCatalogue, ItsChecksumsAreThoseOfTheReferenceData) {
    for (const PublicDataset& dataset : read_data_catalogue(bundled_data_catalogue())) {
        SKIP_WITHOUT_DATA(dataset.name);
        EXPECT_EQ(files_to_fetch(dataset, test::reference_path(dataset.name)).size(), 0);
    }
}

TEST(DataCatalogue, NamesTheCommandThatFetchesAPath) {
    EXPECT_EQ(fetch_hint("review/ecoli-16-*"), "bni datasets fetch review");
    EXPECT_EQ(fetch_hint("./sources/ecoli.tsv"), "bni datasets fetch sources");
    EXPECT_EQ(fetch_hint("reviews/mine"), "");
    EXPECT_EQ(fetch_hint(""), "");
}

}  // namespace bni::data_catalogue_test
