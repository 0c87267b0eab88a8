// The public data sets that bni can fetch.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "support/errors.hpp"

namespace bni {

struct PublicFile {
    Path path;           ///< within the data set's folder
    std::string origin;  ///< the rest of its address, or its name in the archive
    std::string sha256;
};

struct PublicDataset {
    std::string name;  ///< also its folder in the data folder
    std::string summary;
    std::string credit;
    std::string terms;
    std::uint64_t bytes = 0;
    std::string address;  ///< of the archive, or what the files' addresses begin with
    bool is_archive = false;
    std::vector<PublicFile> files;
};

[[nodiscard]] Path bundled_data_catalogue();

/// Throws InputError.
[[nodiscard]] std::vector<PublicDataset> read_data_catalogue(const Path& catalogue);
[[nodiscard]] PublicDataset find_public_dataset(const Path& catalogue, const std::string& name);

/// The bytes as they are stored, which are what a checksum covers. Empty if there is no such file.
[[nodiscard]] std::string stored_bytes(const Path& file);

/// The files that the data set's folder lacks, or holds with other content.
[[nodiscard]] std::vector<PublicFile> files_to_fetch(const PublicDataset& dataset,
                                                     const Path& folder);

/// Runs the program that downloads those files, and returns its exit status. It reports failures
/// on standard error.
[[nodiscard]] int run_download(const Path& catalogue, const std::string& name, const Path& folder);

/// The command that fetches a path in the data folder: "bni datasets fetch review" for
/// "review/ecoli-16-*". Empty if no command does.
[[nodiscard]] std::string fetch_hint(const std::string& path_pattern);

}  // namespace bni
