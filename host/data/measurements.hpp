// What every reader yields: levels, and a description of each sample. Files are joined and genes
// are picked in this form; assemble() then turns it into series.
#pragma once

#include "data/dataset.hpp"
#include "tables/text_table.hpp"

namespace bni::tables {

struct Treatment {
    std::string gene;
    std::uint32_t kind = BNI_KNOCKOUT;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted comparison.
    auto operator<=>(const Treatment& other) const = default;
};

/// A line of one of Reading::files.
struct Origin {
    std::size_t file = 0;
    std::size_t line = 0;
};

struct Sample {
    std::string name;
    std::size_t column = 0;  ///< of the levels; a cell on two branches is two samples of one column
    Origin origin;
    std::string series;
    std::string replicate;
    std::string group;
    double time = missing;  ///< a steady state has none
    double unit_seconds = 0;
    bool is_pseudotime = false;
    std::vector<Treatment> treatments;
    std::string wild_type;
    double weight = 1;
};

struct Measurements {
    std::vector<std::string> genes;
    std::vector<Sample> samples;
    std::size_t columns = 0;
    std::vector<double> values;  ///< gene by gene

    [[nodiscard]] std::span<const double> levels(std::size_t gene) const {
        return std::span(values).subspan(gene * columns, columns);
    }
    [[nodiscard]] std::span<double> levels(std::size_t gene) {
        return std::span(values).subspan(gene * columns, columns);
    }
};

/// One call of read_dataset(): what was asked, and what there is to tell.
struct Reading {
    DataRequest request;
    std::vector<InputFile> files;
    std::vector<std::string> sources;  ///< each table of levels, and how it was taken
    std::vector<std::string> notes;

    /// Adds it to `files`.
    [[nodiscard]] std::string content_of(const Path& path);
    [[nodiscard]] TextTable open(const Path& path) { return {path, content_of(path)}; }
    /// In the file that was opened last.
    [[nodiscard]] Origin origin(std::size_t line) const { return {files.size() - 1, line}; }
    [[nodiscard]] InputError error(Origin origin, const std::string& message) const {
        return {files[origin.file].path, origin.line, 0, message};
    }
    void note(const Path& file, const std::string& message);
    void add_source(const Path& file, const std::string& how);
};

/// Refuses sizes past the limits.
void require_within_limits(const Path& file, std::size_t genes, std::size_t samples);

/// The mean of the known values among those that it is given.
class KnownMean {
public:
    void add(double value);
    [[nodiscard]] double value() const { return count_ == 0 ? missing : sum_ / count_; }

private:
    double sum_ = 0;
    double count_ = 0;
};

}  // namespace bni::tables
