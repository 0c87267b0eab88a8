#include <bitset>
#include <bni/error.hpp>
#include <bni/evaluate.hpp>
#include <cmath>

#include "networks.hpp"

namespace bni::attractors_test {

using namespace bni::test;

constexpr std::size_t most_genes = 7;
using Reach = std::bitset<std::size_t{1} << most_genes>;

/// The plain twin: the transitive closure of the whole state graph.
struct PlainGraph {
    std::size_t genes;
    std::vector<Reach> reach;
    std::vector<Word> allowed;  ///< the states that obey the clamps

    PlainGraph(const Model& model, const std::vector<Perturbation>& clamps, bool one_gene)
        : genes(model.genes.size()), reach(std::size_t{1} << genes) {
        for (Word state = 0; state < reach.size(); ++state)
            add_moves(model, clamps, one_gene, state);
        for (const Word via : allowed) {
            for (const Word from : allowed) {
                if (reach[from][via]) reach[from] |= reach[via];
            }
        }
    }

    void add_moves(const Model& model, const std::vector<Perturbation>& clamps, bool one_gene,
                   Word state) {
        std::vector<Word> values;
        for (std::size_t gene = 0; gene < genes; ++gene)
            values.push_back(broadcast((state >> gene) & 1U));
        Word flips = 0;
        Word stays = 0;
        for (const Rule& rule : model.rules) {
            (Evaluator()(rule, values) == values[rule.target] ? stays : flips) |= Word{1}
                                                                                  << rule.target;
        }
        for (const Perturbation& clamp : clamps) {
            if (values[clamp.gene] != broadcast(clamp.kind == BNI_OVEREXPRESSION)) return;
            set_bit({&flips, 1}, clamp.gene, false);
            set_bit({&stays, 1}, clamp.gene);
        }
        allowed.push_back(state);
        for (Word change = 0; change < reach.size(); ++change) {
            const bool rest_stays =
                one_gene ? count_ones(change) <= 1 : (change | stays) == reach.size() - 1;
            reach[state][state ^ change] = (change & ~flips) == 0 && rest_stays;
        }
    }

    [[nodiscard]] std::map<StateSet, double> basins() const {
        std::map<StateSet, double> found;
        for (const Word state : allowed) {
            StateSet states;
            double basin = 0;
            bool returns = true;
            for (const Word other : allowed) {
                if (reach[other][state]) basin += 1.0 / static_cast<double>(allowed.size());
                if (!reach[state][other]) continue;
                returns = returns && reach[other][state];
                states.insert(bit_string({&other, 1}, genes));
            }
            if (returns) found[states] = basin;
        }
        return found;
    }
};

std::set<StateSet> fixed_points_among(std::set<StateSet> attractors) {
    std::erase_if(attractors, [](const StateSet& states) { return states.size() > 1; });
    return attractors;
}

class AgainstPlainTwin : public testing::TestWithParam<std::string> {};

TEST_P(AgainstPlainTwin, EverySearchFindsTheAttractorsOfRandomModels) {
    const std::string& plugin = GetParam();
    Random random = seeded_random(7);
    for (std::size_t trial = 0; trial < 60; ++trial) {
        SCOPED_TRACE(trial);
        const std::size_t genes = 1 + trial % most_genes;
        const Model model = random_network(random, genes, plugin == "probabilistic");
        std::vector<Perturbation> clamps;
        for (const GeneIndex gene : random_genes(random, genes, trial % 3)) {
            clamps.push_back(
                lasting_perturbation(gene, random.coin() ? BNI_KNOCKOUT : BNI_OVEREXPRESSION));
        }
        const auto truth = PlainGraph(model, clamps, plugin == "asynchronous").basins();
        const auto search = [&](const std::string& kind) {
            const Result found = find_attractors(plugin + " search=" + kind, model, clamps);
            EXPECT_EQ(found.number("exact"), kind == "sampled" ? 0 : 1) << kind;
            return basins_of(found, genes);
        };
        EXPECT_EQ(keys_of(search("exhaustive")), keys_of(truth));
        EXPECT_EQ(keys_of(search("fixed-points")), fixed_points_among(keys_of(truth)));
        const auto sampled = search("sampled");
        EXPECT_EQ(keys_of(sampled), keys_of(truth));
        if (plugin != "synchronous") continue;
        EXPECT_EQ(search("exhaustive"), truth);
        EXPECT_EQ(keys_of(search("sat")), keys_of(truth));
        for (const auto& [states, basin] : sampled) EXPECT_NEAR(basin, truth.at(states), 0.07);
    }
}

TEST_P(AgainstPlainTwin, SamplingIsTheSameOnAnyNumberOfThreads) {
    Random random = seeded_random(3);
    const Model model = random_network(random, 12, true);
    const std::string plugin = GetParam() + " search=sampled starts=300";
    EXPECT_EQ(basins_of(find_attractors(plugin, model, {}, {.threads = 1}), 12),
              basins_of(find_attractors(plugin, model, {}, {.threads = 2}), 12));
}

INSTANTIATE_TEST_SUITE_P(Simulators, AgainstPlainTwin,
                         testing::Values("synchronous", "asynchronous", "probabilistic"));

/// Every gene is an input, or every gene flips at each update.
Model unconnected(std::size_t genes, bool keep_values) {
    std::vector<Rule> rules;
    for (GeneIndex gene = 0; gene < genes; ++gene)
        rules.push_back(copy_rule(gene, gene, keep_values));
    return named_model(genes, rules);
}

TEST(Attractors, SatFindsACycleThatSamplingCannot) {
    // All genes go off unless all 70 are on.
    constexpr std::size_t genes = 70;
    std::vector<GeneIndex> all(genes);
    std::iota(all.begin(), all.end(), 0);
    std::vector<Rule> rules;
    for (const GeneIndex gene : all) {
        RuleBuilder rule(gene);
        rules.push_back(rule.finish(rule.all_of(rule.inputs(all))));
    }
    const Model model = named_model(genes, rules);
    const std::set<StateSet> both{{std::string(genes, '0')}, {std::string(genes, '1')}};
    EXPECT_EQ(state_sets(find_attractors("synchronous", model), genes), both);
    EXPECT_EQ(state_sets(find_attractors("asynchronous starts=64", model), genes), both);
    EXPECT_EQ(find_attractors("synchronous search=sampled", model).attractors.size(), 1);
}

TEST(Attractors, SatAgreesWithTheTableOnLargerModels) {
    Random random = seeded_random(11);
    for (int trial = 0; trial < 10; ++trial) {
        const Model model = random_network(random, 19);
        EXPECT_EQ(state_sets(find_attractors("synchronous search=sat", model), 19),
                  state_sets(find_attractors("synchronous", model, {}, {.threads = 2}), 19));
    }
}

TEST(Attractors, TooManyGiveTheFirstOnesAndSaySo) {
    for (const std::string search : {"synchronous", "synchronous search=sat",
                                     "synchronous search=fixed-points", "asynchronous"}) {
        const Result cut = find_attractors(search + " max_attractors=15", unconnected(4, true));
        EXPECT_EQ(cut.attractors.size(), 15) << search;
        EXPECT_EQ(cut.number("exact"), 0) << search;
        EXPECT_THAT(find_item(cut.items, "shortfall")->text, testing::HasSubstr("the first 15"));
        EXPECT_EQ(
            find_attractors(search + " max_attractors=16", unconnected(4, true)).number("exact"),
            1);
    }
}

TEST(Attractors, ASearchOutOfTimeIsNotExact) {
    for (const std::string search : {"synchronous", "synchronous search=sat", "asynchronous"}) {
        EXPECT_EQ(
            find_attractors(search + " max_seconds=0", unconnected(12, false)).number("exact"), 0);
    }
}

TEST(Attractors, TheBoundsReachTheSearchForFixedPoints) {
    const std::string search = "asynchronous search=fixed-points ";
    const Model inputs = unconnected(12, true);
    EXPECT_EQ(find_attractors(search + "max_attractors=2100", inputs).attractors.size(), 2100);
    EXPECT_EQ(find_attractors(search + "max_seconds=0", inputs).attractors.size(), 0);
}

TEST(Attractors, AScreenDoesNotComparePartsOfAttractors) {
    const Model model = unconnected(6, false);
    const auto first = [&](const std::string& settings, const char* column) {
        const Result result =
            run_plugin("screen simulator=asynchronous " + settings, {.model = &model});
        return find_item(result.items, column)->numbers.at(0);
    };
    EXPECT_EQ(first("", "mutant_kept"), 1);
    EXPECT_EQ(first("", "mutant_exact"), 1);
    EXPECT_TRUE(std::isnan(first("simulator.max_states=20", "mutant_kept")));
    EXPECT_EQ(first("simulator.max_states=20", "mutant_exact"), 0);
}

TEST(Attractors, ALargeAttractorKeepsItsSizeWhenItsListIsCut) {
    const Result found = find_attractors("asynchronous max_states=20", unconnected(10, false));
    ASSERT_EQ(found.attractors.size(), 1);
    EXPECT_EQ(found.attractors[0].size, 1024);
    EXPECT_EQ(found.attractors[0].states.size(), 20);
}

TEST(Attractors, ARegionTooLargeToExploreHasNoSize) {
    const Result found = find_attractors("asynchronous starts=64", unconnected(70, false));
    ASSERT_EQ(found.attractors.size(), 1);
    EXPECT_TRUE(std::isnan(found.attractors[0].size));
    EXPECT_EQ(found.attractors[0].basin, 1);
}

TEST(Attractors, AnExhaustiveSearchRefusesTooManyGenes) {
    EXPECT_THROW(find_attractors("synchronous search=exhaustive", unconnected(29, true)), Error);
}

}  // namespace bni::attractors_test
