#include "data/genes.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>
#include <unordered_set>

#include "data/names.hpp"
#include "support/text.hpp"
#include "tables/numbers.hpp"

namespace bni::tables {
namespace {

constexpr std::string_view symbol_headings = "genesymbol symbol gene genename hgncsymbol";

/// `kept` rises.
void keep_genes(Measurements& measured, std::span<const GeneIndex> kept) {
    for (std::size_t i = 0; i < kept.size(); ++i) {
        if (kept[i] == i) continue;
        measured.genes[i] = std::move(measured.genes[kept[i]]);
        std::ranges::copy(measured.levels(kept[i]), measured.levels(i).begin());
    }
    measured.genes.resize(kept.size());
    measured.values.resize(kept.size() * measured.columns);
}

/// Reads two plain columns, or a GEO platform's annotation table.
std::unordered_map<std::string, std::string> read_gene_map(const Path& path, Reading& reading) {
    const TextTable table = reading.open(path);
    const std::size_t top = table.find_header(symbol_headings);
    const bool has_header = top < table.lines().size();
    const Cells header = has_header ? table.cells(table.lines()[top]) : Cells();
    const std::size_t symbol = has_header ? find_heading(header, symbol_headings) : 1;
    const std::size_t probe = symbol == 0 ? 1 : 0;
    std::unordered_map<std::string, std::string> genes;
    for (const Line& line : table.lines().subspan(has_header ? top + 1 : 0)) {
        const Cells cells = table.cells(line);
        if (cells.size() <= std::max(symbol, probe) || is_missing_cell(cells[symbol])) continue;
        const std::string gene = cell_text(cells[symbol]);
        const auto [place, added] = genes.emplace(cell_text(cells[probe]), gene);
        if (!added && place->second != gene) place->second += " /// " + gene;
    }
    return genes;
}

void rename_probes(Measurements& measured, Reading& reading) {
    const Path& path = reading.request.gene_map;
    const auto genes = read_gene_map(path, reading);
    std::vector<GeneIndex> kept;
    std::size_t ambiguous = 0;
    for (GeneIndex probe = 0; probe < measured.genes.size(); ++probe) {
        const auto found = genes.find(measured.genes[probe]);
        if (found == genes.end() || found->second == "---") continue;
        if (found->second.find("///") != std::string::npos) {
            ++ambiguous;
            continue;
        }
        measured.genes[probe] = found->second;
        kept.push_back(probe);
    }
    if (kept.empty()) {
        throw InputError(path, fmt::format("it gives a gene for none of the data's probes ({})",
                                           some_of(measured.genes)));
    }
    reading.note(path, fmt::format("mapped {}; left out {} with several genes and {} with none",
                                   counted(kept.size(), "probe"), ambiguous,
                                   measured.genes.size() - kept.size() - ambiguous));
    keep_genes(measured, kept);
}

void merge_duplicates(LevelTable& table, std::string_view rule, const Path& path,
                      Reading& reading) {
    Measurements& measured = table.measurements;
    std::unordered_map<std::string_view, std::vector<GeneIndex>> rows;
    std::vector<GeneIndex> firsts;
    for (GeneIndex gene = 0; gene < measured.genes.size(); ++gene) {
        std::vector<GeneIndex>& same = rows[measured.genes[gene]];
        if (same.empty()) firsts.push_back(gene);
        same.push_back(gene);
    }
    if (firsts.size() == measured.genes.size()) return;
    std::vector<std::string> repeated;
    for (const GeneIndex first : firsts) {
        const std::vector<GeneIndex>& same = rows[measured.genes[first]];
        if (same.size() == 1) continue;
        repeated.push_back(measured.genes[first]);
        if (rule == "error") {
            std::vector<std::string> places;
            for (const GeneIndex gene : same)
                places.push_back(std::to_string(table.gene_places[gene]));
            repeated.back() +=
                fmt::format(" ({} {})", table.genes_in_rows ? "lines" : "columns", some_of(places));
        }
        for (std::size_t column = 0; rule == "mean" && column < measured.columns; ++column) {
            KnownMean mean;
            for (const GeneIndex gene : same) mean.add(measured.levels(gene)[column]);
            measured.levels(first)[column] = mean.value();
        }
    }
    const std::string what =
        fmt::format("{} more than once: {}", counted(repeated.size(), "gene occurs", "genes occur"),
                    some_of(repeated));
    if (rule == "error")
        throw InputError(path, what + ". Choose --duplicates mean, first or suffix");
    if (rule == "suffix") {
        make_unique_names(measured.genes);
    } else {
        keep_genes(measured, firsts);
    }
    reading.note(path, fmt::format("{}; {}", what,
                                   rule == "suffix" ? "numbered the repeats"
                                                    : fmt::format("kept the {}", rule)));
}

double variance_of(std::span<const double> levels) {
    KnownMean mean;
    for (const double level : levels) mean.add(level);
    KnownMean square;
    for (const double level : levels) square.add((level - mean.value()) * (level - mean.value()));
    return std::isnan(square.value()) ? -1 : square.value();
}

void keep_most_variable(std::vector<GeneIndex>& genes, const Measurements& measured,
                        std::size_t count) {
    std::vector<double> variances(measured.genes.size());
    for (const GeneIndex gene : genes) variances[gene] = variance_of(measured.levels(gene));
    // Names break ties, so that the file's order does not matter.
    std::ranges::sort(genes, [&](GeneIndex a, GeneIndex b) {
        return std::tie(variances[b], measured.genes[a]) <
               std::tie(variances[a], measured.genes[b]);
    });
    genes.resize(count);
    std::ranges::sort(genes);
}

void drop_samples_of_absent_genes(Measurements& measured, Reading& reading) {
    const std::unordered_set<std::string> genes(measured.genes.begin(), measured.genes.end());
    std::unordered_set<std::string> dropped;
    const std::size_t count = std::erase_if(measured.samples, [&](const Sample& sample) {
        const bool absent = std::ranges::any_of(
            sample.treatments, [&](const Treatment& one) { return !genes.contains(one.gene); });
        if (absent) dropped.insert(sample.name);
        return absent;
    });
    if (count == 0) return;
    if (measured.samples.empty())
        throw InputError("every sample perturbs a gene that was not picked");
    for (Sample& sample : measured.samples) {
        if (dropped.contains(sample.wild_type)) sample.wild_type.clear();
    }
    reading.notes.push_back(fmt::format(
        "Left out {} in which a gene that was not picked is perturbed", counted(count, "sample")));
}

}  // namespace

void settle_gene_names(LevelTable& table, const Path& path, Reading& reading) {
    std::string_view rule = reading.request.duplicates;
    if (!reading.request.gene_map.empty()) {
        rename_probes(table.measurements, reading);
        // Several probes for one gene are the design of an array, and no mistake.
        if (rule == "error") rule = "mean";
    }
    merge_duplicates(table, rule, path, reading);
}

std::vector<std::string> read_gene_list(const Path& path, Reading& reading) {
    TextTable table = reading.open(path);
    if (table.lines().size() == 1) return texts_of(table.filled_cells(table.lines()[0]));
    // A name on a line of its own may hold spaces.
    if (table.separator() == ' ') table.set_separator('\t');
    constexpr std::string_view headings =
        "gene genes symbol genesymbol name regulator regulators tf tfs x";
    const std::size_t top = table.find_header(headings);
    const Cells header = top < table.lines().size() ? table.cells(table.lines()[top]) : Cells();
    // "x" is R's heading for a vector, and "TF" is also transferrin.
    const bool has_header =
        !header.empty() && (header.size() > 1 || (top == 0 && bare_cell(header[0]) != "X"));
    const std::size_t column = has_header ? find_heading(header, headings) : 0;
    std::vector<std::string> names;
    for (const Line& line : table.lines().subspan(has_header ? top + 1 : 0)) {
        const Cells cells = table.cells(line);
        if (column < cells.size() && !bare_cell(cells[column]).empty())
            names.push_back(cell_text(cells[column]));
    }
    if (names.empty()) throw InputError(path, "it lists no genes");
    return names;
}

void add_unmeasured_genes(Measurements& measurements, std::span<const std::string> genes) {
    const NameIndex measured(measurements.genes);
    std::unordered_set<std::string> added;
    for (const std::string& gene : genes) {
        if (!measured.find(gene) && added.insert(gene).second) measurements.genes.push_back(gene);
    }
    require_within_limits("the data with its unmeasured genes", measurements.genes.size(),
                          measurements.columns);
    measurements.values.resize(measurements.genes.size() * measurements.columns, missing);
}

void report_unmatched(std::span<const std::string> unmatched, std::size_t listed,
                      std::span<const std::string> genes, const Path& file, Reading& reading) {
    if (unmatched.empty()) return;
    if (unmatched.size() == listed) {
        throw InputError(file, fmt::format("none of its genes ({}) is in the data ({})",
                                           some_of(unmatched), some_of(genes)));
    }
    reading.note(
        file, fmt::format("{} not in the data: {}",
                          counted(unmatched.size(), "gene is", "genes are"), some_of(unmatched)));
}

std::vector<GeneIndex> find_listed(std::span<const std::string> listed,
                                   std::span<const std::string> genes, const Path& list,
                                   Reading& reading) {
    const NameIndex index(genes);
    std::vector<GeneIndex> found;
    std::vector<std::string> unmatched;
    for (const std::string& name : listed) {
        if (const auto gene = index.find(name)) {
            found.push_back(*gene);
        } else {
            unmatched.push_back(name);
        }
    }
    report_unmatched(unmatched, listed.size(), genes, list, reading);
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

void pick_genes(Measurements& measurements, std::span<const std::string> listed, Reading& reading) {
    const std::size_t all = measurements.genes.size();
    std::vector<GeneIndex> kept(all);
    std::iota(kept.begin(), kept.end(), 0);
    if (!listed.empty())
        kept = find_listed(listed, measurements.genes, reading.request.gene_list, reading);
    const std::size_t top = reading.request.top_genes;
    if (top != 0 && top < kept.size()) keep_most_variable(kept, measurements, top);
    if (kept.size() == all) return;
    keep_genes(measurements, kept);
    measurements.values.shrink_to_fit();
    reading.notes.push_back(fmt::format("Picked {} of {}", kept.size(), counted(all, "gene")));
    drop_samples_of_absent_genes(measurements, reading);
}

}  // namespace bni::tables
