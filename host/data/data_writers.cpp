#include "data/data_writers.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <numeric>

#include "data/level_table.hpp"
#include "data/names.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

using SeriesNumbers = std::vector<std::uint32_t>;

void append_number(std::string& text, double value) {
    if (std::isnan(value)) {
        text += "NA";
        return;
    }
    // Tables of 0 and 1 are common, and the general way is several times slower.
    if (!std::signbit(value) && (value == 0 || value == 1)) {
        text += value == 0 ? '0' : '1';
        return;
    }
    std::array<char, 32> digits{};
    text.append(digits.data(),
                std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
}

double bit_value(const Data& data, GeneIndex gene, SampleIndex sample) {
    if (!bit_at(data.known[gene], sample)) return missing;
    return bit_at(data.bits[gene], sample) ? 1 : 0;
}

double level_or_bit(const Data& data, GeneIndex gene, SampleIndex sample) {
    return data.values.empty() ? bit_value(data, gene, sample) : data.levels(gene)[sample];
}

std::string gene_header(const Data& data) { return join(text_cells(data.genes), "\t") + '\n'; }

void append_sample_row(std::string& text, const Data& data, SampleIndex sample,
                       decltype(&bit_value) value) {
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        append_number(text, value(data, gene, sample));
        text += gene + 1 == data.gene_count() ? '\n' : '\t';
    }
}

std::vector<SampleIndex> samples_of(const Data& data, SeriesList list) {
    std::vector<SampleIndex> samples;
    for (const std::uint32_t index : list) {
        for (SampleIndex i = 0; i < data.series[index].sample_count; ++i)
            samples.push_back(data.series[index].first_sample + i);
    }
    return samples;
}

std::vector<std::string> distinct_sample_names(const Data& data) {
    std::vector<std::string> names = data.samples;
    while (names.size() < data.sample_count())
        names.push_back(fmt::format("sample{}", names.size() + 1));
    tables::make_unique_names(names);
    return names;
}

std::string perturbed_genes(const Data& data, const Series& series, double time,
                            std::uint32_t kind) {
    std::vector<std::string> genes;
    for (const Perturbation& applied : data.perturbations_of(series)) {
        if (applied.kind == kind && (is_steady(series) || acts_at(applied, time)))
            genes.push_back(data.genes[applied.gene]);
    }
    return join(genes, ",");
}

/// A sample sheet's lines, without their ends. Unless `every_column`, unused ones are left out.
std::vector<std::string> design_lines(const Data& data, SeriesList list, bool every_column) {
    const std::vector<std::string> names = distinct_sample_names(data);
    std::vector<std::vector<std::string>> rows{{"sample", "series", "time", "pseudotime", "group",
                                                "knockout", "knockdown", "overexpression",
                                                "wild_type", "weight"}};
    if (every_column) rows[0].emplace_back("replicate");
    for (const std::uint32_t index : list) {
        const Series& series = data.series[index];
        for (const SampleIndex sample : samples_of(data, {&index, 1})) {
            const double time = data.times[sample];
            const auto time_if = [&](std::uint32_t kind) {
                return series.kind == kind ? fmt::format("{}", time) : "";
            };
            const auto genes = [&](std::uint32_t kind) {
                return text_cell(perturbed_genes(data, series, time, kind));
            };
            rows.push_back(
                {text_cell(names[sample]),
                 is_steady(series) ? "" : fmt::format("series{}", index + 1),
                 time_if(BNI_SERIES_TIME), time_if(BNI_SERIES_PSEUDOTIME),
                 series.group == BNI_NONE ? "" : fmt::format("group{}", series.group + 1),
                 genes(BNI_KNOCKOUT), genes(BNI_KNOCKDOWN), genes(BNI_OVEREXPRESSION),
                 series.base == BNI_NONE ? ""
                                         : text_cell(names[data.series[series.base].first_sample]),
                 data.weights.empty() ? "" : fmt::format("{}", data.weights[sample]), ""});
        }
    }
    std::vector<std::string> lines(rows.size());
    for (std::size_t column = 0; column < rows[0].size(); ++column) {
        const bool used = std::any_of(rows.begin() + 1, rows.end(),
                                      [&](const auto& row) { return !row[column].empty(); });
        // A time column is what tells a reader that the rows are samples.
        if (!used && !every_column && rows[0][column] != "time") continue;
        for (std::size_t row = 0; row < rows.size(); ++row)
            lines[row].append(column == 0 ? "" : "\t").append(rows[row][column]);
    }
    return lines;
}

std::string expression_text(const Data& data, SeriesList list) {
    const std::vector<std::string> names = distinct_sample_names(data);
    const std::vector<SampleIndex> samples = samples_of(data, list);
    std::string text = "gene";
    for (const SampleIndex sample : samples) text += '\t' + text_cell(names[sample]);
    append_each(text += '\n', data.gene_count(), samples.size(),
                [&](std::string& row, GeneIndex gene) {
                    row += text_cell(data.genes[gene]);
                    for (const SampleIndex sample : samples)
                        append_number(row += '\t', level_or_bit(data, gene, sample));
                    row += '\n';
                });
    return text;
}

bool is_unperturbed(const Data& data, const Series& series) {
    return std::ranges::all_of(data.perturbations_of(series),
                               [](const Perturbation& one) { return one.kind == BNI_SHIFT; });
}

bool has_plain_gene_names(const Data& data) {
    return std::ranges::all_of(data.genes, tables::is_plain_gene_name);
}

/// Fills `files` only if the steady states are at most one wild type, and for each kind of mutant
/// either none or one per gene.
bool add_steady_tables(std::map<std::string, std::string>& files, const Data& data,
                       SeriesList steady) {
    SeriesNumbers wild_types;
    std::array<SeriesNumbers, 2> mutants;
    for (const std::uint32_t index : steady) {
        const auto applied = data.perturbations_of(data.series[index]);
        if (applied.empty()) {
            wild_types.push_back(index);
        } else if (applied.size() == 1 && applied[0].kind < mutants.size() &&
                   applied[0].gene == mutants[applied[0].kind].size()) {
            mutants[applied[0].kind].push_back(index);
        } else {
            return false;
        }
    }
    const std::uint32_t base = wild_types.empty() ? BNI_NONE : wild_types[0];
    const auto is_full_set = [&](const SeriesNumbers& set) {
        return (set.empty() || set.size() == data.genes.size()) &&
               std::ranges::all_of(
                   set, [&](std::uint32_t index) { return data.series[index].base == base; });
    };
    if (wild_types.size() > 1 || !std::ranges::all_of(mutants, is_full_set)) return false;
    const auto add = [&](const char* name, const SeriesNumbers& set) {
        if (!set.empty()) files[name] = steady_states_text(data, set);
    };
    add("wildtype.tsv", wild_types);
    add("knockouts.tsv", mutants[BNI_KNOCKOUT]);
    add("knockdowns.tsv", mutants[BNI_KNOCKDOWN]);
    return true;
}

std::string_view gold_label(const Edge& edge, bool is_signed) {
    if (!is_selected(edge)) return "0";
    switch (edge.sign) {
        case BNI_SIGN_POSITIVE: return "+";
        case BNI_SIGN_NEGATIVE: return "-";
        case BNI_SIGN_DUAL: return "+-";
        default: return is_signed ? "?" : "1";
    }
}

}  // namespace

std::string time_series_text(const Data& data, SeriesList series) {
    std::string text = "\"Time\"\t" + gene_header(data);
    const std::vector<SampleIndex> samples = samples_of(data, series);
    std::vector<bool> starts_series(data.sample_count());
    for (const std::uint32_t index : series) starts_series[data.series[index].first_sample] = true;
    append_each(text, samples.size(), data.gene_count(), [&](std::string& row, std::size_t i) {
        if (starts_series[samples[i]]) row += '\n';
        append_number(row, data.times[samples[i]]);
        append_sample_row(row += '\t', data, samples[i], level_or_bit);
    });
    return text;
}

std::string steady_states_text(const Data& data, SeriesList series) {
    std::string text = gene_header(data);
    const std::vector<SampleIndex> samples = samples_of(data, series);
    append_each(text, samples.size(), data.gene_count(), [&](std::string& row, std::size_t i) {
        append_sample_row(row, data, samples[i], level_or_bit);
    });
    return text;
}

std::map<std::string, std::string> data_folder_files(const Data& data) {
    // Only a sample sheet can give weights, or name a series as a wild type.
    std::vector<bool> needs_sheet(data.series.size(),
                                  !data.weights.empty() || !has_plain_gene_names(data));
    for (const Series& series : data.series) {
        if (series.base == BNI_NONE || is_unperturbed(data, series)) continue;
        if (!is_steady(series) || !is_steady(data.series[series.base]))
            needs_sheet[series.base] = true;
    }
    SeriesNumbers timed;
    SeriesNumbers steady;
    SeriesNumbers others;
    bool steady_needs_sheet = false;
    for (std::uint32_t index = 0; index < data.series.size(); ++index) {
        const Series& series = data.series[index];
        const bool plain = !needs_sheet[index] && series.group == BNI_NONE;
        if (is_steady(series)) {
            steady.push_back(index);
            steady_needs_sheet = steady_needs_sheet || !plain;
        } else {
            const bool fits = plain && series.kind == BNI_SERIES_TIME && series.sample_count > 1 &&
                              is_unperturbed(data, series);
            (fits ? timed : others).push_back(index);
        }
    }
    std::map<std::string, std::string> files;
    if (!timed.empty()) files["timeseries.tsv"] = time_series_text(data, timed);
    if (steady_needs_sheet || !add_steady_tables(files, data, steady)) {
        others.insert(others.end(), steady.begin(), steady.end());
        std::ranges::sort(others);
    }
    if (!others.empty()) {
        files["expression.tsv"] = expression_text(data, others);
        files["samples.tsv"] = join(design_lines(data, others, false), "\n") + '\n';
    }
    return files;
}

std::string binary_table_text(const Data& data) {
    SeriesNumbers all(data.series.size());
    std::iota(all.begin(), all.end(), 0);
    // A reader takes the first column of each name as design, and so a gene called "weight" is
    // safe.
    const std::vector<std::string> design = design_lines(data, all, !has_plain_gene_names(data));
    std::string text = design[0] + '\t' + gene_header(data);
    append_each(
        text, data.sample_count(), data.gene_count(), [&](std::string& row, SampleIndex sample) {
            append_sample_row(row.append(design[sample + 1]) += '\t', data, sample, bit_value);
        });
    return text;
}

std::string gold_text(const Model& gold) {
    const bool is_signed = std::ranges::any_of(
        gold.edges, [](const Edge& edge) { return edge.sign != BNI_SIGN_UNKNOWN; });
    std::string text;
    const std::vector<std::string> cells = text_cells(gold.genes);
    for (const Edge& edge : gold.edges) {
        if (!is_selected(edge) && (gold.flags & BNI_MODEL_LISTED_PAIRS) == 0) continue;
        text.append(cells[edge.regulator]).append(1, '\t').append(cells[edge.target]) += '\t';
        text.append(gold_label(edge, is_signed)) += '\n';
    }
    // An empty file would be taken for a mistake.
    return text.empty() ? "regulator\ttarget\tsign\n" : text;
}

}  // namespace bni
