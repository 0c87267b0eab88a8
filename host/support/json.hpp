// JSON in and out. Keys keep their order, so that files read well.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string_view>

#include "support/errors.hpp"

namespace bni {

using Json = nlohmann::ordered_json;

/// Refuses bad syntax, repeated keys and deep nesting with an InputError that names `file`.
[[nodiscard]] Json parse_json(std::string_view text, const Path& file);

/// With a final newline. An indent of -1 gives one line. Invalid UTF-8 becomes U+FFFD.
[[nodiscard]] std::string json_text(const Json& json, int indent = 2);

}  // namespace bni
