// Whole files in and out.
#pragma once

#include <functional>
#include <iosfwd>
#include <string_view>
#include <vector>

#include "support/errors.hpp"
#include "support/limits.hpp"

namespace bni {

/// An input as a result records it.
struct InputFile {
    Path path;
    std::string sha256;  ///< of the content, after decompression
};

/// The content, decompressed if it is gzip. Throws InputError.
[[nodiscard]] std::string read_file(const Path& path, std::size_t limit = limits::file_bytes);

/// Files that replace their namesakes together, and only once all of them are written, so that a
/// failure leaves earlier results whole.
class FileBatch {
public:
    FileBatch() = default;
    FileBatch(const FileBatch&) = delete;
    FileBatch& operator=(const FileBatch&) = delete;
    ~FileBatch();

    /// Makes missing folders.
    void add(const Path& path, std::string_view content);
    /// The same for a file that is too long to hold.
    void add(const Path& path, const std::function<void(std::ostream& file)>& write);
    void commit();

private:
    std::vector<Path> staged_;
};

/// A batch of one: readers see the old content or the new, never a part.
void write_file(const Path& path, std::string_view content);

/// Fails early, before any work, if `folder` could not be made or written to. Throws InputError.
void require_writable_folder(const Path& folder);

}  // namespace bni
