// Finds the installed plugins.
#pragma once

#include <span>

#include "plugins/catalogue.hpp"
#include "support/errors.hpp"

namespace bni {

/// Looks in `given` (folders or libraries), BNI_PLUGIN_PATH, the user's folder and the
/// installation. What a library holds is cached until its file changes, so start-up loads nothing.
/// `afresh` tries again the libraries that crashed or hung. Throws InputError.
[[nodiscard]] Catalogue discover_plugins(std::span<const Path> given, bool afresh = false);

}  // namespace bni
