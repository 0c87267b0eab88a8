// The folder that `bni generate` fills. Its generation.json tells which files are bni's to replace.
#pragma once

#include <set>

#include "generate/benchmark_files.hpp"
#include "support/json.hpp"

namespace bni {

class BenchmarkFolder {
public:
    /// Refuses a folder that holds data which bni did not generate, since that would be overwritten
    /// or be read as a part of the benchmark. Throws InputError.
    explicit BenchmarkFolder(Path path);

    /// Writes the files and `record`, which gains their names, and removes those of an earlier
    /// benchmark.
    void replace(const FolderContent& files, Json& record) const;

private:
    void require_own(const Path& file) const;

    Path path_;
    std::set<std::string> earlier_;
};

}  // namespace bni
