#include <cmath>

#include "models/model_file.hpp"
#include "support/files.hpp"
#include "support/harness.hpp"
#include "support/text.hpp"

namespace bni::dynamics_test {

using test::binary_series;

/// G0 flips at every step, and G1 follows it.
Model blinker() { return {{"G0", "G1"}, {copy_rule(0, 0, false), copy_rule(1, 0)}}; }

Result score(const Model& model, const Data& data, const Data* training = nullptr) {
    return test::run_plugin("dynamics", {.data = &data, .training = training, .model = &model});
}

TEST(Dynamics, ScoresFreeRunsAndSingleStepsApart) {
    // The run is 00 10 01 10. Single steps predict 10 10 01.
    const Result result = score(blinker(), binary_series({{"00", "00", "10", "01"}}));
    EXPECT_DOUBLE_EQ(result.number("dynamic_accuracy"), 1.0 / 6);
    EXPECT_DOUBLE_EQ(result.number("dynamic_accuracy_no_change"), 4.0 / 6);
    EXPECT_DOUBLE_EQ(result.number("one_step_accuracy"), 5.0 / 6);
    EXPECT_DOUBLE_EQ(result.number("one_step_accuracy_no_change"), 3.0 / 6);
    EXPECT_TRUE(std::isnan(result.number("attractor_similarity")));
}

TEST(Dynamics, TakesTheMajorityFromTheTrainingData) {
    const Data data = binary_series({{"00", "00", "00", "01"}});
    const Data training = binary_series({{"11", "11", "00"}});
    EXPECT_DOUBLE_EQ(score(blinker(), data).number("dynamic_accuracy_majority"), 5.0 / 6);
    EXPECT_DOUBLE_EQ(score(blinker(), data, &training).number("dynamic_accuracy_majority"),
                     1.0 / 6);
}

TEST(Dynamics, MissingValuesCostATrueModelNothing) {
    const Result result = score(blinker(), binary_series({{"00", "?0", "01", "1?", "?1", "10"}}));
    EXPECT_EQ(result.number("dynamic_accuracy"), 1);
    EXPECT_EQ(result.number("one_step_accuracy"), 1);
}

TEST(Dynamics, ScoresMoreStepsThanOneDesignHolds) {
    std::vector<std::string> states;
    for (int t = 0; t < 601; ++t) states.emplace_back(t % 2 == 0 ? "10" : "01");
    states.back() = "11";
    EXPECT_DOUBLE_EQ(score(blinker(), binary_series({states})).number("one_step_accuracy"),
                     1199.0 / 1200);
}

TEST(Dynamics, SteadyStatesRunFromTheirWildTypeUnderTheirClamps) {
    Data data = binary_series({{"11", "00"}});
    data.series.clear();
    data.times.clear();
    const Perturbation knockout = lasting_perturbation(0, BNI_KNOCKOUT);
    data.add_steady_state({&knockout, 1}, data.add_steady_state());
    const Result result = score(blinker(), data);
    // The wild type blinks, and so is half right; the knockout settles at 00.
    EXPECT_DOUBLE_EQ(result.number("attractor_similarity"), 0.75);
    EXPECT_DOUBLE_EQ(result.number("attractor_similarity_no_change"), 0.75);
    EXPECT_DOUBLE_EQ(result.number("attractor_similarity_majority"), 0.5);
    EXPECT_DOUBLE_EQ(result.number("dynamic_accuracy"), 0.75);
    EXPECT_TRUE(std::isnan(result.number("one_step_accuracy")));
}

std::vector<std::string> lines_of(const std::string& name) {
    return split_words(read_file(test::reference_path("review/" + name)), "\r\n");
}

/// Series 0 of the study's own 0/1 values, with the genes in the model's order.
Data held_out_series(const std::string& folder, const Model& model) {
    constexpr std::size_t points = 56;
    const auto header = split_words(lines_of(folder + "/timeseries.tsv").front(), "\t");
    const auto rows = lines_of(folder + "/binarised.tsv");
    std::vector<std::string> states(points);
    for (std::size_t t = 0; t < points; ++t) {
        const auto cells = split_words(rows[t], "\t");
        for (const std::string& gene : model.genes) {
            states[t] +=
                cells.at(std::find(header.begin(), header.end(), gene) - header.begin() - 1);
        }
    }
    Data data = binary_series({states});
    data.genes = model.genes;
    return data;
}

TEST(Dynamics, GivesThePublishedAccuracyOfTheReviewsModels) {
    SKIP_WITHOUT_DATA("review/published_scores.tsv");
    int compared = 0;
    for (const std::string& line : lines_of("published_scores.tsv")) {
        const auto cells = split_words(line, "\t");
        const std::string folder = "ecoli-" + cells[0] + "-" + cells[1];
        const Path path = test::reference_path("review") / folder / "published" /
                          (cells[3] + "_fold" + cells[2] + ".bnet");
        if (!std::filesystem::exists(path)) continue;
        std::vector<std::string> notes;
        const Model model = read_model(path, notes).model;
        EXPECT_NEAR(score(model, held_out_series(folder, model)).number("dynamic_accuracy"),
                    std::stod(cells[5]), 1e-6)
            << path;
        ++compared;
    }
    EXPECT_EQ(compared, 9);
}

}  // namespace bni::dynamics_test
