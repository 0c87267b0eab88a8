#include "models/model_file.hpp"
#include "networks.hpp"
#include "support/text.hpp"

namespace bni::simulators_boolnet_test {

using namespace bni::test;

constexpr std::size_t genes = 8;

/// No rule is constant, because BoolNet would leave its gene out of the basins.
std::string random_bnet(Random& random) {
    std::string text = "targets, factors\n";
    for (std::size_t gene = 0; gene < genes; ++gene) {
        text += "G" + std::to_string(gene) + ",";
        const char* join = " ";
        for (const GeneIndex regulator : random_genes(random, genes, 1 + random.below(3U))) {
            text += std::exchange(join, random.coin() ? " & " : " | ");
            text += (random.coin() ? "!G" : "G") + std::to_string(regulator);
        }
        text += "\n";
    }
    return text;
}

TEST(AttractorsOfBoolNet, EqualOursOnRandomModels) {
    SKIP_WITHOUT_R_PACKAGE("BoolNet");
    const Scratch scratch;
    Random random = seeded_random(5);
    std::vector<std::string> command{"Rscript",
                                     source_path("tests/plugins/simulators/boolnet_attractors.R")};
    constexpr std::size_t models = 8;
    for (std::size_t i = 0; i < models; ++i) {
        command.push_back(scratch.write(std::to_string(i) + ".bnet", random_bnet(random)));
    }
    const Outcome outcome = run_program(command);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    std::map<std::string, std::map<std::string, std::map<StateSet, double>>> theirs;
    for (const std::string& line : split_words(outcome.out, "\n")) {
        const auto words = split_words(line);
        theirs[words[0]][words[1]][{words.begin() + 3, words.end()}] = std::atof(words[2].c_str());
    }
    ASSERT_EQ(theirs.size(), models);
    for (auto& [file, by_update] : theirs) {
        std::vector<std::string> notes;
        const Model model = read_model(scratch / file, notes).model;
        for (const auto& [update, basins] : by_update) {
            EXPECT_EQ(state_sets(find_attractors(update, model), genes), keys_of(basins))
                << file << update;
        }
        for (const auto& [states, basin] :
             basins_of(find_attractors("synchronous", model), genes)) {
            EXPECT_NEAR(basin, by_update["synchronous"][states], 1e-6) << file;
        }
    }
}

}  // namespace bni::simulators_boolnet_test
