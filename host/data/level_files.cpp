#include "data/level_files.hpp"

#include <fmt/core.h>

#include <cmath>

#include "data/genes.hpp"
#include "data/implied_design.hpp"
#include "data/names.hpp"
#include "data/sample_sheet.hpp"
#include "data/special_formats.hpp"
#include "support/text.hpp"

namespace bni::tables {
namespace {

/// Only its name tells what a table of mutants is, unless it has strains.
TableKind kind_by_name(const Path& path) {
    const std::string name = keyword(path.filename().string());
    const auto has = [&](std::string_view word) { return name.find(word) != std::string::npos; };
    if (has("dualknockouts")) return TableKind::dual_knockouts;
    if (has("knockouts")) return TableKind::knockouts;
    return has("knockdowns") ? TableKind::knockdowns : TableKind::any;
}

/// Whether the names on one side, but for a wild type, all stand on the other side too.
bool names_samples_after_genes(const TextTable& text, const Layout& layout) {
    std::vector<std::string> rows;
    for (const Line& row : layout.rows)
        rows.push_back(cell_text(CellCursor(row.text, text.separator()).next()));
    std::vector<std::string> columns = texts_of(layout.header);
    if (!columns.empty()) columns.erase(columns.begin());
    std::erase_if(rows, is_wild_type_name);
    std::erase_if(columns, is_wild_type_name);
    const std::size_t shared = NameIndex(rows).count_found(columns);
    return shared > 0 && shared == std::min(count_different(rows), count_different(columns));
}

bool is_plain_steady_state(const Sample& sample) {
    return sample.treatments.empty() && std::isnan(sample.time);
}

/// Puts `more` behind `all`, gene by gene.
void append_columns(Measurements& all, const Measurements& more, const Path& path) {
    const NameIndex index(more.genes);
    // In the fly, dl and Dl are two genes, and one row must not serve both.
    std::vector<std::size_t> uses(more.genes.size());
    std::vector<std::string> unshared;
    for (const std::string& gene : all.genes) {
        const auto found = index.find(gene);
        if (!found || ++uses[*found] > 1) unshared.push_back(gene);
    }
    for (std::size_t gene = 0; gene < uses.size(); ++gene) {
        if (uses[gene] == 0) unshared.push_back(more.genes[gene]);
    }
    if (!unshared.empty()) {
        throw InputError(
            path,
            fmt::format(
                "all tables need the same genes, but this one and those before it differ in {}",
                some_of(unshared)));
    }
    require_within_limits(path, all.genes.size(), all.columns + more.columns);
    std::vector<double> values;
    values.reserve(all.genes.size() * (all.columns + more.columns));
    for (std::size_t gene = 0; gene < all.genes.size(); ++gene) {
        const auto added = more.levels(index.find(all.genes[gene]).value_or(0));
        values.insert(values.end(), all.levels(gene).begin(), all.levels(gene).end());
        values.insert(values.end(), added.begin(), added.end());
    }
    all.values = std::move(values);
    all.columns += more.columns;
}

bool have_equal_levels(const Measurements& measured, const Sample& a, const Sample& b) {
    for (std::size_t gene = 0; gene < measured.genes.size(); ++gene) {
        const auto levels = measured.levels(gene);
        const bool both_missing = std::isnan(levels[a.column]) && std::isnan(levels[b.column]);
        if (levels[a.column] != levels[b.column] && !both_missing) return false;
    }
    return true;
}

/// DREAM3 repeats one wild type in each table of mutants, and it counts once. Other samples whose
/// names are taken get new ones.
void append_table(Measurements& all, Measurements more, const Path& path) {
    if (all.genes.empty()) {
        all = std::move(more);
        return;
    }
    const std::size_t offset = all.columns;
    append_columns(all, more, path);
    std::unordered_map<std::string, std::size_t> earlier;
    for (std::size_t i = 0; i < all.samples.size(); ++i) earlier.emplace(all.samples[i].name, i);
    std::unordered_map<std::string, std::string> renamed;
    const std::size_t first = all.samples.size();
    for (Sample& sample : more.samples) {
        sample.column += offset;
        if (const auto same = earlier.find(sample.name); same != earlier.end()) {
            const Sample& other = all.samples[same->second];
            if (is_plain_steady_state(sample) && is_plain_steady_state(other) &&
                have_equal_levels(all, sample, other))
                continue;
            sample.name = renamed[same->first] =
                fmt::format("{}:{}", path.stem().string(), sample.name);
        }
        all.samples.push_back(std::move(sample));
    }
    for (Sample& sample : std::span(all.samples).subspan(first)) {
        if (renamed.contains(sample.wild_type)) sample.wild_type = renamed[sample.wild_type];
    }
}

class LevelFiles {
public:
    LevelFiles(std::vector<std::string> known_genes, Reading& reading)
        : known_{std::move(known_genes), {}}, reading_(&reading) {}

    /// `descriptions` are those of a sample sheet, if this table has one.
    void add(const Path& path, TableKind kind, std::vector<Sample> descriptions = {}) {
        if (path.empty()) return;
        known_.samples.clear();
        for (const Sample& sample : descriptions) known_.samples.push_back(sample.name);
        LevelTable table = read(path, kind);
        if (descriptions.empty()) {
            if (kind == TableKind::any && !table.has_names && !table.has_design)
                kind = kind_by_name(path);
            imply_design(table, kind, path, *reading_);
        } else if (table.has_names) {
            describe_samples(table.measurements, std::move(descriptions), path, *reading_);
        } else {
            throw InputError(path,
                             "its samples have no names, so the sample sheet cannot describe them");
        }
        settle_gene_names(table, path, *reading_);
        if (table.measurements.genes.empty()) throw InputError(path, "the table has no genes");
        for (Sample& sample : table.measurements.samples) {
            if (kind == TableKind::wild_type && wild_type_.empty()) wild_type_ = sample.name;
            if (sample.wild_type.empty() && std::isnan(sample.time)) sample.wild_type = wild_type_;
        }
        known_.genes = table.measurements.genes;
        append_table(joined.measurements, std::move(table.measurements), path);
    }

    JoinedLevels joined;

private:
    /// Narrows `kind` where the table shows it.
    LevelTable read(const Path& path, TableKind& kind) {
        TextTable text = reading_->open(path);
        if (is_matrix_market(text)) {
            reading_->add_source(path, "Matrix Market");
            return read_matrix_market(text, *reading_);
        }
        if (is_geo_series_matrix(text)) {
            reading_->add_source(path, "GEO series matrix");
            return read_geo_series_matrix(text, known_, *reading_);
        }
        if (is_midas(text)) {
            reading_->add_source(path, "MIDAS");
            joined.from_midas = true;
            return read_midas(text, *reading_);
        }
        const Layout layout = find_layout(text, *reading_);
        const TableKind named = kind_by_name(path);
        if (kind == TableKind::any && known_.samples.empty() &&
            (named == TableKind::knockouts || named == TableKind::knockdowns) &&
            names_samples_after_genes(text, layout)) {
            kind = named;
        }
        // One wild type has a row or a column, and genes have the other side.
        const bool in_columns =
            kind == TableKind::wild_type
                ? layout.rows.size() == 1 || layout.header.size() > layout.rows.size() + 1
                : kind != TableKind::any && kind != TableKind::time_series;
        LevelTable table = read_level_table(text, layout, known_, in_columns, *reading_);
        reading_->add_source(path, table.genes_in_rows ? "genes in rows" : "genes in columns");
        return table;
    }

    KnownNames known_;
    Reading* reading_;
    std::string wild_type_;  ///< the base of mutants that name none
};

}  // namespace

JoinedLevels read_level_files(std::vector<std::string> known_genes, Reading& reading) {
    const DataRequest& request = reading.request;
    std::vector<Sample> sheet;
    if (!request.samples.empty()) sheet = read_sample_sheet(request.samples, reading);
    if (!request.pseudotime.empty()) sheet = read_pseudotime(request.pseudotime, reading);
    if (!sheet.empty() && request.expression.empty()) {
        throw InputError(reading.files.back().path,
                         "it describes the samples of expression.tsv, and there is no such table");
    }
    LevelFiles files(std::move(known_genes), reading);
    files.add(request.timeseries, TableKind::time_series);
    files.add(request.wildtype, TableKind::wild_type);
    files.add(request.knockouts, TableKind::knockouts);
    files.add(request.knockdowns, TableKind::knockdowns);
    files.add(request.dual_knockouts, TableKind::dual_knockouts);
    files.add(request.expression, TableKind::any, std::move(sheet));
    return std::move(files.joined);
}

}  // namespace bni::tables
