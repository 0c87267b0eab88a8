#include "plugins/configure.hpp"
#include "runtime/execute.hpp"
#include "support/harness.hpp"
#include "support/text.hpp"

namespace bni::configure_test {

Catalogue nested_plugins() {
    const ParameterInfo depth{"depth", "", BNI_PARAMETER_INTEGER, "3", 1, 9};
    const auto slot = [](const char* choice) {
        return ParameterInfo{"inner", "", BNI_PARAMETER_PLUGIN, choice, 0, 0, {"metric"}};
    };
    const ParameterInfo preset{"preset", "", BNI_PARAMETER_CHOICE, "none", 0, 0, {"none", "paper"}};
    return {{{.id = "leaf", .kind = "metric", .parameters = {depth}},
             {.id = "outer",
              .kind = "metric",
              .parameters = {depth, slot("leaf depth=5"), preset},
              .presets = {{"paper", "", "depth=7 inner.depth=8"}}},
             {.id = "loop", .kind = "metric", .parameters = {slot("loop")}}}};
}

std::pair<double, double> depths(const std::string& choice) {
    const Configured outer = configure(nested_plugins(), "metric", choice);
    return {outer.arguments[0].number, outer.slot("inner")->arguments[0].number};
}

TEST(Configure, SettingsBeatPresetsWhichBeatDefaults) {
    EXPECT_EQ(depths("outer"), std::pair(3.0, 5.0));
    EXPECT_EQ(depths("outer inner=leaf"), std::pair(3.0, 5.0));
    EXPECT_EQ(depths("outer preset=paper"), std::pair(7.0, 8.0));
    EXPECT_EQ(depths("outer inner.depth=+2 preset=Paper"), std::pair(7.0, 2.0));
}

TEST(Configure, RefusesWhatIsOutOfRangeOrEndless) {
    for (const char* choice : {"leaf depth=10", "leaf depth=nan", "leaf depth",
                               "outer inner.dept=1", "outer depth.x=1", "loop"}) {
        EXPECT_THROW(std::ignore = configure(nested_plugins(), "metric", choice), InputError)
            << choice;
    }
}

TEST(Configure, NamesOnlyTheBoundsThatAParameterHas) {
    EXPECT_EQ(allowed_values({"x", "", BNI_PARAMETER_REAL, "0", -infinity, infinity}), "a number");
    EXPECT_EQ(allowed_values({"x", "", BNI_PARAMETER_INTEGER, "0", -infinity, 5}),
              "a whole number of at most 5");
}

// The known-answer vector of Random123 for a zero key and counter.
TEST(RandomStreams, ArePhiloxAndCanStartAnywhere) {
    std::vector<Word> words(9);
    random_words(0, 0, 0, words);
    EXPECT_EQ(words[0], 0x16554d9eca36314cU);
    std::vector<Word> later(6);
    random_words(0, 0, 3, later);
    EXPECT_TRUE(std::ranges::equal(later, std::span(words).subspan(3)));
}

TEST(TextCell, GuardsFormulasReversibly) {
    EXPECT_EQ(text_cell("=1+1"), "'=1+1");
    EXPECT_EQ(text_cell("a\t\"b"), "\"a\t\"\"b\"");
    for (const char* text : {"=x", "'=x", "'x", "@", "G-1"})
        EXPECT_EQ(without_formula_guard(text_cell(text)), text);
}

}  // namespace bni::configure_test
