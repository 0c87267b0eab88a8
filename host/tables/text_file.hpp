// The step from a file's bytes to text, which every text reader shares.
#pragma once

#include "support/errors.hpp"

namespace bni {

/// The content of the file at `path` without a byte order mark. Throws InputError, with advice,
/// for a workbook, an HDF5 file and anything else that is not text.
[[nodiscard]] std::string as_text(std::string content, const Path& path);

}  // namespace bni
