#include <bni/error.hpp>
#include <cmath>

#include "data/dataset.hpp"
#include "kinetic_fixtures.hpp"
#include "support/files.hpp"

namespace bni::kinetic_test {

using namespace kinetic_fixtures;
using testing::AllOf;
using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;
using testing::ThrowsMessage;

const std::string noise_free = "intrinsic_noise=0 noise=0 ";

double largest_difference(const Data& a, SampleIndex first, const Data& b) {
    double largest = 0;
    for (GeneIndex gene = 0; gene < b.gene_count(); ++gene) {
        for (SampleIndex sample = 0; sample < b.sample_count(); ++sample) {
            largest = std::max(largest,
                               std::abs(a.levels(gene)[first + sample] - b.levels(gene)[sample]));
        }
    }
    return largest;
}

std::map<std::string, Sign> signs_of(const Model& network) {
    std::map<std::string, Sign> signs;
    for (const Edge& edge : network.edges) {
        signs[network.genes[edge.regulator] + ">" + network.genes[edge.target]] = edge.sign;
    }
    return signs;
}

TEST(Kinetic, ReproducesGeneNetWeaver) {
    SKIP_WITHOUT_DATA("review");
    double wild_type_error = 0;
    double series_error = 0;
    for (const char* name :
         {"16-1", "16-2", "16-3", "32-1", "32-2", "32-3", "64-1", "64-2", "64-3"}) {
        const Path folder = test::reference_path(fmt::format("review/ecoli-{}", name));
        const std::vector<Item> items{
            document("kinetics.xml", read_file(folder / "kinetics.xml")),
            document("perturbations.tsv", read_file(folder / "perturbations.tsv"))};
        const Result ours =
            test::run_plugin("kinetic preset=review experiments=wildtype,timeseries " + noise_free,
                             {.items = items});
        const Dataset wild_type = read_dataset({.wildtype = folder / "nonoise_wildtype.tsv"});
        const Dataset series = read_dataset(
            {.timeseries = folder / "nonoise_timeseries.tsv", .gold = folder / "gold_signed.tsv"});
        ASSERT_EQ(ours.data.genes, series.data.genes);
        ASSERT_EQ(ours.data.sample_count(), 1 + series.data.sample_count());
        EXPECT_EQ(signs_of(ours.model), signs_of(series.gold.value_or(Model()))) << name;
        wild_type_error =
            std::max(wild_type_error, largest_difference(ours.data, 0, wild_type.data));
        series_error = std::max(series_error, largest_difference(ours.data, 1, series.data));
    }
    EXPECT_LT(wild_type_error, 1e-6);
    EXPECT_LT(series_error, 1e-4);
    RecordProperty("errors", fmt::format("{:.1e} {:.1e}", wild_type_error, series_error));
}

GeneText target_of_three(const char* name, bool complex) {
    return {name,
            {"a", "b", "c"},
            {{"bindsAsComplex_1", complex},
             {"numActivators_1", 2},
             {"numDeactivators_1", 1},
             {"a_0", 0.1},
             {"a_1", 0.9},
             {"k_1", 0.25},
             {"n_1", 2},
             {"k_2", 0.4},
             {"n_2", 1},
             {"k_3", 0.6},
             {"n_3", 3}}};
}

std::string small_model() {
    return sbml_of({{"a", {}, {{"a_0", 0.5}}},
                    {"b", {}, {{"a_0", 0.8}}},
                    {"c", {}, {{"a_0", 0.3}}},
                    target_of_three("single_binding", false),
                    target_of_three("complex", true)});
}

TEST(Kinetic, ModulesFollowTheirFormulas) {
    const Data data =
        simulate_sbml(noise_free + "experiments=wildtype interval=1000", small_model()).data;
    // The odds of binding are 4, 2 and 1/8.
    EXPECT_NEAR(data.levels(3)[0], 0.1 + 0.8 * 8 / (5 * 3 * 1.125), 2e-7);
    EXPECT_NEAR(data.levels(4)[0], 0.1 + 0.8 * 8 / (1 + 8 + 1), 2e-7);
}

TEST(Kinetic, RunsAGivenDesign) {
    Data design{.genes = {"a"}};
    const Perturbation pulse{0, BNI_KNOCKDOWN, 0.25, 10, 35};
    design.add_series(BNI_SERIES_TIME, std::vector<double>{0, 10, 30, 70}, {&pulse, 1});
    const std::vector<Item> items{document("kinetics.xml", sbml_of({{"a", {}, {{"a_0", 1}}}}))};
    const auto loss = [](double time) { return 0.75 * (1 - std::exp(-0.03 * time)); };
    const std::vector<double> expected{1, 1, 1 - loss(20), 1 - loss(25) * std::exp(-0.03 * 35)};
    for (const auto& [settings, error] :
         {std::pair("intrinsic_noise=0", 2e-7), {"intrinsic_noise=1e-6 substeps=20", 1e-3}}) {
        const Result result = test::run_plugin(fmt::format("kinetic noise=0 {}", settings),
                                               {.data = &design, .items = items});
        EXPECT_THAT(result.data.values, Pointwise(DoubleNear(error), expected));
    }
}

// A steady state integrates a part of the network, and a time series all of it.
TEST(Kinetic, AMutantIsItsTimeSeriesAtTheFirstSampleAtRest) {
    const Model network = module_of(20);
    const std::string design = noise_free + "points=41 experiments=";
    const Data steady = simulate(design + "knockouts,knockdowns", network).data;
    const Data series = simulate(design + "knockout_timeseries,knockdown_timeseries", network).data;
    const Data protein =
        simulate(design + "knockout_timeseries,knockdown_timeseries molecule=protein", network)
            .data;
    for (SampleIndex mutant = 0; mutant < steady.sample_count(); ++mutant) {
        const auto moves = [&](const Data& data, SampleIndex sample) {
            for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
                const double now = data.levels(gene)[sample];
                if (std::abs(now - data.levels(gene)[sample - 1]) > 1e-5 + 1e-3 * now) return true;
            }
            return false;
        };
        SampleIndex sample = 41 * mutant + 1;
        while (sample % 41 != 40 && (moves(series, sample) || moves(protein, sample))) ++sample;
        for (GeneIndex gene = 0; gene < steady.gene_count(); ++gene) {
            ASSERT_NEAR(steady.levels(gene)[mutant], series.levels(gene)[sample], 1e-5) << mutant;
        }
    }
}

TEST(Kinetic, FaintNoiseFollowsTheOde) {
    const Model network = module_of(30);
    const std::string design = "experiments=timeseries series=3 points=11 noise=0 ";
    EXPECT_LT(
        largest_difference(simulate(design + "intrinsic_noise=1e-6 substeps=10", network).data, 0,
                           simulate(design + "intrinsic_noise=0", network).data),
        0.02);
}

TEST(Kinetic, ItsOwnSbmlGivesTheSameDataOnAnyThreads) {
    const Result drawn = simulate("", module_of(20), {.threads = 3});
    const Result read = simulate_sbml("", find_item(drawn.items, "kinetics.xml")->text);
    EXPECT_EQ(read.data.values, drawn.data.values);
    EXPECT_EQ(signs_of(read.model), signs_of(drawn.model));
    EXPECT_EQ(std::ranges::max(drawn.data.values), 1);
}

TEST(Kinetic, DualKnockoutsAreThePairsWithMostSharedTargets) {
    Model network = fan(3, 1, BNI_SIGN_POSITIVE);
    network.edges.push_back({1, 0, 1, BNI_SIGN_NEGATIVE, BNI_EDGE_SELECTED});
    network.edges.push_back({2, 0, 1, BNI_SIGN_NEGATIVE, BNI_EDGE_SELECTED});
    EXPECT_THAT(
        simulate("experiments=dualknockouts", network).data.samples,
        testing::ElementsAre("dualknockouts:G1+G2", "dualknockouts:G0+G1", "dualknockouts:G0+G2"));
    EXPECT_THROW(simulate("experiments=dualknockouts", unconnected(2)), Error);
}

TEST(Kinetic, ManyRegulatorsKeepTheTableSmallAndTheLevelsFinite) {
    for (const GeneIndex inputs : {30, 300}) {
        const Result result =
            simulate("experiments=timeseries series=1 points=3", fan(inputs, 1, BNI_SIGN_UNKNOWN));
        EXPECT_FALSE(drawn_parameters(result).back().contains("a_4096"));
        EXPECT_EQ(result.model.edges.size(), inputs);
        EXPECT_THAT(result.data.values, testing::Each(AllOf(testing::Ge(0), testing::Le(1))));
    }
}

TEST(Kinetic, AFailureNamesTheNetworkAndTheExperiment) {
    const std::string stiff = sbml_of({{"fast", {}, {{"a_0", 1}}, 1e7}});
    EXPECT_THAT([&] { simulate_sbml(noise_free + "experiments=knockdowns", stiff); },
                ThrowsMessage<Error>(AllOf(HasSubstr("network 'tiny'"), HasSubstr("experiment '"),
                                           HasSubstr("CVODE"))));
    const std::string huge = sbml_of({{"big", {}, {{"a_0", 1}, {"max", 1e50}}}});
    EXPECT_THAT([&] { simulate_sbml("experiments=wildtype", huge); },
                ThrowsMessage<Error>(HasSubstr("network 'tiny' failed in experiment 'wildtype'")));
    const std::string quick = sbml_of({{"quick", {}, {{"a_0", 1}}, 0.9}});
    EXPECT_THAT([&] { simulate_sbml("experiments=wildtype", quick); },
                ThrowsMessage<Error>(HasSubstr("set substeps to 4")));
}

TEST(Kinetic, BadInputIsRefusedWithItsLine) {
    const auto refusal = [](const std::string& sbml, const char* message) {
        EXPECT_THAT([&] { simulate_sbml("", sbml); }, ThrowsMessage<Error>(HasSubstr(message)));
    };
    refusal("<sbml>\n<model>", "kinetics.xml:2: not XML");
    refusal(sbml_of({{"a", {}, {{"a_0", 2}}}}), "kinetics.xml:5: a_0 is '2'");
    refusal(sbml_of({{"a", {}, {}}}),
            "kinetics.xml:4: the reaction 'a_synthesis' has no parameter");
    refusal(sbml_of({{"a", {"b"}, {}}}), "'b' is no species");

    const std::vector<Item> items{document("kinetics.xml", sbml_of({{"a", {}, {{"a_0", 1}}}})),
                                  document("perturbations.tsv", "\"a\"\r\n\r\n-0,5\r\nx\r\n")};
    EXPECT_THAT([&] { test::run_plugin("kinetic", {.items = items}); },
                ThrowsMessage<Error>(HasSubstr("perturbations.tsv:4: 'x' is not a number")));
    EXPECT_THAT([] { simulate("experiments=knockout", unconnected(2)); },
                ThrowsMessage<Error>(HasSubstr("choose from wildtype, knockouts")));
    EXPECT_THAT([] { simulate("series=1000000", unconnected(2)); },
                ThrowsMessage<Error>(HasSubstr("too many")));
}

}  // namespace bni::kinetic_test
