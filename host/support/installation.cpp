#include "support/installation.hpp"

#include <cstdlib>

namespace bni::installation {
namespace {

/// `name` within an XDG base directory.
Path user_folder(const char* variable, const char* below_home, const char* name) {
    const Path chosen = environment(variable);
    if (chosen.is_absolute()) return chosen / name;
    const Path home = environment("HOME");
    return home.is_absolute() ? home / below_home / name : Path();
}

}  // namespace

std::string version() { return BNI_VERSION; }

std::string abi_text(unsigned abi) {
    return std::to_string(abi >> 16U) + "." + std::to_string(abi & 0xFFFFU);
}

Path prefix() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

Path worker_program() { return prefix() / BNI_WORKER_DIR / "bni-worker"; }
Path bundled_plugins() { return prefix() / BNI_PLUGIN_DIR; }
Path shared_files() { return prefix() / BNI_SHARE_DIR; }
Path user_plugins() { return user_folder("XDG_DATA_HOME", ".local/share", "bni/plugins"); }
Path cache_folder() { return user_folder("XDG_CACHE_HOME", ".cache", "bni"); }

Path data_folder() {
    const Path chosen = environment("BNI_DATA");
    return chosen.empty() ? user_folder("XDG_CACHE_HOME", ".cache", "bni/data") : chosen;
}

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

}  // namespace bni::installation
