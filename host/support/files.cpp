#include "support/files.hpp"

#include <fmt/core.h>
#include <unistd.h>
#include <zlib.h>

#include <cstring>
#include <fstream>
#include <memory>

#include "support/huge_pages.hpp"

namespace bni {
namespace {

Path staging_path(const Path& path) {
    return path.parent_path() / fmt::format(".{}.{}.part", path.filename().string(), getpid());
}

/// Stops a small file long before it has filled the memory. A pipe has no offset to judge by.
void require_modest_growth(gzFile file, std::size_t unpacked, const Path& path) {
    if (unpacked <= limits::gzip_free_bytes) return;
    const z_off_t packed = gzoffset(file);
    if (packed < 0 || unpacked - limits::gzip_free_bytes <=
                          limits::gzip_growth * static_cast<std::size_t>(packed)) {
        return;
    }
    throw InputError(path, fmt::format("it unpacks to more than the limit of {} times its size. If "
                                       "the file is sound, unpack it with gunzip first",
                                       limits::gzip_growth));
}

}  // namespace

std::string read_file(const Path& path, std::size_t limit) {
    const auto too_large = [&] {
        return InputError(path, fmt::format("it is larger than the limit of {} MiB", limit >> 20U));
    };
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rbe"), gzclose);
    if (!file) throw InputError(path, std::strerror(errno));
    if (is_directory(path)) throw InputError(path, "it is a folder, and a file was expected");
    const std::size_t stored = is_regular_file(path) ? file_size(path) : 0;
    if (stored > limit) throw too_large();

    constexpr unsigned chunk = 1U << 17U;
    std::string content;
    reserve_huge(content, stored + chunk);
    for (int got = 1; got > 0;) {
        const std::size_t size = content.size();
        if (size > limit) throw too_large();
        require_modest_growth(file.get(), size, path);
        content.resize(size + chunk);
        got = gzread(file.get(), content.data() + size, chunk);
        content.resize(size + static_cast<std::size_t>(std::max(got, 0)));
    }
    // gzread ends a cut file like a whole one.
    int status = Z_OK;
    gzerror(file.get(), &status);
    if (status == Z_ERRNO) throw InputError(path, std::strerror(errno));
    if (status != Z_OK) throw InputError(path, "the gzip data is damaged or cut short");
    return content;
}

FileBatch::~FileBatch() {
    std::error_code ignored;
    for (const Path& path : staged_) remove(staging_path(path), ignored);
}

void FileBatch::add(const Path& path, std::string_view content) {
    add(path, [&](std::ostream& file) { file << content; });
}

void FileBatch::add(const Path& path, const std::function<void(std::ostream&)>& write) {
    if (exists(path) && !is_regular_file(path)) {
        throw InputError(path, "it exists and is not a plain file, so it cannot be replaced");
    }
    if (path.has_parent_path()) create_directories(path.parent_path());
    staged_.push_back(path);
    std::ofstream file(staging_path(path), std::ios::binary);
    if (file) write(file);
    if (file) file.close();
    if (!file) {
        throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
    }
}

void FileBatch::commit() {
    for (const Path& path : staged_) std::filesystem::rename(staging_path(path), path);
    staged_.clear();
}

void write_file(const Path& path, std::string_view content) {
    FileBatch batch;
    batch.add(path, content);
    batch.commit();
}

void require_writable_folder(const Path& folder) {
    Path existing = absolute(folder.empty() ? Path(".") : folder);
    std::error_code ignored;
    while (!exists(existing, ignored)) existing = existing.parent_path();
    if (!is_directory(existing)) throw InputError(existing, "it is a file, and a folder is needed");
    if (access(existing.c_str(), W_OK) != 0) {
        throw InputError(existing, fmt::format("cannot write there: {}", std::strerror(errno)));
    }
}

}  // namespace bni
