// What every binariser promises.
#include <cmath>

#include "samples.hpp"

namespace bni::contract_test {

using namespace binariser_samples;

class Binariser : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Bundled, Binariser,
                         testing::Values("kmeans", "kmeans starts=3", "iterative-kmeans",
                                         "threshold", "basc-a", "basc-b",
                                         "edge-detector edge=maxEdge", "scan-statistic",
                                         "gaussian-mixture", "single-cell"));

TEST_P(Binariser, SplitsTwoCleanGroupsOnAnyScale) {
    Random random = test::seeded_random(1);
    const std::vector<double> plain = two_groups(40, 40, random);
    std::string expected;
    while (expected.size() < plain.size()) expected += "10";
    for (const auto& [factor, offset] : {std::pair(1.0, 0.0), {1e-200, 0}, {1e200, 0}, {1, 1e9}}) {
        std::vector<double> levels = plain;
        for (double& level : levels) level = level * factor + offset;
        const Result result = binarise(GetParam(), {levels});
        EXPECT_EQ(labels(result), expected) << factor << ' ' << offset;
        EXPECT_GT(result.splits.at(0).quality, 0.95);
        EXPECT_EQ(result.splits.at(0).flags, 0U);
    }
}

TEST_P(Binariser, FlagsAGeneWithOneState) {
    Random random = test::seeded_random(2);
    const Split split = binarise(GetParam(), {two_groups(400, 0, random)}).splits.at(0);
    // A lone extreme level is a group to the method that looks for the widest gap.
    if (std::string_view(GetParam()).starts_with("edge")) return;
    EXPECT_EQ(split.flags, BNI_SPLIT_UNRELIABLE);
    EXPECT_LT(split.quality, 0.35);
}

TEST_P(Binariser, OneBadGeneNeverStopsARun) {
    const Result result = binarise(GetParam(), {{3, 3, 3, missing, 3},
                                                {missing, missing, missing, missing, missing},
                                                {missing, 1, missing, 2, missing},
                                                {0, 0, 0, 0, 5},
                                                {1, 1, std::nextafter(1.0, 2.0), 1, 1}});
    EXPECT_EQ(labels(result, 0), "000?0");
    EXPECT_EQ(labels(result, 1), "?????");
    EXPECT_EQ(result.splits.at(0).flags, BNI_SPLIT_CONSTANT);
    EXPECT_EQ(result.splits.at(1).flags, BNI_SPLIT_CONSTANT);
    EXPECT_THAT(labels(result, 2), testing::MatchesRegex("[?][0?][?].[?]"));
    EXPECT_THAT(labels(result, 3), testing::MatchesRegex("(0000|[?]{4})."));
    EXPECT_THROW(binarise(GetParam(), {{1, 2, infinity}}), Error);
}

TEST_P(Binariser, LearnsNothingFromHeldOutOrMissingLevels) {
    Random random = test::seeded_random(3);
    std::vector<double> levels = two_groups(50, 8, random);
    const Result alone = binarise(GetParam(), {levels});
    levels.insert(levels.end(), {missing, 9, -1, 1000});
    const Data data = test::level_series({levels});
    const Word mask = low_bits(51);
    const Result masked =
        test::run_plugin(GetParam(), {.data = &data, .training_mask = {&mask, 1}});
    EXPECT_EQ(labels(masked), labels(alone) + "?101");
    EXPECT_EQ(masked.splits.at(0).threshold, alone.splits.at(0).threshold);
    EXPECT_EQ(masked.splits.at(0).quality, alone.splits.at(0).quality);
}

TEST_P(Binariser, IsTheSameOnTwoThreads) {
    Random random = test::seeded_random(4);
    Genes genes;
    for (int gene = 0; gene < 20; ++gene) genes.push_back(two_groups(60, gene, random, 3));
    EXPECT_EQ(binarise(GetParam(), genes).data.bits,
              binarise(GetParam(), genes, {.threads = 2}).data.bits);
}

}  // namespace bni::contract_test
