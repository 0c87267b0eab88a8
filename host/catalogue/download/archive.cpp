#include "catalogue/download/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <array>
#include <stdexcept>

#include "catalogue/download/web.hpp"

namespace bni {

std::map<std::string, std::string> unpack(std::string_view bytes, std::set<std::string> names,
                                          const std::string& address) {
    const std::unique_ptr<archive, decltype(&archive_read_free)> owner(archive_read_new(),
                                                                       archive_read_free);
    archive* reader = owner.get();
    const auto failure = [&](const char* reason) {
        return std::runtime_error(fmt::format("cannot unpack {}: {}", address,
                                              reason == nullptr ? "it is damaged" : reason));
    };
    const auto checked = [&](la_ssize_t status) {
        if (status < 0 && status != ARCHIVE_WARN) throw failure(archive_error_string(reader));
        return status;
    };
    archive_read_support_format_zip(reader);
    archive_read_support_format_tar(reader);
    archive_read_support_filter_gzip(reader);
    checked(archive_read_open_memory(reader, bytes.data(), bytes.size()));

    std::map<std::string, std::string> members;
    std::array<char, 65536> block{};
    archive_entry* entry = nullptr;
    while (!names.empty() && checked(archive_read_next_header(reader, &entry)) != ARCHIVE_EOF) {
        const char* name = archive_entry_pathname(entry);
        if (name == nullptr || names.erase(name) == 0) continue;
        std::string& content = members[name];
        for (la_ssize_t count = 0;
             (count = checked(archive_read_data(reader, block.data(), block.size()))) > 0;) {
            content.append(block.data(), static_cast<std::size_t>(count));
            if (content.size() > most_download_bytes) throw failure("a file is larger than 1 GiB");
        }
    }
    if (!names.empty()) throw failure(fmt::format("it has no '{}'", *names.begin()).c_str());
    return members;
}

}  // namespace bni
