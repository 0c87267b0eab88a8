// A command replaces only files that bni wrote, and never its own input.
#pragma once

#include <span>

#include "support/files.hpp"

namespace bni {

/// Throws InputError if writing `output` would replace an input.
void refuse_to_replace(std::span<const InputFile> inputs, const Path& output);

/// Whether the file is a model.json or a provenance.json as bni writes them.
[[nodiscard]] bool is_own_record(const Path& file);

/// `record` is the JSON file that a command leaves with its results, and `names` are those beside
/// it. Throws InputError if any of them is there without a record that is bni's own.
void protect_other_files(const Path& record, std::vector<std::string> names);

}  // namespace bni
