#include <bni/mixture.hpp>
#include <fstream>
#include <set>

#include "data/dataset.hpp"
#include "plugins/binarisers/basc-a/votes.hpp"
#include "plugins/binarisers/basc-b/votes.hpp"
#include "samples.hpp"

namespace bni::methods_test {

using namespace binariser_samples;
using testing::ElementsAre;

TEST(Binarisers, GiveThePublishedExamples) {
    using Outcomes = std::vector<std::pair<std::string, double>>;
    const Outcomes two_means{
        {"0000110110", 0.543333}, {"0000000111", 25.5}, {"101011010111", 3.66875}};
    const std::vector<std::pair<std::string, Outcomes>> methods{
        {"kmeans", two_means},
        {"kmeans starts=100", two_means},
        {"edge-detector", {{"1100111111", 0.175}, {"0000000111", 25.5}, {"101111011111", 1.2}}},
        {"edge-detector edge=maxEdge",
         {{"0000110110", 0.65}, {"0000000001", 48.5}, {"000001000010", 6.5}}},
        {"scan-statistic", {{"0000110111", 0.395}, {"0000001111", 19}, {"101011011111", 2.55}}},
        {"basc-a", {{"0000110110", 0.65}, {"0000001111", 19}, {"101011010111", 4}}},
        {"basc-b", {{"0000110110", 0.65}, {"0000000001", 48.5}, {"101011010111", 4}}}};
    for (const auto& [plugin, outcomes] : methods) {
        for (std::size_t i = 0; i < examples.size(); ++i) {
            const Result result = binarise(plugin, {examples[i]});
            EXPECT_EQ(labels(result), outcomes[i].first) << plugin;
            EXPECT_NEAR(result.splits.at(0).threshold, outcomes[i].second, 1e-6) << plugin;
        }
    }
}

TEST(Threshold, LiesWhereItIsAskedFor) {
    const auto threshold = [](const std::string& settings) {
        return binarise("threshold " + settings, {examples[1]}).splits.at(0).threshold;
    };
    EXPECT_DOUBLE_EQ(threshold("at=mean"), 18.9);
    EXPECT_DOUBLE_EQ(threshold("at=median"), 13.5);
    EXPECT_DOUBLE_EQ(threshold("at=quantile quantile=0.25"), 4.75);
    EXPECT_EQ(labels(binarise("threshold at=fixed value=7", {examples[1]})), "0000111111");
    EXPECT_THROW(threshold("value=7"), Error);
}

double squared_error(std::span<const double> run) {
    double error = 0;
    const double mean = mean_of(run);
    for (const double level : run) error += (level - mean) * (level - mean);
    return error;
}

/// The plain twin of BestRuns: for 1, 2, ... runs, their borders from 0 to the size.
std::vector<std::vector<std::size_t>> plain_partitions(SortedLevels levels) {
    using Partition = std::pair<double, std::vector<std::size_t>>;
    std::vector<Partition> best(levels.size() + 1, {infinity, {}});
    best[0] = {0, {0}};
    std::vector<std::vector<std::size_t>> partitions;
    while (partitions.size() < levels.size()) {
        std::vector<Partition> next(best.size(), {infinity, {}});
        for (std::size_t end = 1; end < best.size(); ++end) {
            for (std::size_t start = 0; start < end; ++start) {
                const double error =
                    best[start].first + squared_error(levels.subspan(start, end - start));
                if (error < next[end].first - 1e-11) next[end] = {error, best[start].second};
            }
            next[end].second.push_back(end);
        }
        best = next;
        partitions.push_back(best.back().second);
    }
    return partitions;
}

TEST(BestRuns, EqualThePlainRecurrenceWithAndWithoutTies) {
    Random random = test::seeded_random(1);
    for (std::size_t size = 3; size < 27; ++size) {
        std::vector<double> levels = sorted(two_groups(size, 5, random));
        if (size % 2 == 0) std::ranges::for_each(levels, [](double& x) { x = std::round(2 * x); });
        const StepStrength strength(centred(levels));
        const BestRuns best(strength.values(), size);
        for (const std::vector<std::size_t>& borders : plain_partitions(levels)) {
            for (std::size_t runs = 1; runs < borders.size(); ++runs) {
                ASSERT_EQ(best.last_start(runs, borders[runs]), borders[runs - 1]) << size;
            }
        }
    }
}

TEST(Kmeans, SingleRandomStartsFindDifferentLocalOptima) {
    const Genes three_groups{{0, 0.1, 0.2, 5.1, 5.1, 5.1, 11, 11.1, 11.2}};
    std::set<std::string> found;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        found.insert(labels(binarise("kmeans starts=1", three_groups, {.seed = seed})));
    }
    EXPECT_THAT(found, ElementsAre("000000111", "000111111"));
}

TEST(IterativeKmeans, AgreesWithTheReviewsFilesAsAnExactMethodShould) {
    SKIP_WITHOUT_DATA("review/ecoli-16-10");
    double equal = 0;
    for (int network = 1; network <= 10; ++network) {
        const Path folder = test::reference_path("review/ecoli-16-" + std::to_string(network));
        const Data data = read_dataset({.path = folder}).data;
        const Result result = test::run_plugin("iterative-kmeans", {.data = &data});
        std::ifstream published(folder / "binarised.tsv");
        double label = 0;
        for (std::size_t cell = 0; published >> label; ++cell) {
            equal += bit_at(result.data.bits[cell % 16], cell / 16) == (label == 1) ? 1 : 0;
        }
    }
    // The rest are local optima of the study's k-means.
    EXPECT_NEAR(equal / (10 * 16 * 560), 0.9837, 0.00005);
}

TEST(Basc, FindsThePublishedStrongestCuts) {
    EXPECT_THAT(basc_a::strongest_cuts(sorted(examples[0])), ElementsAre(6, 5, 6, 6, 6, 6, 6, 6));
    EXPECT_THAT(basc_a::strongest_cuts(sorted(examples[1])), ElementsAre(7, 6, 7, 6, 5, 5, 7, 7));
    EXPECT_THAT(basc_a::strongest_cuts(sorted(examples[2])),
                ElementsAre(4, 3, 4, 4, 4, 4, 4, 4, 4, 4));
    EXPECT_THAT(basc_b::strongest_cuts(sorted(examples[0])), ElementsAre(6, 6, 6));
    EXPECT_THAT(basc_b::strongest_cuts(sorted(examples[1])), ElementsAre(9));
    EXPECT_THAT(basc_b::strongest_cuts(sorted(examples[2])), ElementsAre(4, 4, 3, 3, 4, 4));
}

TEST(Basc, RepeatedSmoothingEqualsOneWideKernel) {
    const std::vector<double> levels = sorted(examples[2]);
    basc_b::ScaleSpace space(levels);
    std::span<const double> gaps;
    for (int scale = 0; scale < basc_b::ScaleSpace::scales; ++scale) gaps = space.smooth();
    for (int cut = 0; cut < std::ssize(gaps); ++cut) {
        double expected = 0;
        for (int i = 0; i < std::ssize(gaps); ++i) {
            expected += (levels[i + 1] - levels[i]) * std::exp(-40) *
                        std::cyl_bessel_i(std::abs(cut - i), 40);
        }
        EXPECT_NEAR(gaps[cut], expected / (levels.back() - levels.front()), 1e-13);
    }
}

TEST(Basc, TheBootstrapTellsAgreeingVotesFromScatteredOnes) {
    Random random = test::seeded_random(1);
    const std::vector<std::size_t> agreeing(8, 50);
    const std::vector<std::size_t> scattered{10, 90, 30, 70, 50, 20, 80, 40};
    EXPECT_EQ(vote_p_value(agreeing, 100, 0.01, random), 0.001);
    EXPECT_GT(vote_p_value(scattered, 100, 0.01, random), 0.9);
}

TEST(Basc, ThinsALongGeneAndSaysSo) {
    Random random = test::seeded_random(1);
    const Result result = binarise("basc-a max_levels=50", {two_groups(1000, 20, random, 4)});
    EXPECT_EQ(count_ones(result.data.bits[0]), 250U);
    EXPECT_THAT(result.notes, ElementsAre(testing::HasSubstr("50 evenly ranked")));
}

TEST(ScanStatistic, FindsTheClusterWhosePIsBelowTheSmallestDouble) {
    Random random = test::seeded_random(1);
    const Result result = binarise("scan-statistic", {two_groups(5000, 40, random, 5)});
    EXPECT_EQ(count_ones(result.data.bits[0]), 1000U);
}

TEST(GaussianMixture, RecoversItsComponents) {
    Random random = test::seeded_random(1);
    const std::vector<double> levels = sorted(two_groups(4000, 4, random, 4));
    const double range = levels.back() - levels.front();
    for (const bool tied : {false, true}) {
        const Mixture mixture(levels, tied);
        EXPECT_NEAR(mixture.high.share, 0.25, 0.02);
        EXPECT_NEAR((mixture.high.mean - mixture.low.mean) * range, 4, 0.1);
        EXPECT_NEAR(std::sqrt(mixture.high.variance) * range, 1, 0.1);
        EXPECT_NEAR(mixture.split(levels, 0.5).threshold, 2 + std::log(3) / 4, 0.1);
        const GeneSplit careful = mixture.split(levels, 0.95);
        EXPECT_EQ(careful(1), false);
        EXPECT_EQ(careful(2.3), std::nullopt);
        EXPECT_EQ(careful(3.5), true);
    }
}

TEST(GaussianMixture, HasNoThresholdWhereAWideComponentSurroundsANarrowOne) {
    Random random = test::seeded_random(1);
    std::vector<double> levels = two_groups(400, 0, random);
    for (std::size_t i = 0; i < levels.size(); i += 4) levels[i] = 5 * levels[i] + 2;
    EXPECT_TRUE(std::isnan(binarise("gaussian-mixture", {levels}).splits.at(0).threshold));
    EXPECT_FALSE(std::isnan(
        binarise("gaussian-mixture tied_variances=true", {levels}).splits.at(0).threshold));
}

TEST(SingleCell, TreatsEachClassOfGeneInItsOwnWay) {
    constexpr std::size_t cells = 400;
    Random random = test::seeded_random(1);
    Genes genes{two_groups(cells, 12, random), two_groups(cells, 0, random),
                std::vector<double>(cells), std::vector<double>(cells)};
    for (std::size_t i = 0; i < cells; ++i) {
        genes[0][i] += 4;
        genes[1][i] += 6;
        if (i % 5 == 0) genes[2][i] = random.uniform(0.1, 6);
    }
    genes[3][0] = 9;
    const Result result = binarise("single-cell", genes);
    const auto tally = [&](GeneIndex gene) {
        const std::string text = labels(result, gene);
        return std::array{std::ranges::count(text, '0'), std::ranges::count(text, '1')};
    };
    EXPECT_THAT(tally(0), ElementsAre(200, 200));
    EXPECT_THAT(tally(1), ElementsAre(20, 20));
    EXPECT_THAT(tally(2), ElementsAre(0, 80));
    EXPECT_THAT(tally(3), ElementsAre(0, 0));
    EXPECT_THAT(
        result.notes,
        ElementsAre(testing::HasSubstr("1 bimodal, 1 zero-inflated, 1 unimodal, 1 discarded")));
}

}  // namespace bni::methods_test
