#include <bni/edges.hpp>
#include <bni/error.hpp>
#include <cmath>
#include <fstream>
#include <map>
#include <sstream>

#include "data/edge_list.hpp"
#include "models/model_file.hpp"
#include "support/files.hpp"
#include "support/harness.hpp"

namespace bni::structure_test {

using testing::DoubleEq;
using testing::ElementsAre;

constexpr std::uint32_t selected = BNI_EDGE_SELECTED;

Model network(GeneIndex genes, std::vector<Edge> edges, std::uint32_t flags = 0) {
    Model model{.edges = std::move(edges), .flags = flags};
    for (GeneIndex gene = 0; gene < genes; ++gene)
        model.genes.push_back("G" + std::to_string(gene));
    complete_model(model);
    return model;
}

Result score(const Model& model, const Model& gold, const std::string& convention = "directed") {
    return test::run_plugin("structure convention=" + convention,
                            {.model = &model, .reference = &gold});
}

std::vector<double> counts(const Result& result) {
    return {result.number("tp"), result.number("fp"), result.number("fn"), result.number("tn")};
}

Model small_gold() {
    return network(4, {{0, 1, 1, 1, selected},
                       {1, 2, 1, -1, selected},
                       {2, 3, 1, 1, selected},
                       {3, 3, 1, 1, selected}});
}

/// Right; of the wrong sign; the wrong way round; a true self-loop; and one below the cut-off.
Model small_model() {
    return network(4, {{0, 1, 0.9, 1, selected},
                       {1, 2, 0.8, 1, selected},
                       {3, 2, 0.8, 1, selected},
                       {3, 3, 0.7, 1, selected},
                       {0, 3, 0.1, 0, 0}});
}

TEST(Structure, ScoresAWorkedExample) {
    const Result result = score(small_model(), small_gold());
    EXPECT_THAT(counts(result), ElementsAre(2, 1, 1, 8));
    for (const auto& [name, value] :
         std::map<std::string, double>{{"edges", 3},
                                       {"precision", 2.0 / 3},
                                       {"recall", 2.0 / 3},
                                       {"f1", 2.0 / 3},
                                       {"accuracy", 10.0 / 12},
                                       {"mcc", 15.0 / 27},
                                       {"bm", 2.0 / 3 - 1.0 / 9},
                                       {"aupr", (1 + 2.0 / 3 + 0.25) / 3},
                                       {"auroc", (9 + 8.5 + 3.5) / 27},
                                       {"precision_chance", 0.25},
                                       {"recall_chance", 0.25},
                                       {"f1_chance", 0.25},
                                       {"accuracy_chance", 0.625},
                                       {"aupr_chance", 0.25},
                                       {"auroc_chance", 0.5}}) {
        EXPECT_NEAR(result.number(name), value, 1e-12) << name;
    }
    EXPECT_EQ(find_item(result.items, "convention")->text, "directed");
    EXPECT_THAT(find_item(result.items, "pr_precision")->numbers,
                ElementsAre(1, DoubleEq(2.0 / 3), 0.25));
}

TEST(Structure, ConventionsCountDifferentCandidates) {
    EXPECT_THAT(counts(score(small_model(), small_gold(), "signed")), ElementsAre(1, 2, 2, 19));
    EXPECT_THAT(counts(score(small_model(), small_gold(), "review")), ElementsAre(4, 0, 0, 6));

    const Model partly_signed = network(4, {{0, 1, 1, 0, selected}, {1, 2, 1, 2, selected}});
    EXPECT_THAT(counts(score(small_model(), partly_signed, "signed")), ElementsAre(1, 1, 1, 19));
    EXPECT_THROW(score(small_model(), network(4, {{0, 1, 1, 0, selected}}), "signed"), Error);
}

TEST(Structure, AReferenceOfListedPairsIsSilentOnTheOthers) {
    const Model gold = network(4, {{0, 1, 1, 0, selected}, {3, 2, 0, 0, 0}, {2, 0, 0, 0, 0}},
                               BNI_MODEL_LISTED_PAIRS);
    EXPECT_THAT(counts(score(small_model(), gold)), ElementsAre(1, 1, 0, 1));
}

TEST(Structure, TheOrderOfEdgesAndRepeatsChangeNothing) {
    Model untidy = small_model();
    std::ranges::reverse(untidy.edges);
    Model repeating = untidy;
    repeating.edges.push_back({0, 1, 0.05, 1, 0});
    for (const char* convention : {"directed", "signed", "review"}) {
        const Result expected = score(small_model(), small_gold(), convention);
        for (const Model* model : {&untidy, &repeating}) {
            const Result result = score(*model, small_gold(), convention);
            EXPECT_EQ(counts(result), counts(expected)) << convention;
            EXPECT_EQ(result.number("aupr"), expected.number("aupr")) << convention;
        }
    }
}

TEST(Structure, RefusesAReferenceOfOtherGenes) {
    EXPECT_THROW(score(network(5, {{4, 0, 1, 1, selected}}), small_gold()), Error);
}

TEST(Structure, AnEmptyNetworkScoresZeroOrChance) {
    const Result result = score(network(4, {}), small_gold());
    for (const char* name : {"precision", "recall", "f1", "mcc", "bm"}) {
        EXPECT_EQ(result.number(name), 0) << name;
    }
    EXPECT_EQ(result.number("aupr"), 0.25);
    EXPECT_EQ(result.number("auroc"), 0.5);
    EXPECT_TRUE(std::isnan(score(small_model(), network(4, {})).number("aupr")));
}

TEST(Structure, RankingScoresEqualTheirDefinitionsOverAllPairs) {
    constexpr GeneIndex genes = 30;
    Random random = test::seeded_random(1);
    std::vector<Edge> ranked;
    std::vector<Edge> truth;
    std::vector<double> of_true;
    std::vector<double> of_false;
    for (GeneIndex pair = 0; pair < genes * genes; ++pair) {
        const bool is_true = random.chance(0.3);
        const double value = random.chance(0.2) ? -infinity : random.below(is_true ? 300 : 200) - 9;
        if (value != -infinity) ranked.push_back({pair / genes, pair % genes, value, 0, 0});
        if (is_true) truth.push_back({pair / genes, pair % genes, 1, 0, selected});
        if (pair / genes != pair % genes) (is_true ? of_true : of_false).push_back(value);
    }
    double precisions = 0;
    double wins = 0;
    for (const double value : of_true) {
        const auto reaches = [&](double other) { return other >= value; };
        const double hits = std::ranges::count_if(of_true, reaches);
        precisions += hits / (hits + std::ranges::count_if(of_false, reaches));
        for (const double other : of_false) wins += value == other ? 0.5 : value > other;
    }
    const Result result =
        score(network(genes, ranked, BNI_MODEL_RANKING_ONLY), network(genes, truth));
    EXPECT_NEAR(result.number("aupr"), precisions / of_true.size(), 1e-12);
    EXPECT_NEAR(result.number("auroc"), wins / of_true.size() / of_false.size(), 1e-12);
    EXPECT_TRUE(std::isnan(result.number("mcc")));
    const std::vector<double>& recall = find_item(result.items, "pr_recall")->numbers;
    EXPECT_LE(recall.size(), 101U);
    EXPECT_EQ(recall.back(), 1);
}

TEST(Structure, NeedsNoTableOfPairs) {
    const Model model = network(100'000, {{0, 99'999, 1, 0, selected}});
    EXPECT_THAT(counts(score(model, model)), ElementsAre(1, 0, 0, 1e5 * 99'999 - 1));
}

TEST(Structure, GivesTheReviewsPublishedScores) {
    SKIP_WITHOUT_DATA("review/published_scores.tsv");
    std::ifstream table(test::reference_path("review/published_scores.tsv"));
    int checked = 0;
    for (std::string line; std::getline(table, line);) {
        std::istringstream row(line);
        std::array<std::string, 6> cells;
        for (std::string& cell : cells) row >> cell;
        const Path folder = test::reference_path("review/ecoli-" + cells[0] + '-' + cells[1]);
        const Path path = folder / "published" / (cells[3] + "_fold" + cells[2] + ".bnet");
        if (!exists(path)) continue;
        std::vector<std::string> notes;
        const Model model = read_model(path, notes).model;
        const Model gold =
            map_onto_genes(parse_network("gold.tsv", read_file(folder / "gold.tsv"), notes),
                           model.genes)
                .model;
        const Result result = score(model, gold, "review");
        double published = 0;
        for (const char* name : {"edges", "precision", "recall", "f1", "mcc"}) {
            row >> published;
            EXPECT_NEAR(result.number(name), published, 1e-6) << path << ' ' << name;
        }
        row >> published;
        EXPECT_NEAR(score(model, gold).number("mcc"), published, 1e-6) << path;
        ++checked;
    }
    EXPECT_EQ(checked, 9);
}

}  // namespace bni::structure_test
