#include "worker/discovery.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <map>
#include <set>

#include "support/files.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"
#include "worker/manifest.hpp"
#include "worker/protocol.hpp"
#include "worker/worker.hpp"

namespace bni {
namespace {

using ScanCache = std::map<std::string, ScannedLibrary>;

std::vector<Path> search_path(std::span<const Path> given) {
    std::vector<Path> places;
    for (const Path& place : given) {
        if (!exists(place)) throw InputError(place, "this plugin path does not exist");
        places.push_back(absolute(place));
    }
    for (const std::string& entry :
         split_words(installation::environment("BNI_PLUGIN_PATH"), ":")) {
        places.emplace_back(entry);
    }
    places.push_back(installation::user_plugins());
    places.push_back(installation::bundled_plugins());
    // A relative entry would run code from whichever folder the user happens to be in.
    std::erase_if(places, [](const Path& place) { return !place.is_absolute(); });
    return places;
}

std::set<Path> libraries_in(const Path& place) {
    std::error_code unreadable;
    if (is_regular_file(place, unreadable)) return {place};
    std::set<Path> libraries;
    for (const auto& entry : std::filesystem::directory_iterator(place, unreadable)) {
        if (entry.path().extension() == ".so" || is_manifest(entry.path()))
            libraries.insert(entry.path());
    }
    return libraries;
}

struct stat status_of_file(const Path& path) {
    struct stat status {};
    stat(path.c_str(), &status);
    return status;
}

/// The change time moves with every write, and cannot be set back.
std::string stamp_of(const Path& path, const struct stat& status) {
    return fmt::format("{} {} {} {}.{}", path.string(), status.st_ino, status.st_size,
                       status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

/// Guards the content against damage, and against a build that lays it out otherwise.
std::string cache_seal(std::string_view content) {
    const Path worker = installation::worker_program();
    return sha256(stamp_of(worker, status_of_file(worker)) + sha256(content));
}

Path cache_file(const Path& place) {
    if (installation::cache_folder().empty()) return {};
    const std::string name = installation::worker_program().string() + ":" + place.string();
    return installation::cache_folder() / "plugins" / fmt::format("{:016x}", hash64(name));
}

ScanCache read_cache(const Path& file) {
    constexpr std::size_t seal_size = 64;
    ScanCache cache;
    try {
        const std::string stored = read_file(file);
        const std::string content = stored.substr(seal_size);
        if (!stored.starts_with(cache_seal(content))) return cache;
        for (ScannedLibrary& library : decode_libraries(content))
            cache[library.stamp] = std::move(library);
    } catch (const std::exception&) {
        cache.clear();
    }
    return cache;
}

void write_cache(const Path& file, const std::vector<ScannedLibrary>& libraries) {
    try {
        const std::string content = encode(libraries);
        if (!file.empty()) write_file(file, cache_seal(content) + content);
    } catch (const std::exception&) {
        // Without a cache the next start is slower, and no less right.
    }
}

ScannedLibrary scan_library(Worker& worker, const Path& library, const std::string& stamp) {
    try {
        return {stamp, worker.scan(library), ""};
    } catch (const RunFailure& failure) {
        if (failure.kind() == RunFailure::Kind::interrupted) throw;
        // A refusal is quick, and installing a missing dependency ends it, so it is not cached.
        const bool lasting = failure.kind() != RunFailure::Kind::failed &&
                             failure.kind() != RunFailure::Kind::killed;
        return {lasting ? stamp : "",
                {},
                fmt::format("{} is skipped: {}{}", library.string(), failure.what(),
                            lasting ? "; bni plugins list tries it again" : "")};
    }
}

}  // namespace

Catalogue discover_plugins(std::span<const Path> given, bool afresh) {
    Catalogue catalogue;
    Worker worker;
    std::vector<Path> manifests;
    std::set<std::pair<dev_t, ino_t>> seen;
    for (const Path& place : search_path(given)) {
        const std::set<Path> libraries = libraries_in(place);
        if (libraries.empty() && std::ranges::count(given, place, [](const Path& path) {
                                     return absolute(path);
                                 }) != 0) {
            catalogue.faults.push_back(place.string() +
                                       " holds no plugin; name the folder that the .so file is in");
        }
        if (libraries.empty()) continue;
        const Path file = cache_file(place);
        ScanCache cache = read_cache(file);
        std::vector<ScannedLibrary> scanned;
        bool changed = false;
        for (const Path& library : libraries) {
            const struct stat status = status_of_file(library);
            if (!seen.emplace(status.st_dev, status.st_ino).second) continue;
            if (is_manifest(library)) {
                manifests.push_back(library);
                continue;
            }
            const std::string stamp = stamp_of(library, status);
            const auto cached = cache.find(stamp);
            const bool usable = cached != cache.end() && (!afresh || cached->second.fault.empty());
            scanned.push_back(usable ? std::move(cached->second)
                                     : scan_library(worker, library, stamp));
            changed = changed || (!usable && !scanned.back().stamp.empty());
        }
        if (changed) write_cache(file, scanned);
        for (ScannedLibrary& library : scanned) {
            std::ranges::move(library.plugins, std::back_inserter(catalogue.plugins));
            if (!library.fault.empty()) catalogue.faults.push_back(library.fault);
        }
    }
    for (const Path& manifest : manifests) {
        try {
            catalogue.plugins.push_back(read_manifest(manifest, catalogue));
        } catch (const InputError& error) {
            catalogue.faults.push_back(fmt::format("A manifest is skipped: {}", error.what()));
        }
    }
    std::ranges::stable_sort(catalogue.plugins, {}, [](const PluginInfo& plugin) {
        return std::tie(plugin.kind, plugin.id);
    });
    return catalogue;
}

}  // namespace bni
