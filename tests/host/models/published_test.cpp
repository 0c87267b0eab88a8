// Published models, and other programs' verdicts on what bni writes.
#include <numeric>

#include "model_checks.hpp"

namespace bni::published_test {

using namespace model_checks;

std::vector<Path> published_models() {
    std::vector<Path> paths;
    for (const auto& entry : std::filesystem::directory_iterator(test::reference_path("models"))) {
        if (entry.path().extension() == ".bnet") paths.push_back(entry.path());
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

TEST(PublishedModels, AreTheSameInEveryFormatAndAfterEveryRoundTrip) {
    SKIP_WITHOUT_DATA("models");
    ASSERT_EQ(published_models().size(), 25U);
    for (Path path : published_models()) {
        const StoredModel model{load(path)};
        const auto expected = behaviour(model.model);
        for (const char* format : {".bnet", ".sbml", ".aeon", ".json"}) {
            if (exists(path.replace_extension(format))) {
                EXPECT_EQ(behaviour(load(path)), expected) << path;
            }
            EXPECT_EQ(behaviour(round_trip(model, path.filename()).model), expected) << path;
        }
    }
}

/// Rules as GABNI, a threshold method and Best-Fit give them.
StoredModel wide_model() {
    Random random = test::seeded_random(1);
    std::vector<GeneIndex> genes(40);
    std::iota(genes.begin(), genes.end(), 0);
    std::vector<Rule> rules;
    RuleBuilder partial(0);
    const auto inputs = partial.inputs(std::span(genes).first(18));
    rules.push_back(partial.finish(random_rows(partial, inputs, 20, partial.input(2), random)));
    for (const std::size_t width : {13, 40}) {
        RuleBuilder vote(static_cast<GeneIndex>(rules.size()));
        const std::vector<std::int64_t> ones(width, 1);
        rules.push_back(vote.finish(
            vote.threshold(vote.inputs(std::span(genes).first(width)), ones, width == 13 ? 7 : 2)));
    }
    return stored(numbered_genes(genes.size()), std::move(rules));
}

/// A few published models, or all with BNI_ALL_MODELS set, which takes BoolNet a minute.
std::map<std::string, StoredModel> exported_models() {
    std::map<std::string, StoredModel> models{{"random", random_model(3, 1)},
                                              {"wide", wide_model()}};
    if (!exists(test::reference_path("models"))) return models;
    for (const Path& path : published_models()) {
        const std::string number = path.filename().string().substr(0, 3);
        if (number == "007" || number == "023" || std::getenv("BNI_ALL_MODELS") != nullptr) {
            models[number == "004" ? "wide-004" : number] = {load(path)};
        }
    }
    return models;
}

/// Lines of 0 and 1: a random state, then its successor.
std::string steps_text(const Model& model) {
    Random random = test::seeded_random(2);
    std::vector<Word> before(model.genes.size());
    for (Word& word : before) word = random.word();
    std::vector<Word> after(before.size());
    for (const Rule& rule : model.rules) after[rule.target] = Evaluator()(rule, before);
    std::string text;
    for (std::size_t lane = 0; lane < 16; ++lane) {
        for (const auto* state : {&before, &after}) {
            for (const Word word : *state) text += bit_at({&word, 1}, lane) ? "1 " : "0 ";
            text += '\n';
        }
    }
    return text;
}

TEST(OtherPrograms, BoolNetTakesTheSameSteps) {
    SKIP_WITHOUT_R_PACKAGE("BoolNet");
    SKIP_WITHOUT_R_PACKAGE("XML");
    const test::Scratch scratch;
    std::vector<std::string> command{
        "Rscript", test::source_path("tests/host/models/check_with_boolnet.R").string()};
    const auto add = [&](const std::string& name, const StoredModel& model) {
        command.push_back(scratch.write(name, model_text(model, name)).string());
        scratch.write(name + ".states", steps_text(model.model));
    };
    add("names.bnet", awkward_model());
    for (const auto& [name, model] : exported_models()) {
        add(name + ".bnet", model);
        if (name != "wide") add(name + ".sbml", model);
    }
    const test::Outcome outcome = test::run_program(command);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST(OtherPrograms, LibSbmlFindsNoError) {
    // Debian's libSBML serves Debian's Python only.
    const std::string python = "/usr/bin/python3";
    if (!test::works({python, "-c", "import libsbml"})) GTEST_SKIP() << "libSBML is not installed";
    const test::Scratch scratch;
    std::vector<std::string> command{
        python, test::source_path("tests/host/models/check_with_libsbml.py").string()};
    auto models = exported_models();
    models["names"] = awkward_model();
    for (const auto& [name, model] : models) {
        command.push_back(scratch.write(name + ".sbml", model_text(model, "m.sbml")).string());
    }
    const test::Outcome outcome = test::run_program(command);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

}  // namespace bni::published_test
