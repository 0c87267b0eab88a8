// The program itself on input past each limit of docs/limits.md, with little time and memory.
#include "support/harness.hpp"

namespace bni::refusal_test {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

std::string repeated(std::string_view part, std::size_t count) {
    std::string text(part);
    while (text.size() < part.size() * count) text += text;
    text.resize(part.size() * count);
    return text;
}

/// `count` parts, each with its own number in the middle.
std::string numbered(const std::string& before, const std::string& after, std::size_t count) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text.append(before).append(std::to_string(i)) += after;
    return text;
}

class PastALimit : public testing::Test {
protected:
    void expect_data_refused(const Path& file, const char* message) const {
        expect_refusal({"binarise", file, "-o", scratch_ / "out.tsv"}, message);
    }

    void expect_model_refused(const Path& file, const char* message) const {
        expect_refusal({"convert", file, scratch_ / "out.json"}, message);
    }

    test::Scratch scratch_;

private:
    static void expect_refusal(const std::vector<std::string>& arguments, const char* message) {
        std::vector<std::string> command{"prlimit", BNI_PRLIMIT_CAPS, test::build_path("bin/bni")};
        command.insert(command.end(), arguments.begin(), arguments.end());
        const test::Outcome outcome = test::run_program(command);
        EXPECT_EQ(outcome.status, 2) << arguments[1];
        EXPECT_THAT(outcome.err, testing::HasSubstr(message)) << arguments[1];
    }
};

TEST_F(PastALimit, Genes) {
    constexpr std::size_t genes = 200'001;
    expect_data_refused(scratch_.write("a.csv", "gene,a,b\n" + numbered("G", ",1,2\n", genes)),
                        "200001 genes are more than the limit of 200000");
    const char* message = "more genes than the limit of 200000";
    expect_model_refused(scratch_.write("a.bnet", numbered("G", ", 1\n", genes)), message);
    expect_model_refused(scratch_.write("a.tsv", numbered("G0\tG", "\n", genes)), message);
    expect_model_refused(scratch_.write("a.json", R"({"format_version": 1, "genes": [)" +
                                                      numbered("\"G", "\",", genes) + "\"A\"]}"),
                         message);
}

TEST_F(PastALimit, Samples) {
    expect_data_refused(scratch_.write("tall.csv", "A,B\n" + repeated("1,2\n", 2'000'001)),
                        "2000001 samples are more than the limit of 2000000");
    expect_data_refused(
        scratch_.write("wide.csv", "gene" + repeated(",s", 10'000'000) + repeated("\nA,1", 50)),
        "more cells than the limit of 2000000 samples");
}

TEST_F(PastALimit, GenesTimesSamples) {
    scratch_.write("features.tsv", numbered("G", "\n", 40'000));
    scratch_.write("barcodes.tsv", numbered("C", "\n", 25'001));
    expect_data_refused(
        scratch_.write("matrix.mtx",
                       "%%MatrixMarket matrix coordinate integer general\n40000 25001 1\n1 1 1\n"),
        "values are more than the limit of 1000000000");
}

TEST_F(PastALimit, ALine) {
    const Path file = scratch_.write("long.bnet", "A, B\n" + std::string(64 * mebibyte + 1, 'A'));
    const char* message = "the line is longer than the limit of 64 MiB";
    expect_data_refused(file, message);
    expect_model_refused(file, message);
}

TEST_F(PastALimit, AFile) {
    const Path file = scratch_.write("sparse.tsv", "gene\ta\n");
    resize_file(file, 4096 * mebibyte + 1);
    expect_data_refused(file, "larger than the limit of 4096 MiB");
}

TEST_F(PastALimit, AGzipBomb) {
    // Joined gzip files are one file, here of 5 MB that stand for 5 GB.
    const std::string part = test::run_program({"gzip"}, repeated("0\n", mebibyte / 2)).out;
    const Path file = scratch_.write("bomb.tsv.gz", repeated(part, 5000));
    const char* message = "more than the limit of 700 times its size";
    expect_data_refused(file, message);
    expect_model_refused(file, message);
}

TEST_F(PastALimit, Nesting) {
    const auto nested = [](const char* open, const char* core, const char* close) {
        constexpr std::size_t levels = 200'000;
        return repeated(open, levels) + core + repeated(close, levels);
    };
    const char* message = "nests deeper than the limit of 1000 levels";
    expect_model_refused(scratch_.write("a.bnet", "A, " + nested("(", "A", ")")), message);
    expect_model_refused(scratch_.write("a.aeon", "$A: " + nested("!(", "A", ")")), message);
    expect_model_refused(scratch_.write("a.json", nested("[", "1", "]")), message);
    expect_model_refused(scratch_.write("a.sbml", nested("<a>", "", "</a>")), message);
}

/// No limit covers the keys of an object, so they must be cheap.
TEST_F(PastALimit, ManyKeysTakeLittleTime) {
    expect_model_refused(
        scratch_.write("a.json", "{" + numbered("\"", "\":1,", 200'000) + "\"\":1}"),
        "it is not a bni model");
}

}  // namespace bni::refusal_test
