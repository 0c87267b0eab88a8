#include <bni/forest/forest.hpp>
#include <bni/spread.hpp>

#include "samples.hpp"

namespace bni::forest_test {

using namespace forest;
using namespace ranking_samples;

Features features_of(const Levels& levels) {
    return {levels.size(), levels[0].size(),
            [&](Feature feature, Row row) { return levels[feature][row]; }};
}

/// The sum of squares that a cut removes.
double plain_gain(const Features& features, std::span<const Member> members, Feature feature,
                  Rank rank) {
    std::vector<double> all;
    std::array<std::vector<double>, 2> sides;
    for (const Member& member : members) {
        std::vector<double>& side = sides[features.of_feature(feature)[member.row] < rank ? 0 : 1];
        side.insert(side.end(), member.copies, member.response);
        all.insert(all.end(), member.copies, member.response);
    }
    return Spread(all).squares - Spread(sides[0]).squares - Spread(sides[1]).squares;
}

TEST(Splitter, FindsTheCutThatAPlainSearchFinds) {
    Levels levels = chains(11, 150);
    for (double& level : levels[4]) level = std::round(level);
    const Features features = features_of(levels);
    const std::vector<Feature> tried{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    Random random = test::seeded_random(2);
    Splitter splitter(features);
    for (const Row size : {2, 3, 4, 9, 30, 60, 70, 150}) {
        std::vector<Member> members;
        std::int32_t copies = 0;
        double sum = 0;
        for (Row row = 0; row < size; ++row) {
            members.push_back({row, 1 + random.below(3), 1e6 + levels[4][row] + random.normal()});
            copies += members.back().copies;
            sum += members.back().copies * members.back().response;
        }
        double best = 0;
        for (const Feature feature : tried) {
            for (const Member& member : members) {
                const Rank rank = features.of_row(member.row)[feature];
                best = std::max(best, plain_gain(features, members, feature, rank));
            }
        }
        splitter.enter(members, copies, sum / copies);
        const Cut cut = splitter.best_cut(tried);
        EXPECT_NEAR(plain_gain(features, members, cut.feature, cut.rank) / best, 1, 1e-4) << size;
    }
}

TEST(Forest, FullTreesExplainAllVarianceEvenOfExclusiveOr) {
    const Features features = features_of({{0, 0, 1, 1, 1}, {0, 1, 0, 1, 1}, {7, 7, 7, 7, 7}});
    const std::vector<Feature> candidates{0, 1, 2};
    const std::vector<double> response{0, 1, 1, 0, missing};
    Random random = test::seeded_random(1);
    const auto importances = [&](Options options) {
        Forest forest(features, candidates, response, options);
        for (int tree = 0; tree < 20; ++tree) forest.grow_tree(random);
        return forest.importances();
    };
    const std::vector<double> full = importances({.extra_trees = true});
    EXPECT_DOUBLE_EQ(full[0] + full[1], 0.25);
    EXPECT_EQ(full[2], 0);
    EXPECT_THAT(importances({.max_depth = 1, .extra_trees = true}), testing::Each(0));
}

}  // namespace bni::forest_test
