// Gives libFuzzer's bytes to a reader. BNI_FUZZ_FILE names a copy of a seed, which they replace;
// its name chooses the reader.
#include <bni/error.hpp>
#include <map>

#include "support/installation.hpp"
#include "targets.hpp"

namespace bni::fuzz {
namespace {

const std::map<std::string, void (*)(const Path&)> readers{
    {"table.tsv", levels},
    {"geo.txt", levels},
    {"matrix-market.txt", matrix_market},
    {"midas.csv", levels},
    {"samples.tsv", sample_sheet},
    {"gold.tsv", gold_standard},
    {"prior.sif", prior},
    {"companions.txt", companion_files},
    {"model.aeon", model},
    {"model.bnet", model},
    {"model.json", model},
    {"model.sbml", model},
    {"study.json", study},
    {"method.plugin.json", manifest},
    {"shard.txt", shard},
    {"kinetics.xml", kinetic_model},
    {"perturbations.tsv", kinetic_perturbations},
    {"answers.txt", external_answers}};

const Path file_under_test = installation::environment("BNI_FUZZ_FILE");

void read_file_under_test() { readers.at(file_under_test.filename())(file_under_test); }

}  // namespace

std::vector<Path> split_into(const Path& file, std::initializer_list<const char*> names) {
    constexpr std::string_view divider = "----\n";
    const std::string content = read_file(file);
    std::string_view rest = content;
    std::vector<Path> parts;
    for (const char* name : names) {
        const std::string_view part = rest.substr(0, rest.find(divider));
        write_file(parts.emplace_back(file.parent_path() / name), part);
        rest.remove_prefix(std::min(rest.size(), part.size() + divider.size()));
    }
    return parts;
}

}  // namespace bni::fuzz

/// A seed that is refused ends the run, because fuzzing from it would hardly get past the refusal.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    bni::fuzz::read_file_under_test();
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    bni::write_file(bni::fuzz::file_under_test, {reinterpret_cast<const char*>(bytes), size});
    try {
        bni::fuzz::read_file_under_test();
    } catch (const bni::InputError&) {
        return 0;
    } catch (const bni::UnsupportedInput&) {
        return 0;
    }
    return 0;
}
