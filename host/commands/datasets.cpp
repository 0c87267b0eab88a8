#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "catalogue/data_catalogue.hpp"
#include "cli/workbench.hpp"
#include "support/files.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

struct DatasetsOptions {
    std::string name;
    Path catalogue;
    CommonOptions common;

    [[nodiscard]] Path catalogue_file() const {
        return catalogue.empty() ? bundled_data_catalogue() : catalogue;
    }
};

Path folder_for(const PublicDataset& dataset) {
    const Path data = installation::data_folder();
    if (data.empty()) throw InputError("there is no home folder for the data; set BNI_DATA");
    return data / dataset.name;
}

Json public_dataset_json(const PublicDataset& dataset, std::size_t lacking) {
    const char* status = lacking == dataset.files.size() ? "not fetched" : "incomplete";
    return {{"name", dataset.name},
            {"summary", dataset.summary},
            {"credit", dataset.credit},
            {"terms", dataset.terms},
            {"address", dataset.address},
            {"files", dataset.files.size()},
            {"bytes", dataset.bytes},
            {"folder", folder_for(dataset).string()},
            {"status", lacking == 0 ? "fetched" : status}};
}

std::string public_dataset_text(const PublicDataset& dataset) {
    return fmt::format("{} ({}, {:.1f} MB)\n  {}\n  Credit: {}\n  Terms:  {}", dataset.name,
                       counted(dataset.files.size(), "file"),
                       static_cast<double>(dataset.bytes) / 1e6, dataset.summary, dataset.credit,
                       dataset.terms);
}

int list_datasets(const DatasetsOptions& options) {
    Json entries = Json::array();
    std::string text;
    for (const PublicDataset& dataset : read_data_catalogue(options.catalogue_file())) {
        const Path folder = folder_for(dataset);
        entries.push_back(public_dataset_json(dataset, files_to_fetch(dataset, folder).size()));
        text += fmt::format("{}\n  Folder: {} ({})\n\n", public_dataset_text(dataset),
                            folder.string(), entries.back()["status"].get<std::string>());
    }
    if (options.common.json) {
        print_json({{"datasets", entries}});
    } else {
        print(text + "Get one with: bni datasets fetch NAME\n");
    }
    return 0;
}

int fetch_dataset(const DatasetsOptions& options) {
    const PublicDataset dataset = find_public_dataset(options.catalogue_file(), options.name);
    const Path folder = folder_for(dataset);
    say(public_dataset_text(dataset));
    const std::size_t lacking = files_to_fetch(dataset, folder).size();
    if (lacking != 0) {
        require_writable_folder(folder);
        say(fmt::format("Fetching {} from {}", counted(lacking, "file"), dataset.address));
        if (run_download(options.catalogue_file(), dataset.name, folder) != 0) return 1;
    }
    if (options.common.json) {
        Json entry = public_dataset_json(dataset, 0);
        entry["downloaded"] = lacking;
        print_json(entry);
    } else {
        print(fmt::format("{} is {}in {}\n", dataset.name, lacking == 0 ? "already " : "",
                          folder.string()));
    }
    return 0;
}

}  // namespace

Command datasets_command() {
    const auto options = std::make_shared<DatasetsOptions>();
    const Option catalogue{"--catalogue", "FILE", "Another catalogue, such as that of a mirror",
                           &options->catalogue};
    return {
        .name = "datasets",
        .summary = "List and fetch public data sets",
        .example = "bni datasets list\nbni datasets fetch review",
        .subcommands = {{"list",
                         "Show each data set with its credit and terms, and whether it is here",
                         "bni datasets list",
                         {catalogue, options->common.json_option()},
                         [options] { return list_datasets(*options); }},
                        {"fetch",
                         "Download a data set into $BNI_DATA, or else into the user's cache folder",
                         "bni datasets fetch review",
                         {{"NAME", "", "The data set", &options->name, true},
                          catalogue,
                          options->common.json_option()},
                         [options] { return fetch_dataset(*options); }}}};
}

}  // namespace bni
