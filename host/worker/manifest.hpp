// A manifest makes a plugin of a program: the external plugin under another id and parameters.
#pragma once

#include "plugins/catalogue.hpp"
#include "support/errors.hpp"

namespace bni {

[[nodiscard]] inline bool is_manifest(const Path& path) {
    return path.string().ends_with(".plugin.json");
}

/// Its hash covers the manifest and the files that its command names. Throws InputError.
[[nodiscard]] PluginInfo read_manifest(const Path& path, const Catalogue& catalogue);

}  // namespace bni
