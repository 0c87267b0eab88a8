#include "generate/generate.hpp"

#include <nlohmann/json.hpp>

#include <set>

#include "support/harness.hpp"
#include "support/json.hpp"
#include "support/text.hpp"
#include "worker/discovery.hpp"

namespace bni::generate_test {

using testing::HasSubstr;

test::Outcome generate(const Path& folder, const std::string& options) {
    std::vector<std::string> arguments = split_words(options);
    arguments.insert(arguments.begin(), {"generate", "-o", folder});
    return test::run_bni(arguments);
}

std::set<std::string> names_in(const Path& folder) {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        names.insert(entry.path().filename());
    }
    return names;
}

/// Every sample with its time, perturbations and levels, in an order that the design does not
/// decide.
std::multiset<std::vector<double>> samples_of(const Data& data) {
    std::multiset<std::vector<double>> samples;
    for (const Series& series : data.series) {
        for (SampleIndex point = 0; point < series.sample_count; ++point) {
            const SampleIndex sample = series.first_sample + point;
            std::vector<double> row{data.times[sample], series.base == BNI_NONE ? 0.0 : 1.0};
            for (const Perturbation& applied : data.perturbations_of(series)) {
                row.push_back(10.0 * applied.gene + applied.kind);
            }
            std::sort(row.begin() + 2, row.end());
            for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
                row.push_back(data.levels(gene)[sample]);
            }
            samples.insert(row);
        }
    }
    return samples;
}

std::set<std::pair<GeneIndex, GeneIndex>> true_pairs(const Dataset& dataset) {
    std::set<std::pair<GeneIndex, GeneIndex>> pairs;
    for (const Edge& edge : dataset.gold.value_or(Model()).edges) {
        if (is_selected(edge) && edge.regulator != edge.target) {
            pairs.emplace(edge.regulator, edge.target);
        }
    }
    return pairs;
}

TEST(Generate, TheFolderReadsBackAsTheDataSetOfAStudy) {
    const Catalogue catalogue = discover_plugins({});
    for (const auto& [generator, settings] : std::vector<std::pair<std::string, std::string>>{
             {"subnetwork", "genes=12"},
             {"subnetwork", "genes=8 preset=review"},
             {"subnetwork", "genes=8 experiments=multifactorial"},
             {"subnetwork", "genes=8 experiments=knockout_timeseries,dualknockouts points=3"},
             {"barabasi-albert", "genes=12 preset=reference flip_rate=0.1"}}) {
        SCOPED_TRACE(settings);
        const test::Scratch folder;
        std::string options = "--generator " + generator;
        for (const std::string& setting : split_words(settings)) options += " --set " + setting;
        ASSERT_EQ(generate(folder.path(), options).status, 0);
        const Dataset read = read_dataset({.path = folder.path()});
        Runner runner;
        const Dataset made = generate_dataset(
            plan_generation(catalogue, {generator, "", parse_settings(split_words(settings))}),
            runner);
        EXPECT_EQ(read.data.genes, made.data.genes);
        EXPECT_EQ(read.data.was_binary, made.data.was_binary);
        EXPECT_TRUE(samples_of(read.data) == samples_of(made.data));
        EXPECT_EQ(true_pairs(read), true_pairs(made));
        EXPECT_THAT(true_pairs(read), testing::Not(testing::IsEmpty()));
        EXPECT_THAT(read.regulators, testing::IsEmpty());
    }
}

TEST(Generate, ANewBenchmarkLeavesNothingOfTheOldOne) {
    const test::Scratch folder;
    folder.write("notes.txt", "mine");
    ASSERT_EQ(generate(folder.path(), "--genes 10").status, 0);
    EXPECT_THAT(names_in(folder.path()),
                testing::IsSupersetOf({"timeseries.tsv", "knockouts.tsv", "knockdowns.tsv",
                                       "wildtype.tsv", "dualknockouts.tsv", "multifactorial.tsv"}));
    const test::Outcome second = generate(folder.path(), "--genes 6 --preset review --json");
    EXPECT_EQ(parse_json(second.out, "output")["samples"], 560);
    EXPECT_THAT(names_in(folder.path()),
                testing::ElementsAre("generation.json", "gold.tsv", "gold_signed.tsv",
                                     "kinetics.xml", "normalization_constant.tsv", "notes.txt",
                                     "perturbations.tsv", "regulators.txt", "timeseries.tsv"));
}

TEST(Generate, LeavesAFolderWithTheUsersDataAlone) {
    for (const char* name : {"Expression.csv", "kinetics.xml"}) {
        const test::Scratch folder;
        const Path file = folder.write(name, "mine");
        const test::Outcome outcome = generate(folder.path(), "--genes 6");
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr(name));
        EXPECT_THAT(names_in(folder.path()), testing::ElementsAre(name));
        EXPECT_EQ(read_file(file), "mine");
    }
}

TEST(Generate, ItsKineticsAndPerturbationsReplayItsSeries) {
    const test::Scratch scratch;
    const std::string exact = "--preset review --set noise=0 --set intrinsic_noise=0 ";
    ASSERT_EQ(generate(scratch / "first", exact + "--genes 8").status, 0);
    const std::string first = scratch / "first";
    ASSERT_EQ(generate(scratch / "again", exact + "--seed 9 --kinetics " + first +
                                              "/kinetics.xml --perturbations " + first +
                                              "/perturbations.tsv")
                  .status,
              0);
    for (const char* name : {"timeseries.tsv", "gold_signed.tsv"}) {
        EXPECT_EQ(read_file(scratch / "again" / name), read_file(scratch / "first" / name));
    }
}

TEST(Generate, PerturbationsMayComeFromASpreadsheet) {
    const test::Scratch scratch;
    const std::string edges = scratch.write("edges.tsv", "=a\tb\n");
    ASSERT_EQ(generate(scratch / "first", "--source " + edges).status, 0);
    const std::string options = "--kinetics " + (scratch / "first/kinetics.xml").string() +
                                " --perturbations " + (scratch / "shifts.csv").string();
    scratch.write("shifts.csv", "b;'=a\r\n0,5;0,5\r\n-0,25;-0,25\r\n");
    ASSERT_EQ(generate(scratch / "again", options).status, 0);
    EXPECT_THAT(read_file(scratch / "again/perturbations.tsv"),
                testing::AllOf(HasSubstr("'=a"), testing::EndsWith("\n0.5\t0.5\n-0.25\t-0.25\n")));
    scratch.write("shifts.csv", "b;'=a\n0,5;0,5\n0,5;NA\n");
    EXPECT_THAT(generate(scratch / "again", options).err, HasSubstr("row 2 has no shift for =a"));
}

TEST(Generate, TheSourceDecidesTheSimulator) {
    const test::Scratch scratch;
    const std::string rules = scratch.write("switch.bnet", "a, !b\nb, !a\nc, a & !b\n");
    ASSERT_EQ(generate(scratch / "boolean", "--source " + rules).status, 0);
    const Dataset boolean = read_dataset({.path = scratch / "boolean"});
    EXPECT_TRUE(boolean.data.was_binary);
    EXPECT_EQ(true_pairs(boolean).size(), 4);

    const std::string edges = scratch.write("edges.tsv", "a\tb\t+\nb\tc\t-\n");
    ASSERT_EQ(generate(scratch / "kinetic", "--source " + edges).status, 0);
    EXPECT_FALSE(read_dataset({.path = scratch / "kinetic"}).data.was_binary);
    EXPECT_THAT(split_words(read_file(scratch / "kinetic/gold_signed.tsv"), "\n"),
                testing::UnorderedElementsAre("a\tb\t+", "b\tc\t-"));
}

TEST(Generate, BadRequestsAreExplainedAndWriteNothing) {
    const test::Scratch scratch;
    const std::string edges = scratch.write("edges.tsv", "a\tb\n");
    for (const auto& [options, message] : std::vector<std::pair<std::string, std::string>>{
             {"--set nois=2", "'noise'"},
             {"--preset reviw", "'review'"},
             {"--genes ten", "'ten' is not a whole number"},
             {"--genes 3 --source " + edges, "from a source of 2"},
             {"--generator random-nk --source " + edges, "takes no source"},
             {"--simulator boolean-benchmark", "rules"},
             {"--source sources/absent.tsv", "bni datasets fetch sources"},
             {"--set series=100000", "too many"}}) {
        const test::Outcome outcome = generate(scratch / "out", options);
        EXPECT_EQ(outcome.status, 2) << options;
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_FALSE(exists(scratch / "out"));
    }
}

}  // namespace bni::generate_test
