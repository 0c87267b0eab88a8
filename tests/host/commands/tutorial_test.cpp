// Runs the tutorial's commands, and checks the output that it shows.
#include "support/files.hpp"
#include "support/harness.hpp"
#include "support/text.hpp"

namespace bni::tutorial_test {

struct Example {
    std::vector<std::string> arguments;
    std::vector<std::string> shown;
};

/// A command is a line "$ bni ...", and the rest of its block is output, in which "..." is a gap.
std::vector<Example> tutorial_examples(const Path& output_folder) {
    std::vector<Example> examples;
    bool in_output = false;
    for (const std::string& line :
         split_words(read_file(test::source_path("docs/tutorial.md")), "\n")) {
        constexpr std::string_view prompt = "$ bni ";
        if (line.starts_with(prompt)) {
            examples.push_back({split_words(line.substr(prompt.size())), {}});
            for (std::string& word : examples.back().arguments) {
                if (word.starts_with("examples/")) word = test::source_path(word);
                if (word == "out" || word.starts_with("out/")) word = output_folder / word;
            }
            in_output = true;
        } else if (line.starts_with("```")) {
            in_output = false;
        } else if (in_output && line != "...") {
            examples.back().shown.push_back(line);
        }
    }
    return examples;
}

TEST(Tutorial, ItsCommandsGiveWhatItShows) {
    const test::Scratch scratch;
    const std::vector<Example> examples = tutorial_examples(scratch.path());
    ASSERT_GE(examples.size(), 5);
    for (const auto& [arguments, shown] : examples) {
        SCOPED_TRACE(join(arguments, " "));
        const test::Outcome outcome = test::run_bni(arguments);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        const std::string output = outcome.err + outcome.out;
        std::size_t position = 0;
        for (const std::string& line : shown) {
            position = output.find(line, position);
            ASSERT_NE(position, std::string::npos) << "no line '" << line << "' in\n" << output;
        }
    }
}

}  // namespace bni::tutorial_test
