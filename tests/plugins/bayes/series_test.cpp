// The plugin on continuous time series, as users bring them.
#include <bni/signs.hpp>
#include <numeric>

#include "experiment.hpp"

namespace bni::bayes::series_test {

constexpr const char* quick = "bayes sweeps=60";

/// Adds the 0/1 values that a binariser would: each gene is split at its mean.
Data with_bits(Data data) {
    data.bits = data.known = BitMatrix(data.gene_count(), data.sample_count());
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        const std::span<const double> levels = data.levels(gene);
        double mean = 0;
        for (const double level : levels)
            mean += std::isnan(level) ? 0 : level / data.sample_count();
        for (SampleIndex i = 0; i < levels.size(); ++i) {
            set_bit(data.bits[gene], i, levels[i] > mean);
            set_bit(data.known[gene], i, !std::isnan(levels[i]));
        }
    }
    return data;
}

Result infer(const Data& levels, const Model* prior = nullptr) {
    const Data data = with_bits(levels);
    return test::run_plugin(quick, {.data = &data, .prior = prior});
}

std::vector<Edge> selected(const Result& result) {
    std::vector<Edge> edges;
    for (const Edge& edge : result.model.edges) {
        if (is_selected(edge) && edge.regulator != edge.target) edges.push_back(edge);
    }
    return edges;
}

Edge edge_of(const Result& result, GeneIndex regulator, GeneIndex target) {
    for (const Edge& edge : result.model.edges) {
        if (edge.regulator == regulator && edge.target == target) return edge;
    }
    return {};
}

/// At least 85% of the true edges with their signs, and at most a quarter as many others.
void expect_recovery(const Experiment& experiment, const Result& result) {
    double right = 0;
    double wrong = 0;
    for (const Edge& edge : selected(result)) {
        const bool is_true = edge.target >= experiment.regulators &&
                             edge.regulator == experiment.parent(edge.target) &&
                             edge.sign == Experiment::sign(edge.target);
        (is_true ? right : wrong) += 1;
    }
    EXPECT_GE(right, 0.85 * (experiment.genes - experiment.regulators));
    EXPECT_LE(wrong, 0.25 * (experiment.genes - experiment.regulators));
}

TEST(BayesSeries, FindsEdgesSignsAndKinetics) {
    const Experiment experiment;
    const Result result = infer(experiment.run());
    expect_recovery(experiment, result);
    EXPECT_THAT(result.notes, testing::IsEmpty());
    EXPECT_NEAR(result.number("perturbation_window"), 10, 0.7);
    EXPECT_NEAR(result.number("half_life"), 1.3, 0.5);
    EXPECT_GE(result.model.edges.size(), 12 * 11);
    for (const Edge& edge : result.model.edges) EXPECT_EQ(std::abs(edge.sign), 1);
}

TEST(BayesSeries, CopesWithUnequalStepsLengthsAndGaps) {
    const Experiment experiment{.irregular = true};
    Data data = experiment.run();
    for (std::size_t i = 0; i < data.values.size(); i += 7) data.values[i] = missing;
    std::fill_n(data.levels(4).begin(), data.series[0].sample_count, missing);
    expect_recovery(experiment, infer(data));
}

// Without a lag, co-regulated genes are harder to rule out, and a few pass the cutoff.
TEST(BayesSeries, MissesNoEdgeWithoutProteinLag) {
    const Experiment experiment{.protein_rate = 4};
    const Result result = infer(experiment.run());
    for (GeneIndex gene = experiment.regulators; gene < experiment.genes; ++gene) {
        EXPECT_GT(edge_of(result, experiment.parent(gene), gene).score, 0.9);
    }
    EXPECT_LE(selected(result).size(), 14);
}

TEST(BayesSeries, ReadsCountsOfAnyDepth) {
    const Experiment experiment;
    Data data = experiment.run();
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        for (double& level : data.levels(gene)) level = std::round(level * 100 * std::pow(2, gene));
    }
    expect_recovery(experiment, infer(data));
}

TEST(BayesSeries, TakesNoEdgesFromTheDepthOfSamples) {
    const Experiment experiment;
    Data data = experiment.run();
    // Most genes of a cell do not respond.
    Random random = test::seeded_random(6);
    while (data.gene_count() < 48) {
        data.genes.push_back("quiet" + std::to_string(data.gene_count()));
        for (SampleIndex i = 0; i < data.sample_count(); ++i)
            data.values.push_back(0.5 + 0.03 * random.normal());
    }
    for (SampleIndex i = 0; i < data.sample_count(); ++i) {
        const double depth = 1000 * std::exp(0.4 * random.normal());
        for (GeneIndex gene = 0; gene < data.gene_count(); ++gene)
            data.levels(gene)[i] = std::round(depth * data.levels(gene)[i]);
    }
    expect_recovery(experiment, infer(data));
}

TEST(BayesSeries, KeepsEachGenesOwnScaleDespiteALevelJustBelowZero) {
    const Experiment experiment;
    Data data = experiment.run();
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        for (double& level : data.levels(gene)) level *= 100 * std::pow(2, gene);
    }
    data.levels(4)[7] = 0;
    const Result clipped = infer(data);
    data.levels(4)[7] = -0.01;
    const Result negative = infer(data);
    expect_recovery(experiment, negative);
    EXPECT_NEAR(negative.number("half_life"), clipped.number("half_life"), 0.02);
}

// Fellow targets tell about their regulator's protein. Trusted in full, so many points make about
// two of them parents of each target.
TEST(BayesSeries, HoldsBackTheEvidenceOfVeryManySeries) {
    const Experiment experiment{.series = 200};
    const Result result = infer(experiment.run());
    for (GeneIndex gene = experiment.regulators; gene < experiment.genes; ++gene) {
        EXPECT_GT(edge_of(result, experiment.parent(gene), gene).score, 0.9);
    }
    EXPECT_LE(selected(result).size(), 9 + 13);
}

TEST(BayesSeries, ReadsLogarithms) {
    const Experiment experiment;
    Data data = experiment.run();
    for (double& value : data.values) value = std::log2(value + 0.01);
    const Result result = infer(data);
    expect_recovery(experiment, result);
    EXPECT_THAT(result.notes, testing::Contains(testing::HasSubstr("logarithms")));
}

TEST(BayesSeries, ReadsCellsInPseudotime) {
    const Experiment experiment;
    const Data clean = experiment.run();
    constexpr SampleIndex cells_per_point = 20;
    Random random = test::seeded_random(8);
    std::vector<std::vector<double>> levels(experiment.genes);
    for (GeneIndex gene = 0; gene < experiment.genes; ++gene) {
        for (SampleIndex cell = 0; cell < clean.sample_count() * cells_per_point; ++cell) {
            levels[gene].push_back(random.chance(0.1) ? 0
                                                      : clean.levels(gene)[cell / cells_per_point]);
        }
    }
    Data cells = test::level_series(levels);
    cells.series.clear();
    cells.times.clear();
    std::vector<double> times;
    for (SampleIndex cell = 0; cell < experiment.points * cells_per_point; ++cell)
        times.push_back(cell / 420.0);
    for (std::size_t i = 0; i < experiment.series; ++i)
        cells.add_series(BNI_SERIES_PSEUDOTIME, times);
    expect_recovery(experiment, infer(cells));
}

TEST(BayesSeries, TakesNoEdgesFromTheDepthOfSparseCells) {
    Random random = test::seeded_random(7);
    std::vector<std::vector<double>> levels(60);
    for (int cell = 0; cell < 200; ++cell) {
        const double depth = std::exp(0.6 * random.normal());
        for (std::size_t gene = 0; gene < levels.size(); ++gene) {
            const double mean = depth * (gene < 15 ? 30 : 0.4);
            levels[gene].push_back(
                std::round(std::max(mean + std::sqrt(mean) * random.normal(), 0.0)));
        }
    }
    Data data = test::level_series(levels);
    data.series[0].kind = BNI_SERIES_PSEUDOTIME;
    EXPECT_LT(selected(infer(data)).size(), 6);
}

TEST(BayesSeries, FitsRulesToTheWholeOfALongBranchInPseudotime) {
    // G0 is on in the second half, and G1 where G0 is off.
    constexpr int cells = 9000;
    std::vector<std::vector<double>> levels(2);
    for (int cell = 0; cell < cells; ++cell) {
        levels[0].push_back(cell);
        levels[1].push_back(cells - cell);
    }
    Data data = test::level_series(levels);
    data.series[0].kind = BNI_SERIES_PSEUDOTIME;
    Model prior{.genes = data.genes};
    prior.edges = {{0, 1, 1, -1, BNI_EDGE_REQUIRED}};
    const Rule rule = infer(data, &prior).model.rules[1];
    EXPECT_THAT(rule.regulators, testing::ElementsAre(0));
    EXPECT_THAT(rule.signs, testing::ElementsAre(-1));
}

TEST(BayesSeries, LearnsNothingFromAClampedTarget) {
    const Experiment experiment;
    Data data = experiment.run();
    data.perturbations = {lasting_perturbation(5, BNI_KNOCKOUT)};
    for (std::size_t index = 0; index < 3; ++index) {
        data.series[index].perturbation_count = 1;
        std::fill_n(&data.levels(5)[data.series[index].first_sample], experiment.points, 0);
    }
    const Result result = infer(data);
    expect_recovery(experiment, result);
    EXPECT_GT(edge_of(result, experiment.parent(5), 5).score, 0.9);
}

TEST(BayesSeries, SaysSoWhenTheDataHoldNoSignal) {
    Data data = Experiment{.genes = 30}.run();
    Random random = test::seeded_random(2);
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) random.shuffle(data.levels(gene));
    const Result result = infer(data);
    EXPECT_LT(selected(result).size(), 3);
    EXPECT_THAT(result.notes, testing::Contains(testing::HasSubstr("few edges")));
}

TEST(BayesSeries, DrawsFewEdgesFromDifferencesBetweenUnorderedSeries) {
    const Experiment experiment{.genes = 30};
    Data data = experiment.run();
    Random random = test::seeded_random(2);
    for (std::size_t first = 0; first < data.values.size(); first += experiment.points) {
        random.shuffle(std::span(data.values).subspan(first, experiment.points));
    }
    EXPECT_LT(selected(infer(data)).size(), experiment.genes / 3);
}

TEST(BayesSeries, ReadsTwoClearLevelsAsLogic) {
    // G0 and G1 are random, and G2 = G0 and not G1 a step later.
    Random random = test::seeded_random(4);
    std::vector<std::vector<double>> levels(3);
    bool next = false;
    for (int step = 0; step < 80; ++step) {
        const std::array<bool, 3> state{random.coin(), random.coin(), next};
        next = state[0] && !state[1];
        for (std::size_t gene = 0; gene < 3; ++gene)
            levels[gene].push_back((state[gene] ? 8 : 2) + 0.3 * random.normal());
    }
    const Result result = infer(test::level_series(levels));
    EXPECT_TRUE(std::isnan(result.number("half_life")));
    EXPECT_EQ(selected(result).size(), 2);
    EXPECT_EQ(edge_of(result, 0, 2).sign, 1);
    EXPECT_EQ(edge_of(result, 1, 2).sign, -1);
}

TEST(BayesSeries, GivesProbabilitiesForTinyAndExtremeData) {
    const std::vector<std::vector<std::vector<double>>> cases{
        {{1, 2}},
        {{1, 2}, {4, 3}},
        {{5, 5, 5}, {5, 5, 5}},
        {{1, missing, 3}, {missing, missing, missing}, {missing, 2, missing}, {0, 0, 1}},
        {{1e300, 0, 1e299, 5}, {-1e300, 1e300, 0, 1}, {1e-300, 2e-300, 0, 0}},
        {{1, 2, 3, 4, 5, 6}, {1, 2, 3, 4, 5, 6}, {6, 5, 4, 3, 2, 1}}};
    for (const auto& levels : cases) {
        const Result result = infer(test::level_series(levels));
        EXPECT_EQ(result.model.rules.size(), levels.size());
        for (const Edge& edge : result.model.edges) EXPECT_TRUE(edge.score >= 0 && edge.score <= 1);
    }
}

TEST(BayesSeries, ScreensManyRegulatorsAlikeOnAnyThreads) {
    const Experiment experiment{.genes = 520, .regulators = 10, .series = 10};
    const Data data = with_bits(experiment.run());
    std::vector<GeneIndex> regulators(130);
    std::iota(regulators.begin(), regulators.end(), 0);
    const Inputs inputs{.data = &data, .regulators = regulators};
    const Result one = test::run_plugin("bayes sweeps=12 chains=2", inputs);
    const Result three = test::run_plugin("bayes sweeps=12 chains=2", inputs, {.threads = 3});
    EXPECT_LE(one.model.edges.size(), 520 * 50);
    EXPECT_TRUE(
        std::ranges::equal(one.model.edges, three.model.edges, [](const Edge& a, const Edge& b) {
            return a.regulator == b.regulator && a.target == b.target && a.score == b.score &&
                   a.flags == b.flags;
        }));
    std::size_t right = 0;
    for (const Edge& edge : selected(one))
        right += edge.regulator == experiment.parent(edge.target) ? 1 : 0;
    EXPECT_GT(right, 400);
}

TEST(BayesSeries, KeepsToTheRegulatorList) {
    const Data data = with_bits(Experiment().run());
    const std::vector<GeneIndex> regulators{0, 1};
    const Result result = test::run_plugin(quick, {.data = &data, .regulators = regulators});
    EXPECT_GE(selected(result).size(), 6);
    for (const Edge& edge : result.model.edges)
        EXPECT_TRUE(edge.regulator < 2 || edge.regulator == edge.target);
}

TEST(BayesSeries, ObeysRequiredAndForbiddenEdgesAndEveryEdgeMatters) {
    const Data data = Experiment{.genes = 18}.run();
    Model prior{.genes = data.genes};
    prior.edges = {{0, 3, 0, 0, BNI_EDGE_FORBIDDEN}, {7, 7, 1, 0, BNI_EDGE_REQUIRED}};
    // More parents than a regression takes.
    for (GeneIndex gene = 0; gene < 14; ++gene)
        prior.edges.push_back({gene, 17, 1, -1, BNI_EDGE_REQUIRED});
    const Result result = infer(data, &prior);
    EXPECT_FALSE(is_selected(edge_of(result, 0, 3)));
    EXPECT_TRUE(is_selected(edge_of(result, 7, 7)));
    for (GeneIndex gene = 0; gene < 14; ++gene) {
        const Edge edge = edge_of(result, gene, 17);
        EXPECT_TRUE(is_selected(edge) && edge.score == 1 && edge.sign == -1) << gene;
    }
    for (const Rule& rule : result.model.rules) {
        for (const Sign sign : derive_signs(rule)) EXPECT_EQ(std::abs(sign), 1);
    }
}

TEST(BayesSeries, TrustsAPriorAsFarAsTheDataBearItOut) {
    const Experiment experiment{.genes = 24};
    const Data data = experiment.run();
    Model good{.genes = data.genes};
    Model bad = good;
    for (GeneIndex gene = experiment.regulators; gene < experiment.genes; ++gene) {
        good.edges.push_back({experiment.parent(gene), gene, 1, 0, 0});
        bad.edges.push_back({experiment.parent(gene + 1), gene, 1, 0, 0});
    }
    EXPECT_GT(infer(data, &good).number("prior_trust"), 0.8);
    const Result misled = infer(data, &bad);
    EXPECT_LT(misled.number("prior_trust"), 0.2);
    for (const Edge& edge : good.edges)
        EXPECT_TRUE(is_selected(edge_of(misled, edge.regulator, edge.target)));
    for (const Edge& edge : bad.edges)
        EXPECT_LT(edge_of(misled, edge.regulator, edge.target).score, 0.8);
}

}  // namespace bni::bayes::series_test
