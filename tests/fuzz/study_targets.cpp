#include "runtime/library.hpp"
#include "study/shards.hpp"
#include "study/tables.hpp"
#include "support/installation.hpp"
#include "targets.hpp"
#include "worker/manifest.hpp"

namespace bni::fuzz {
namespace {

/// The plugins in the folder BNI_PLUGIN_PATH, which need not have been built for fuzzing.
const Catalogue& catalogue() {
    static const Catalogue found = [] {
        Catalogue all;
        const Path folder = installation::environment("BNI_PLUGIN_PATH");
        for (const auto& library : std::filesystem::directory_iterator(folder))
            std::ranges::move(describe_library(library.path()), std::back_inserter(all.plugins));
        return all;
    }();
    return found;
}

/// Paths in a fuzzed file must stay in its folder, or the reader would open what they happen on.
bool may_name_other_folders(const Path& file) {
    const std::string text = read_file(file);
    return std::ranges::any_of(std::array{"/", "..", "\\u"},
                               [&](const char* mark) { return text.find(mark) != text.npos; });
}

}  // namespace

void study(const Path& file) {
    if (!may_name_other_folders(file)) std::ignore = read_study(file, catalogue());
}

void manifest(const Path& file) {
    if (!may_name_other_folders(file)) std::ignore = read_manifest(file, catalogue());
}

void shard(const Path& file) {
    split_into(file, {"shard.json", "runs.jsonl"});
    const Path folder = file.parent_path();
    remove_all(folder / "merged");
    Journal merged(folder / "merged", Journal::Access::append);
    ResultsTable results;
    Summariser summariser;
    for (const RunId run : ShardSet({&folder, 1}).merge_into(merged).runs) {
        const RunRecord record = merged.latest(run).value();
        results.add_columns(record);
        std::ignore = results.rows(record);
        summariser.add(record);
    }
    const StudySummary summary = summariser.finish();
    std::ignore = results.header() + summary_table(summary) + short_summary(summary);
}

}  // namespace bni::fuzz
