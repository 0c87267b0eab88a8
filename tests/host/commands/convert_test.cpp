#include "support/files.hpp"
#include "support/harness.hpp"

namespace bni::convert_test {

using testing::HasSubstr;

TEST(Convert, GoesThroughEveryFormatOfRules) {
    const test::Scratch scratch;
    const std::string text =
        "targets, factors\n# HLA_A stands for \"HLA-A\"\nHLA_A, B & !C\nB, 1\nC, C\n";
    Path from = scratch.write("start.bnet", text);
    for (const char* name : {"a.sbml", "b.aeon", "c.json", "d.bnet"}) {
        const test::Outcome outcome = test::run_bni({"convert", from, scratch / name});
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        from = scratch / name;
    }
    EXPECT_EQ(read_file(from), text);
}

TEST(Convert, LeavesFilesWholeWhenItFails) {
    const test::Scratch scratch;
    const Path model = scratch.write("model.bnet", "A, A # mine");
    const Path edges = scratch.write("edges.sif", "A 1 B");
    for (const auto& [input, message] :
         {std::pair(model, "this is the input"), std::pair(edges, "edges but no rules")}) {
        const test::Outcome outcome = test::run_bni({"convert", input, model});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_EQ(read_file(model), "A, A # mine");
    }
}

}  // namespace bni::convert_test
