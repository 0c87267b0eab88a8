// Gives libFuzzer's bytes to the reader of the file that BNI_FUZZ_FILE names. A reader may refuse
// them with an InputError; anything else is a finding.
#include "data/dataset.hpp"
#include "models/model_file.hpp"
#include "support/installation.hpp"

namespace bni {
namespace {

void read_any(const Path& file) {
    const std::string name = file.filename();
    if (name.starts_with("model.")) {
        std::vector<std::string> notes;
        const StoredModel stored = read_model(file, notes);
        std::ignore = model_text(stored, "model.json");
        return;
    }
    DataRequest request{.path = file};
    if (name == "samples.tsv") request.samples = file;
    if (name == "gold.tsv") request.gold = file;
    if (name == "prior.sif") request.prior = file;
    if (!request.samples.empty() || !request.gold.empty() || !request.prior.empty()) {
        request.path = file.parent_path() / "levels.tsv";
        if (!exists(request.path))
            write_file(request.path,
                       "gene\tw\tx\ty\tz\nA\t1\t2\t3\t4\nB\t2\t0\t1\t5\nC\t3\t3\t0\t1\n");
    }
    std::ignore = read_dataset(request);
}

}  // namespace
}  // namespace bni

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const bni::Path file = bni::installation::environment("BNI_FUZZ_FILE");
    bni::write_file(file, {reinterpret_cast<const char*>(bytes), size});
    try {
        bni::read_any(file);
    } catch (const bni::InputError&) {
        return 0;
    }
    return 0;
}
