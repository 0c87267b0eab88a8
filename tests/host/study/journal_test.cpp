#include "study/journal.hpp"

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/harness.hpp"

namespace bni::journal_test {

// The file is as version 1 wrote it, and must open in every later release.
TEST(Journal, OpensFormatOneWhole) {
    const std::string line = read_file(test::source_path("tests/host/study/runs-format-1.jsonl"));
    const test::Scratch scratch;
    scratch.write("runs.jsonl", line);
    const Journal journal(scratch.path(), Journal::Access::read);
    const std::optional<RunRecord> record =
        journal.latest(RunStamp{Json::parse(line)["folder"].get<std::string>()}.id());
    ASSERT_TRUE(record);
    EXPECT_EQ(json_text(record_json(*record), -1), line);
}

TEST(Journal, ACountThatIsNoneIsDamage) {
    Json record = Json::parse(read_file(test::source_path("tests/host/study/runs-format-1.jsonl")));
    record["genes"] = 1e95;
    EXPECT_THROW(std::ignore = parse_record(record), Json::exception);
}

TEST(Journal, HasOneWriter) {
    const test::Scratch scratch;
    const Journal first(scratch.path(), Journal::Access::append);
    EXPECT_THROW(Journal(scratch.path(), Journal::Access::append), InputError);
}

}  // namespace bni::journal_test
