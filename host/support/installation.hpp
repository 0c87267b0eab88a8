// Where bni's parts and the user's folders are. An installation is relocatable: everything is
// found from the running program.
#pragma once

#include "support/errors.hpp"

namespace bni::installation {

[[nodiscard]] std::string version();
/// "1.0" for BNI_ABI_VERSION(1, 0).
[[nodiscard]] std::string abi_text(unsigned abi);

[[nodiscard]] Path prefix();
[[nodiscard]] Path worker_program();
[[nodiscard]] Path bundled_plugins();
/// Templates, examples and other files that are installed with the program.
[[nodiscard]] Path shared_files();

/// These are empty for a user without a home folder.
[[nodiscard]] Path user_plugins();
[[nodiscard]] Path cache_folder();
/// $BNI_DATA, or a folder in the cache.
[[nodiscard]] Path data_folder();

/// Empty if the variable is not set.
[[nodiscard]] std::string environment(const char* name);

}  // namespace bni::installation
