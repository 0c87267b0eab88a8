// bni-download CATALOGUE NAME FOLDER, which `bni datasets fetch` runs.
//
// It writes nothing until it holds every missing file and all their checksums are right.
#include <fmt/core.h>

#include "catalogue/data_catalogue.hpp"
#include "catalogue/download/archive.hpp"
#include "catalogue/download/web.hpp"
#include "support/files.hpp"
#include "support/hash.hpp"
#include "support/system.hpp"

namespace bni {
namespace {

std::vector<std::string> download_verified(const PublicDataset& dataset,
                                           const std::vector<PublicFile>& files) {
    WebClient web;
    std::map<std::string, std::string> members;
    if (dataset.is_archive) {
        std::set<std::string> names;
        for (const PublicFile& file : files) names.insert(file.origin);
        members = unpack(web.get(dataset.address), names, dataset.address);
    }
    std::vector<std::string> contents;
    for (const PublicFile& file : files) {
        contents.push_back(dataset.is_archive ? members.at(file.origin)
                                              : web.get(dataset.address + file.origin));
        const std::string found = sha256(contents.back());
        if (found == file.sha256) continue;
        throw std::runtime_error(fmt::format("{} from {} has the checksum {}, and not {}",
                                             file.origin, dataset.address, found, file.sha256));
    }
    return contents;
}

/// A file that differs may hold the user's own work, so it stays under another name.
void keep_changed_file(FileBatch& batch, const Path& path) {
    Path copy = path;
    do {
        copy += ".changed";
    } while (exists(copy));
    batch.add(copy, stored_bytes(path));
    fmt::print(stderr, "{} differed from the published file, and is kept as {}\n", path.string(),
               copy.filename().string());
}

void fetch(const PublicDataset& dataset, const Path& folder) {
    const std::vector<PublicFile> files = files_to_fetch(dataset, folder);
    const std::vector<std::string> contents = download_verified(dataset, files);
    // The writing is brief, and is better finished than broken off.
    catch_interrupts();
    FileBatch batch;
    for (std::size_t i = 0; i < files.size(); ++i) {
        const Path path = folder / files[i].path;
        if (exists(path)) keep_changed_file(batch, path);
        batch.add(path, contents[i]);
    }
    batch.add(folder / "CREDIT.txt",
              fmt::format("{}\n\nCredit: {}\nTerms: {}\nFrom: {}\n", dataset.summary,
                          dataset.credit, dataset.terms, dataset.address));
    batch.commit();
}

}  // namespace
}  // namespace bni

int main(int count, char** arguments) {
    if (count != 4) {
        fmt::print(stderr, "This program is a part of `bni datasets fetch`.\n");
        return 2;
    }
    try {
        bni::fetch(bni::find_public_dataset(arguments[1], arguments[2]), arguments[3]);
        return 0;
    } catch (const std::exception& error) {
        fmt::print(stderr, "bni: {}\nNothing was changed.\n", error.what());
        return 1;
    }
}
