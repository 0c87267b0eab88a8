#include <hwy/targets.h>

#include <sstream>

#include "known_rules.hpp"
#include "steady_states.hpp"

namespace bni::best_fit_test {

using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;

/// The smallest sets with the least error, in lexicographic order.
std::vector<GeneList> plain_best_sets(const Transitions& steps, GeneIndex target, std::size_t limit,
                                      const std::function<bool(const GeneList&)>& allowed = {}) {
    std::map<std::pair<double, std::size_t>, std::vector<GeneList>> by_score;
    GeneList set;
    const std::function<void(GeneIndex)> extend = [&](GeneIndex next) {
        if (!allowed || allowed(set))
            by_score[{plain_table_error(steps, target, set), set.size()}].push_back(set);
        for (; set.size() < limit && next < steps.before.columns; ++next) {
            set.push_back(next);
            extend(next + 1);
            set.pop_back();
        }
    };
    extend(0);
    return by_score.begin()->second;
}

std::vector<GeneList> sets_of(const Result& result, GeneIndex target) {
    std::vector<GeneList> sets;
    for (const Rule& rule : result.model.rules) {
        if (rule.target == target) sets.push_back(rule.regulators);
    }
    return sets;
}

/// Runs the check once for each instruction set of the kernel that this processor has.
void on_each_path(const std::function<void()>& check) {
    const std::int64_t supported = hwy::SupportedTargets();
    constexpr std::int64_t portable = HWY_EMU128 | HWY_SCALAR;
    for (const std::int64_t path : std::array<std::int64_t, 3>{HWY_AVX3_DL, HWY_AVX2, portable}) {
        if ((supported & path) == 0) continue;
        SCOPED_TRACE(hwy::TargetName(path));
        hwy::SetSupportedTargetsForTest(path | portable);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

void expect_plain_result(const Data& data, std::size_t limit, const GeneList& targets,
                         const std::string& settings = "") {
    const Transitions steps(data);
    std::map<GeneIndex, std::vector<GeneList>> expected;
    for (const GeneIndex target : targets) {
        if (count_ones(steps.usable[target]) > 0)
            expected[target] = plain_best_sets(steps, target, limit);
    }
    on_each_path([&] {
        const Result result =
            run_plugin("best-fit all=true max_regulators=" + std::to_string(limit) + settings,
                       {.data = &data}, {.threads = 2});
        for (const auto& [target, sets] : expected) {
            EXPECT_EQ(sets_of(result, target), sets)
                << steps.count() << " steps, limit " << limit << ", gene " << target;
        }
    });
}

TEST(BestFit, EqualsAPlainSearchWithGapsAndWeights) {
    Random random = seeded_random(1);
    std::size_t trial = 0;
    for (const std::size_t count : {1, 2, 9, 32, 63, 64, 65, 130}) {
        for (std::size_t limit = 1; limit <= 5; ++limit, ++trial) {
            Data data = single_steps(7, count, {}, random, trial % 2 == 0 ? 0.1 : 0);
            while (trial % 3 == 0 && data.weights.size() < data.sample_count()) {
                data.weights.push_back(0.25 * (1 + random.below(12)));
            }
            expect_plain_result(data, limit, {0, 3, 6});
        }
    }
}

TEST(BestFit, EqualsAPlainSearchOnManyGenesOrRows) {
    Random random = seeded_random(2);
    expect_plain_result(single_steps(70, 40, {}, random), 2, {0, 69});
    expect_plain_result(single_steps(24, 70, {}, random), 3, {0, 23});
    expect_plain_result(single_steps(17, 70, {}, random), 4, {5}, " cache_mib=0.01");
    expect_plain_result(single_steps(9, 70, {}, random), 4, {5}, " cache_mib=0");
    expect_plain_result(single_steps(18, 20, {}, random), 5, {17});
    expect_plain_result(single_steps(5, 2100, {}, random), 3, {1});
}

TEST(BestFit, HasTheErrorsOfBoolNet) {
    SKIP_WITHOUT_R_PACKAGE("BoolNet");
    Random random = seeded_random(3);
    std::vector<std::string> states(90);
    std::string table;
    for (std::string& state : states) {
        while (state.size() < 8) state += "01"[random.below(2)];
        for (const char value : state) table += {value, ' '};
        table += '\n';
    }
    const Scratch scratch;
    const Outcome theirs =
        run_program({"Rscript", source_path("tests/plugins/inference/boolnet_errors.R"),
                     scratch.write("series.txt", table)});
    ASSERT_EQ(theirs.status, 0) << theirs.err;
    std::istringstream errors(theirs.out);
    const Data data = binary_series({states});
    for (int limit = 1; limit <= 5; ++limit) {
        const Result ours =
            run_plugin("best-fit max_regulators=" + std::to_string(limit), {.data = &data});
        ASSERT_EQ(ours.model.rules.size(), 8);
        for (const Rule& rule : ours.model.rules) {
            std::size_t error = 0;
            ASSERT_TRUE(errors >> error);
            EXPECT_EQ(wrong_steps(rule, data), error);
        }
    }
}

TEST(BestFit, SolvesTheExampleOfTheReview) {
    const Data data = review_example();
    const Result result = run_plugin("best-fit all=true", {.data = &data});
    EXPECT_THAT(find_item(result.items, "solutions.tsv")->text,
                HasSubstr("G3\t1001?010\tG0\tG2\tG3\n"));
    for (const auto& [limit, error] : {std::pair(0, 4), {1, 3}, {2, 2}, {3, 2}}) {
        const Result others = run_plugin(
            "best-fit self=false max_regulators=" + std::to_string(limit), {.data = &data});
        EXPECT_EQ(wrong_steps(others.model.rules[3], data), error);
    }
}

TEST(BestFit, AGeneThatIsSeldomKnownDoesNotWin) {
    Random random = seeded_random(4);
    Data data =
        single_steps(3, 200, {[&](const auto& x) { return x[1] != random.chance(0.1); }}, random);
    // Gene 2 is known in a tenth of the steps, and is never wrong there.
    for (std::size_t sample = 0; sample < data.sample_count(); sample += 2) {
        set_bit(data.known[2], sample, sample < 40);
        set_bit(data.bits[2], sample, sample < 40 && bit_at(data.bits[0], sample + 1));
    }
    EXPECT_THAT(sets_of(run_plugin("best-fit max_regulators=1", {.data = &data}), 0),
                ElementsAre(GeneList{1}));
    EXPECT_THAT(sets_of(run_plugin("reveal max_regulators=1", {.data = &data}), 0), ElementsAre());
}

TEST(BestFit, KeepsToPriorsAndStructures) {
    Random random = seeded_random(5);
    const Data data = single_steps(8, 80, {[](const auto& x) { return x[1] && x[2]; }}, random);
    const Transitions steps(data);
    const auto has = [](const GeneList& set, GeneIndex gene) {
        return std::ranges::count(set, gene) != 0;
    };
    const Model required = prior_edge(data, 5, 0, BNI_EDGE_REQUIRED);
    EXPECT_THAT(sets_of(run_plugin("best-fit", {.data = &data, .prior = &required}), 0),
                ElementsAre(GeneList{1, 2, 5}));
    const Model forbidden = prior_edge(data, 2, 0, BNI_EDGE_FORBIDDEN);
    EXPECT_EQ(sets_of(run_plugin("best-fit all=true", {.data = &data, .prior = &forbidden}), 0),
              plain_best_sets(steps, 0, 3, [&](const GeneList& set) { return !has(set, 2); }));
    const Model structure = prior_edge(data, 4, 3, BNI_EDGE_SELECTED);
    const Result fitted = run_plugin("best-fit self=false", {.data = &data, .model = &structure});
    for (const Edge& edge : fitted.model.edges)
        EXPECT_EQ(std::pair(edge.regulator, edge.target), std::pair(4U, 3U));
}

TEST(BestFit, FitsSteadyStatesWithoutTheGeneItselfOrItsKnockout) {
    const Data data = steady_states({"111", "001", "101", "110"}, {0, 1, 2});
    EXPECT_THAT(sets_of(run_plugin("best-fit all=true", {.data = &data}), 1),
                ElementsAre(GeneList{0}));
}

TEST(BestFit, DrawsAmongTiesEvenlyAndAlikeOnAnyThreads) {
    const Data data = binary_series({{"000", "111", "000", "111"}});
    std::array<int, 3> chosen{};
    for (std::uint64_t seed = 0; seed < 90; ++seed) {
        ++chosen.at(
            sets_of(run_plugin("best-fit ties=random", {.data = &data}, {seed}), 0).at(0).at(0));
    }
    EXPECT_THAT(chosen, testing::Each(testing::Gt(15)));
    Random random = seeded_random(6);
    const Data wide = single_steps(40, 16, {}, random);
    const Result one = run_plugin("best-fit ties=random", {.data = &wide});
    const Result four = run_plugin("best-fit ties=random", {.data = &wide}, {.threads = 4});
    for (GeneIndex gene = 0; gene < 40; ++gene) EXPECT_EQ(sets_of(one, gene), sets_of(four, gene));
}

TEST(BestFit, RefusesASearchOfYearsAndNamesRemedies) {
    Random random = seeded_random(7);
    const Data data = single_steps(600, 20, {}, random);
    EXPECT_THAT([&] { run_plugin("best-fit max_regulators=6", {.data = &data}); },
                testing::ThrowsMessage<Error>(testing::AllOf(
                    HasSubstr("years"), HasSubstr("max_regulators="), HasSubstr("--regulators"))));
}

TEST(Reveal, SolvesTheExampleOfTheReview) {
    const Data data = review_example();
    EXPECT_THAT(sets_of(run_plugin("reveal", {.data = &data}), 3), ElementsAre(GeneList{0, 2, 3}));
    EXPECT_THAT(sets_of(run_plugin("reveal complete=true", {.data = &data}), 3), ElementsAre());
    EXPECT_THAT(sets_of(run_plugin("reveal self=false", {.data = &data}), 3), ElementsAre());
}

TEST(Reveal, CanKeepTheMostFrequentSuccessor) {
    const Data data = binary_series({{"0", "1", "0", "1", "0", "0"}});
    EXPECT_TRUE(run_plugin("reveal", {.data = &data}).model.rules.empty());
    const Result modal = run_plugin("reveal conflicts=modal", {.data = &data});
    EXPECT_EQ(bit_string(truth_table(modal.model.rules.at(0)), 2), "10");
}

}  // namespace bni::best_fit_test
