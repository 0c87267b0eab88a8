#include <nlohmann/json.hpp>

#include "support/harness.hpp"
#include "support/json.hpp"

namespace bni::simulation_commands_test {

using testing::HasSubstr;

/// Left and Right repress each other, and Output reports Left.
class ToggleSwitch : public testing::Test {
protected:
    test::Outcome run(const std::string& command, std::vector<std::string> options) {
        options.insert(options.begin(), {command, model_});
        return test::run_bni(options);
    }
    Json json(const std::string& command, std::vector<std::string> options = {}) {
        options.emplace_back("--json");
        const test::Outcome outcome = run(command, options);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return Json::parse(outcome.out);
    }

private:
    test::Scratch scratch_;
    Path model_ = scratch_.write("switch.bnet",
                                 "targets, factors\nLeft, !Right\nRight, !Left\nOutput, Left\n");
};

TEST_F(ToggleSwitch, SimulatePrintsATimeSeries) {
    const std::string table = "Time\tLeft\tRight\tOutput\n0\t1\t0\t0\n1\t1\t0\t1\n";
    EXPECT_EQ(run("simulate", {"--start", "Left=1,Right=0", "--steps", "1"}).out, table);
    EXPECT_EQ(run("simulate", {"--start", "100", "--steps", "1"}).out, table);
    EXPECT_EQ(json("simulate", {"--start", "100", "--steps", "1", "--fix", "Left=0"})["values"],
              Json::parse("[[0, 0, 0], [0, 1, 0]]"));
}

TEST_F(ToggleSwitch, AttractorsComeInTheFilesGeneOrderWithTheirBasins) {
    const Json found = json("attractors");
    EXPECT_EQ(found["exact"], true);
    EXPECT_EQ(found["genes"], Json::parse(R"(["Left", "Right", "Output"])"));
    ASSERT_EQ(found["attractors"].size(), 3);
    EXPECT_THAT(found["attractors"][0]["states"].get<std::vector<std::string>>(),
                testing::UnorderedElementsAre("001", "110"));
    EXPECT_EQ(found["attractors"][1],
              Json::parse(R"({"states": ["010"], "size": 1, "basin": 0.25, "basin_size": 2})"));
    EXPECT_EQ(json("attractors", {"--simulator", "asynchronous"})["attractors"].size(), 2);
    EXPECT_EQ(json("attractors", {"--search", "sampled"})["exact"], false);
}

TEST_F(ToggleSwitch, AKnockoutLeavesOneAttractor) {
    const Json found = json("attractors", {"--fix", "Right=0"});
    ASSERT_EQ(found["attractors"].size(), 1);
    EXPECT_EQ(found["attractors"][0]["states"][0], "101");
}

TEST_F(ToggleSwitch, TheScreenRanksMutantsByTheirEffect) {
    const Json mutants = json("attractors", {"--screen"})["mutants"];
    ASSERT_EQ(mutants.size(), 6);
    EXPECT_EQ(mutants[0], Json::parse(R"({"gene": "Left", "value": 0, "attractors": 1, "kept": 1,
        "effect": 0.5, "exact": true, "changes": [{"gene": "Output", "wild_type": 0.5, "mutant": 0},
        {"gene": "Right", "wild_type": 0.5, "mutant": 1}]})"));
    EXPECT_EQ(mutants[5]["gene"], "Output");
    EXPECT_EQ(mutants[5]["kept"], 3);
    EXPECT_EQ(mutants[5]["effect"], 0);
}

TEST_F(ToggleSwitch, BadOptionsNameTheirCause) {
    const auto refused = [&](const std::vector<std::string>& options, const std::string& cause) {
        const test::Outcome outcome = run("simulate", options);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    };
    refused({"--fix", "left=0"}, "Did you mean 'Left'?");
    refused({"--fix", "Left"}, "GENE=0 or GENE=1");
    refused({"--fix", "Left=0", "--fix", "Left=1"}, "both 0 and 1");
    refused({"--start", "10"}, "the model has 3 genes");
    refused({"--steps", "99999999999"}, "at most");
}

}  // namespace bni::simulation_commands_test
