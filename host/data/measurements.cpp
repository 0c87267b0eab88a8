#include "data/measurements.hpp"

#include <fmt/core.h>

#include <cmath>

#include "support/hash.hpp"

namespace bni::tables {

std::string Reading::content_of(const Path& path) {
    std::string content = read_file(path);
    files.push_back({path, sha256(content)});
    return content;
}

void Reading::note(const Path& file, const std::string& message) {
    notes.push_back(fmt::format("{}: {}", file.filename().string(), message));
}

void Reading::add_source(const Path& file, const std::string& how) {
    sources.push_back(fmt::format("{} ({})", file.filename().string(), how));
}

void require_within_limits(const Path& file, std::size_t genes, std::size_t samples) {
    const auto require = [&](std::size_t count, std::size_t limit, std::string_view what) {
        if (count <= limit) return;
        throw InputError(file,
                         fmt::format("{} {} are more than the limit of {}", count, what, limit));
    };
    require(genes, limits::genes, "genes");
    require(samples, limits::samples, "samples");
    require(genes * samples, limits::cells, "values");
}

void KnownMean::add(double value) {
    if (std::isnan(value)) return;
    sum_ += value;
    ++count_;
}

}  // namespace bni::tables
