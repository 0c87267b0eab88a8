#include "data/dataset.hpp"
#include "plugins/inference/cga-bni/constraints.cpp"
#include "steady_states.hpp"

namespace bni::cga_bni_test {

using namespace test;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

cga::Constraints reference_constraints(const Data& data) {
    return find_constraints(data, cga::Correlation(data), Candidates({.data = &data}),
                            {.unchanged_mutants = true});
}

std::vector<std::string> names(const Data& data, std::span<const cga::Constraint> constraints) {
    std::vector<std::string> texts;
    for (const cga::Constraint& one : constraints) {
        texts.push_back(data.genes[one.source] + (one.positive ? "+" : "-") +
                        data.genes[one.target]);
    }
    return texts;
}

/// The structure scores of one run on a reference data set.
Result scores(const std::string& plugin, const std::string& folder) {
    const Dataset set = read_dataset({reference_path(folder)});
    const Model model = run_plugin(plugin, {.data = &set.data}).model;
    return run_plugin("structure", {.model = &model, .reference = &set.gold.value()});
}

/// G0 activates G1, which represses G2. G3 is idle.
Data cascade() { return steady_states({"1101", "0011", "1011", "1101", "1100"}, {0, 1, 2, 3}); }

TEST(CgaBni, ConstraintsEqualThoseOfTheAuthorsProgram) {
    SKIP_WITHOUT_DATA("dream3-boolean");
    const Data small = read_dataset({reference_path("dream3-boolean/ecoli1-10")}).data;
    const cga::Constraints few = reference_constraints(small);
    EXPECT_THAT(names(small, few.direct),
                ElementsAre("G2-G1", "G2-G3", "G2-G6", "G8-G7", "G9+G5", "G10-G7"));
    EXPECT_THAT(names(small, few.indirect), ElementsAre("G3+G4"));

    const Dataset large = read_dataset({reference_path("dream3-boolean/ecoli1-100")});
    const cga::Constraints many = reference_constraints(large.data);
    EXPECT_EQ(many.direct.size(), 76);
    EXPECT_EQ(many.indirect.size(), 142);
    const auto is_true = [&](const cga::Constraint& one) {
        return std::ranges::any_of(large.gold.value().edges, [&](const Edge& edge) {
            return edge.regulator == one.source && edge.target == one.target && is_selected(edge);
        });
    };
    EXPECT_EQ(std::ranges::count_if(many.direct, is_true), 63);
}

TEST(CgaBni, ReferencePresetMatchesTheAuthorsProgramOnTenGenes) {
    SKIP_WITHOUT_DATA("dream3-boolean");
    double precision = 0;
    double recall = 0;
    for (const std::string network : {"ecoli1", "ecoli2", "yeast1", "yeast2", "yeast3"}) {
        const Result result =
            scores("cga-bni preset=reference-dream3", "dream3-boolean/" + network + "-10");
        precision += result.number("precision") / 5;
        recall += result.number("recall") / 5;
    }
    EXPECT_NEAR(precision, 0.60, 0.05);
    EXPECT_NEAR(recall, 0.47, 0.05);
}

TEST(CgaBni, EColiConstraintsGiveThePublishedRecall) {
    SKIP_WITHOUT_DATA("ecoli-925");
    const Result result =
        scores("cga-bni preset=reference-ecoli random_starts=0 generations=0", "ecoli-925");
    EXPECT_NEAR(result.number("precision"), 0.254, 0.03);
    EXPECT_NEAR(result.number("recall"), 0.333, 0.001);
}

TEST(CgaBni, DefaultsFindAThirdOfAHundredGenesNetwork) {
    SKIP_WITHOUT_DATA("dream3-boolean");
    EXPECT_GE(scores("cga-bni", "dream3-boolean/ecoli2-100").number("f1"), 0.35);
}

TEST(CgaBni, EveryPresetExplainsACascade) {
    const Data data = cascade();
    for (const std::string preset : {"", " preset=paper", " preset=reference-rbn"}) {
        const Result result = run_plugin("cga-bni" + preset, {.data = &data});
        EXPECT_THAT(signed_edges(result.model), testing::IsSupersetOf({"G0+G1", "G1-G2"}));
        EXPECT_EQ(plain_attractor_accuracy(result.model, data), 1) << preset;
    }
}

TEST(CgaBni, HonoursAPrior) {
    const Data data = cascade();
    Model prior{data.genes};
    prior.edges = {{3, 1, 1, BNI_SIGN_POSITIVE, BNI_EDGE_REQUIRED},
                   {0, 2, 0, BNI_SIGN_UNKNOWN, BNI_EDGE_FORBIDDEN}};
    const auto edges = signed_edges(run_plugin("cga-bni", {.data = &data, .prior = &prior}).model);
    EXPECT_THAT(edges, Contains("G3+G1"));
    EXPECT_THAT(edges, Not(Contains("G0-G2")));
}

/// Whether a walk of the constraint's sign joins its genes, by relaxing all edges in rounds.
bool has_path(const Model& model, const cga::Constraint& constraint) {
    std::set<std::pair<GeneIndex, bool>> reached{{constraint.source, true}};
    for (std::size_t round = 0; round < 2 * model.genes.size(); ++round) {
        for (const Edge& edge : model.edges) {
            for (const bool positive : {false, true}) {
                if (!reached.contains({edge.regulator, positive})) continue;
                reached.emplace(edge.target, positive == (edge.sign == BNI_SIGN_POSITIVE));
            }
        }
    }
    return reached.contains({constraint.target, constraint.positive});
}

TEST(CgaBni, KeepsItsConstraintsAndScoresAsAPlainSimulationDoes) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        Random random = seeded_random(seed);
        const Data data = random_knockouts(12, 12, random);
        const std::string plugin =
            std::string("cga-bni alpha=0.1 beta=0.5 edge_cost=0 connect=true generations=60 ") +
            (seed % 2 == 0 ? "mutations=uniform" : "mutations=guided");
        const Result result = run_plugin(plugin, {.data = &data});
        EXPECT_NEAR(result.number("fitness"), plain_attractor_accuracy(result.model, data), 1e-5);
        const auto demands =
            find_constraints(data, cga::Correlation(data), Candidates({.data = &data}), {});
        const auto edges = signed_edges(result.model);
        EXPECT_THAT(edges, testing::IsSupersetOf(names(data, demands.direct)));
        for (const auto& demand : demands.indirect) EXPECT_TRUE(has_path(result.model, demand));
        EXPECT_EQ(signed_edges(run_plugin(plugin, {.data = &data}, {.threads = 2}).model), edges);
    }
}

TEST(CgaBni, RefusesDataWithoutMutantsOrWildTypes) {
    const auto run_on = [](const Data& data) {
        return [&data] { run_plugin("cga-bni", {.data = &data}); };
    };
    const Data unlabelled = steady_states({"10", "01"});
    EXPECT_THAT(run_on(unlabelled), testing::ThrowsMessage<Error>(HasSubstr("perturbation")));
    Data orphan = cascade();
    orphan.series[1].base = BNI_NONE;
    EXPECT_THAT(run_on(orphan), testing::ThrowsMessage<Error>(HasSubstr("wild type")));
}

}  // namespace bni::cga_bni_test
