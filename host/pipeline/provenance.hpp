// What a result records about how it was made.
#pragma once

#include <bni/result.hpp>

#include "plugins/plugin_info.hpp"
#include "support/files.hpp"
#include "support/json.hpp"

namespace bni {

/// Id, version, library hash and every parameter, with the plugins in its slots in the same form.
[[nodiscard]] Json plugin_json(const Configured& configured);

/// The numbers and labels by name. A number that does not apply is null.
[[nodiscard]] Json scores_json(std::span<const Item> items);

/// Adds the paper of the plugin, and of those in its slots, to an object of citations by id.
void add_citations(const Configured& configured, Json& citations);

/// "ok", "constant" or "unreliable".
[[nodiscard]] const char* split_flag_text(const Split& split);

[[nodiscard]] Json files_json(std::span<const InputFile> files);

/// The provenance in a model.json. `binariser` is null for data that came with its 0/1 values.
[[nodiscard]] Json provenance_json(std::uint64_t seed, const Configured& method,
                                   const Configured* binariser, std::span<const InputFile> files,
                                   const Result& inferred);

}  // namespace bni
