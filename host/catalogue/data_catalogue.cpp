#include "catalogue/data_catalogue.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <sstream>

#include "support/files.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/json.hpp"
#include "support/process.hpp"
#include "support/system.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

/// A catalogue must not be able to write outside the data folder.
std::string inner_path(const Json& text, const Path& catalogue) {
    const Path path = text.get<std::string>();
    const auto leaves = [](const Path& part) {
        return part.empty() || part == ".." || part == ".";
    };
    if (path.empty() || path.is_absolute() || std::any_of(path.begin(), path.end(), leaves)) {
        throw InputError(catalogue,
                         fmt::format("'{}' is not a plain relative path", path.string()));
    }
    return path;
}

PublicDataset to_public_dataset(const Json& entry, const Path& catalogue) {
    const bool is_archive = entry.contains("archive");
    PublicDataset dataset{inner_path(entry.at("name"), catalogue),
                          entry.at("summary"),
                          entry.at("credit"),
                          entry.at("terms"),
                          entry.at("bytes"),
                          entry.at(is_archive ? "archive" : "base"),
                          is_archive};
    for (const Json& file : entry.at("files")) {
        dataset.files.push_back({inner_path(file.at("path"), catalogue), file.at("origin"),
                                 lower_case(file.at("sha256").get<std::string>())});
    }
    return dataset;
}

}  // namespace

Path bundled_data_catalogue() { return installation::shared_files() / "catalogue.json"; }

std::vector<PublicDataset> read_data_catalogue(const Path& catalogue) {
    const Json json = parse_json(read_file(catalogue), catalogue);
    std::vector<PublicDataset> datasets;
    try {
        if (json.at("format") != 1) throw InputError(catalogue, "only format 1 is known");
        for (const Json& entry : json.at("datasets")) {
            datasets.push_back(to_public_dataset(entry, catalogue));
        }
    } catch (const Json::exception& error) {
        throw InputError(catalogue, fmt::format("not a catalogue of data sets: {}", error.what()));
    }
    return datasets;
}

PublicDataset find_public_dataset(const Path& catalogue, const std::string& name) {
    std::vector<std::string> names;
    for (PublicDataset& dataset : read_data_catalogue(catalogue)) {
        if (lower_case(dataset.name) == lower_case(name)) return std::move(dataset);
        names.push_back(dataset.name);
    }
    throw InputError(fmt::format("there is no data set '{}'. {}", name, suggestion(name, names)));
}

std::string stored_bytes(const Path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return std::move(bytes).str();
}

std::vector<PublicFile> files_to_fetch(const PublicDataset& dataset, const Path& folder) {
    std::vector<PublicFile> files;
    for (const PublicFile& file : dataset.files) {
        const Path path = folder / file.path;
        if (!exists(path) || sha256(stored_bytes(path)) != file.sha256) files.push_back(file);
    }
    return files;
}

int run_download(const Path& catalogue, const std::string& name, const Path& folder) {
    const Path program = installation::worker_program().replace_filename("bni-download");
    const ProgramOutcome outcome =
        run_program({program, catalogue, name, folder}, {}, &interrupted());
    if (!outcome.err.empty()) fmt::print(stderr, "{}\n", trim(outcome.err));
    return outcome.status;
}

std::string fetch_hint(const std::string& path_pattern) {
    Path path = Path(path_pattern).lexically_normal();
    if (path.is_absolute()) path = path.lexically_relative(installation::data_folder());
    if (path.empty()) return "";
    for (const PublicDataset& dataset : read_data_catalogue(bundled_data_catalogue())) {
        if (*path.begin() == dataset.name) return "bni datasets fetch " + dataset.name;
    }
    return "";
}

}  // namespace bni
