// Gives libFuzzer's bytes to a reader. BNI_FUZZ_FILE names the file that they are written to, and
// that file's name, which is a seed's, chooses the reader.
#include <bni/error.hpp>
#include <map>

#include "support/installation.hpp"
#include "targets.hpp"

namespace bni::fuzz {
namespace {

const std::map<std::string, void (*)(const Path&)> readers{
    {"table.tsv", levels},
    {"geo.txt", levels},
    {"matrix.mtx", levels},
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

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const bni::Path file = bni::installation::environment("BNI_FUZZ_FILE");
    bni::write_file(file, {reinterpret_cast<const char*>(bytes), size});
    try {
        bni::fuzz::readers.at(file.filename())(file);
    } catch (const bni::InputError&) {
        return 0;
    } catch (const bni::UnsupportedInput&) {
        return 0;
    }
    return 0;
}
