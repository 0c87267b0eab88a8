#include <fmt/core.h>

#include <bni/error.hpp>
#include <map>
#include <set>

#include "data/dataset.hpp"
#include "models/model_file.hpp"
#include "plugins/generators/subnetwork/growing_module.hpp"
#include "support/harness.hpp"

namespace bni::generators_test {

using NamedEdges = std::set<std::tuple<std::string, std::string, Sign>>;

Model generate(const std::string& plugin, const Model* source = nullptr, std::uint64_t seed = 1) {
    return test::run_plugin(plugin, {.model = source}, {.seed = seed}).model;
}

/// Each gene's regulators, or its targets, without itself.
std::vector<std::set<GeneIndex>> partners(const Model& network, bool regulators) {
    std::vector<std::set<GeneIndex>> sets(network.genes.size());
    for (const Edge& edge : network.edges) {
        if (edge.regulator == edge.target) continue;
        if (regulators) sets[edge.target].insert(edge.regulator);
        if (!regulators) sets[edge.regulator].insert(edge.target);
    }
    return sets;
}

std::vector<std::size_t> falling_out_degrees(const Model& network) {
    std::vector<std::size_t> degrees;
    for (const auto& targets : partners(network, false)) {
        if (!targets.empty()) degrees.push_back(targets.size());
    }
    std::ranges::sort(degrees, std::greater());
    return degrees;
}

NamedEdges edges_among(const Model& network, const std::vector<std::string>& genes, bool loops) {
    NamedEdges edges;
    for (const Edge& edge : network.edges) {
        const std::string& from = network.genes[edge.regulator];
        const std::string& to = network.genes[edge.target];
        if (std::ranges::count(genes, from) * std::ranges::count(genes, to) == 0) continue;
        if (loops || from != to) edges.emplace(from, to, edge.sign);
    }
    return edges;
}

TEST(Subnetwork, ItsScoreReplaysTheGeneOrderOfTheReview) {
    SKIP_WITHOUT_DATA("sources/ecoli.tsv");
    SKIP_WITHOUT_DATA("review");
    std::vector<std::string> notes;
    const Model source = read_model(test::reference_path("sources/ecoli.tsv"), notes).model;
    std::size_t best_choices = 0;
    for (const auto& [size, regulators] : {std::pair(16, 5), {32, 10}, {64, 20}}) {
        for (int number = 1; number <= 10; ++number) {
            const Path file = test::reference_path(
                fmt::format("review/ecoli-{}-{}/timeseries.tsv", size, number));
            subnetwork::GrowingModule grown(source);
            for (const std::string& name : read_dataset({.timeseries = file}).data.genes) {
                const auto gene = static_cast<GeneIndex>(std::ranges::find(source.genes, name) -
                                                         source.genes.begin());
                const std::vector<GeneIndex> candidates = grown.candidates(regulators);
                ASSERT_THAT(candidates, testing::Contains(gene)) << file << name;
                const auto beats = [&](GeneIndex other) {
                    return grown.score(other) > grown.score(gene);
                };
                if (!grown.members().empty())
                    best_choices += std::ranges::none_of(candidates, beats);
                grown.add(gene);
            }
        }
    }
    EXPECT_EQ(best_choices, 1090);
}

TEST(Subnetwork, GivesTheInducedNetwork) {
    const Model source = generate("ecoli-like");
    for (const bool loops : {false, true}) {
        const Model part = generate(
            fmt::format("subnetwork genes=40 regulators=0 start=G7 self_loops={}", loops), &source);
        EXPECT_THAT(part.genes, testing::AllOf(testing::SizeIs(40), testing::Contains("G7")));
        EXPECT_EQ(edges_among(part, part.genes, true), edges_among(source, part.genes, loops));
        EXPECT_GE(part.edges.size(), 39);
    }
    EXPECT_THROW(generate("subnetwork genes=1566", &source), Error);
    EXPECT_THROW(generate("subnetwork genes=5 start=nobody", &source), Error);
}

TEST(Subnetwork, StaysWithinAClique) {
    Model source;
    for (GeneIndex gene = 0; gene < 10; ++gene) {
        source.genes.push_back(fmt::format("{}{}", gene < 5 ? 'a' : 'b', gene));
        for (GeneIndex other = gene / 5 * 5; other < gene; ++other) {
            source.edges.push_back({other, gene, 1, BNI_SIGN_UNKNOWN, BNI_EDGE_SELECTED});
        }
    }
    source.edges.push_back({0, 5, 1, BNI_SIGN_UNKNOWN, BNI_EDGE_SELECTED});
    EXPECT_THAT(generate("subnetwork genes=5 regulators=0 start=a1", &source).genes,
                testing::Each(testing::StartsWith("a")));
}

TEST(Subnetwork, ItsStandInGrowsToAGenome) {
    const Model genome = generate("subnetwork genes=4000 regulators=300");
    EXPECT_EQ(genome.genes.size(), 4000);
    EXPECT_EQ(falling_out_degrees(genome).size(), 300);
}

TEST(Generators, NeitherOrderNorNamesTellTheRegulators) {
    for (const char* plugin : {"subnetwork genes=200", "ecoli-like", "barabasi-albert"}) {
        double position = 0;
        constexpr int seeds = 20;
        for (int seed = 1; seed <= seeds; ++seed) {
            const Model network = generate(plugin, nullptr, seed);
            EXPECT_EQ(network.genes[9], "G10");
            for (const Edge& edge : network.edges) {
                position += edge.regulator / static_cast<double>(network.genes.size()) /
                            static_cast<double>(seeds * network.edges.size());
            }
        }
        EXPECT_NEAR(position, 0.5, 0.06) << plugin;
    }
}

// RegulonDB 6.7 has 3648 edges between different genes, 1860 feed-forward loops, a top hub with 430
// targets, and 1358 edges from its top five.
TEST(EcoliLike, HasTheTraitsOfEcoli) {
    constexpr int seeds = 10;
    std::map<std::string, double> mean;
    for (int seed = 1; seed <= seeds; ++seed) {
        const Model genome = generate("ecoli-like", nullptr, seed);
        const std::vector<std::size_t> degrees = falling_out_degrees(genome);
        ASSERT_EQ(degrees.size(), 178);
        const auto add = [&](const char* trait, std::size_t count) {
            mean[trait] += static_cast<double>(count) / seeds;
        };
        add("top hub", degrees[0]);
        for (std::size_t rank = 0; rank < 5; ++rank) add("top five", degrees[rank]);
        const auto regulators = partners(genome, true);
        for (const auto& inputs : regulators) {
            add("edges", inputs.size());
            add("one input", inputs.size() == 1 ? 1 : 0);
            for (const GeneIndex middle : inputs) {
                for (const GeneIndex top : regulators[middle]) add("loops", inputs.count(top));
            }
        }
    }
    const std::map<std::string, double> ecoli{
        {"edges", 3648}, {"loops", 1860}, {"top hub", 430}, {"top five", 1358}, {"one input", 586}};
    for (const auto& [trait, count] : ecoli) {
        EXPECT_NEAR(mean[trait], count, 0.2 * count) << trait;
        RecordProperty(trait, static_cast<int>(mean[trait]));
    }
}

TEST(BarabasiAlbert, HasTwoEdgesForEachNewGeneAndHubs) {
    for (const char* rules : {"ncf", "or"}) {
        const Model network = generate(fmt::format("barabasi-albert genes=500 rules={}", rules));
        std::vector<std::size_t> degrees(500);
        std::size_t edges = 0;
        std::size_t activating = 0;
        for (const Edge& edge : network.edges) {
            if (edge.regulator == edge.target) continue;
            ++edges;
            ++degrees[edge.regulator];
            ++degrees[edge.target];
            activating += edge.sign == BNI_SIGN_POSITIVE ? 1 : 0;
        }
        EXPECT_EQ(edges, 2 * 500 - 3);
        EXPECT_NEAR(activating, 500, 50);
        EXPECT_EQ(std::ranges::min(degrees), 2);
        EXPECT_GT(std::ranges::max(degrees), 30);
    }
}

TEST(RandomNk, EveryInputMatters) {
    for (const char* rules : {"table bias=0.2", "ncf"}) {
        const Model network = generate(fmt::format("random-nk genes=50 inputs=3 rules={}", rules));
        EXPECT_THAT(partners(network, true), testing::Each(testing::SizeIs(3)));
        for (const Edge& edge : network.edges) EXPECT_NE(edge.sign, BNI_SIGN_UNKNOWN);
    }
    EXPECT_THROW(generate("random-nk genes=3 inputs=3"), Error);
}

}  // namespace bni::generators_test
