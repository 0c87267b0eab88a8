#include "data/level_table.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "data/names.hpp"
#include "data/orientation.hpp"
#include "data/sample_sheet.hpp"
#include "support/text.hpp"
#include "tables/numbers.hpp"

namespace bni::tables {
namespace {

constexpr std::string_view corner_words =
    "gene genes geneid genename genesymbol symbol name id idref probe probeid entrez entrezid "
    "entrezgeneid feature sample samples sampleid cell cells strain index";

/// Words that head times only in the first column, since a gene could be called so.
bool is_time_word(Cell cell) {
    return bare_cell(cell) == "t" ||
           is_one_of(keyword(cell),
                     "seconds minute minutes mins hour hours hrs day days week weeks");
}

bool is_time_heading(Cell cell) { return field_named(cell) == Field::time || is_time_word(cell); }

bool is_corner(Cell cell) {
    return bare_cell(cell).empty() || is_time_heading(cell) ||
           is_one_of(keyword(cell), corner_words);
}

bool is_number(Cell cell) { return parse_number(cell).has_value(); }

bool is_whole_number(Cell cell) {
    const auto value = parse_number(cell);
    return value && *value == std::floor(*value);
}

/// Whether the sampled rows count 0, 1, 2, ... or 1, 2, 3, ... there, as R and pandas do.
bool counts_rows(const Layout& layout, std::size_t column) {
    double expected = parse_number(layout.first_rows[0][column]) == 0.0 ? 0 : 1;
    return std::ranges::all_of(layout.first_rows, [&](const Cells& row) {
        return parse_number(row[column]) == expected++;
    });
}

bool holds_row_names(const Layout& layout, std::size_t column, bool expects_genes_in_columns) {
    if (is_corner(layout.header[column])) return true;
    if (expects_genes_in_columns && layout.rows.size() == 1) {
        const std::string name = cell_text(layout.first_rows[0][column]);
        return is_wild_type_name(name) || strain_treatment(name);
    }
    const auto rows_where = [&](auto test) {
        return static_cast<std::size_t>(std::ranges::count_if(layout.first_rows, test));
    };
    const std::size_t numbers =
        rows_where([&](const Cells& row) { return is_number(row[column]); });
    // A stray word among numbers is an error, which a column of names would hide.
    if (layout.has_text(column) && 2 * numbers <= layout.first_rows.size()) return true;
    // Numeric identifiers: distinct whole numbers beside values that are not.
    std::set<Cell> identifiers;
    for (const Cells& row : layout.first_rows) {
        if (is_whole_number(row[column]) && !is_whole_number(row.back()))
            identifiers.insert(row[column]);
    }
    return layout.first_rows.size() > 2 && identifiers.size() == layout.first_rows.size();
}

/// The first column that holds anything but row numbers in front of the real names.
std::size_t first_real_column(const Layout& layout) {
    std::size_t column = 0;
    while (column + 1 < layout.header.size() && bare_cell(layout.header[column]).empty()) {
        const bool names_follow =
            layout.has_text(column + 1) || is_corner(layout.header[column + 1]);
        if (!layout.is_empty(column) && !(counts_rows(layout, column) && names_follow)) break;
        ++column;
    }
    return column;
}

/// The column of row names: the first, unless that holds numbers and another is headed like one.
std::size_t name_column(const Layout& layout, std::size_t first) {
    if (is_corner(layout.header[first]) || layout.has_text(first)) return first;
    for (std::size_t column = first + 1; column < layout.header.size(); ++column) {
        if (is_corner(layout.header[column]) && layout.has_only_words(column)) return column;
    }
    return first;
}

/// Columns that describe samples, in a table with a row per sample. Empty for any other table.
std::vector<FieldColumn> design_columns(const Layout& layout, std::size_t first,
                                        bool times_across) {
    if (times_across) return {};
    std::vector<FieldColumn> fields = field_columns(layout.header);
    if (is_time_word(layout.header[first])) fields.push_back({Field::time, first});
    // Samples, too, can be called "knockout" and "wild type", but their columns hold numbers.
    const bool describes = std::ranges::any_of(fields, [&](const FieldColumn& one) {
        return one.field == Field::time || one.field == Field::pseudotime ||
               (one.column != first &&
                std::ranges::none_of(layout.first_rows,
                                     [&](const Cells& row) { return is_number(row[one.column]); }));
    });
    if (!describes) fields.clear();
    return fields;
}

/// Columns that describe genes, as featureCounts and GCT files have them. Numbers or NA in them
/// would pass for a sample's levels.
std::vector<std::size_t> annotation_columns(const Layout& layout, std::size_t names,
                                            const KnownNames& known) {
    constexpr std::string_view others =
        "length genelength description name genename symbol genesymbol geneid entrez entrezid "
        "entrezgeneid chrom chromosome strand";
    const auto has = [&](std::string_view words) {
        return find_heading(layout.header, words) < layout.header.size();
    };
    // On their own, "chr", "start" and "end" are more likely samples.
    const bool has_loci = has("chrom chromosome strand") || (has("chr") && has("start end"));
    const NameIndex samples(known.samples);
    const NameIndex genes(known.genes);
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < layout.header.size(); ++column) {
        const std::string word = keyword(layout.header[column]);
        const bool describes = is_one_of(word, others) ||
                               (has_loci && is_one_of(word, "chr start end")) ||
                               (word == "chr" && layout.has_text(column));
        const std::string name = cell_text(layout.header[column]);
        if (describes && column != names && !samples.find(name) && !genes.find(name))
            columns.push_back(column);
    }
    return columns;
}

Cells headings_after(const Layout& layout, std::size_t column) {
    return {layout.header.begin() + static_cast<std::ptrdiff_t>(column) + 1, layout.header.end()};
}

void require_header(const TextTable& table, const Layout& layout, std::size_t first) {
    const Cells rest = headings_after(layout, first);
    const auto is_value = [](Cell cell) { return is_missing_cell(cell) || is_number(cell); };
    if (is_corner(layout.header[first]) || rest.empty() || !std::ranges::all_of(rest, is_value))
        return;
    // Numbered samples or genes are distinct, and rise.
    const auto falls = [](Cell a, Cell b) { return parse_number(a) >= parse_number(b); };
    if (rest.size() > 2 && std::ranges::all_of(rest, is_whole_number) &&
        std::ranges::adjacent_find(rest, falls) == rest.end()) {
        return;
    }
    throw InputError(table.path(), layout.header_line, 0,
                     "the table has no header: this row holds values. Add a row that names the "
                     "columns, with 'gene' or 'time' in its first cell");
}

void set_genes(LevelTable& result, const Cells& names, const TextTable& table) {
    for (const Cell name : names) {
        if (bare_cell(name).empty()) throw table.error(name, "the gene has no name");
        result.measurements.genes.push_back(cell_text(name));
    }
}

/// A row called "Time" among the genes gives the samples' times.
void take_time_row(LevelTable& result) {
    Measurements& measured = result.measurements;
    const auto found = std::ranges::find_if(
        measured.genes, [](const std::string& gene) { return field_named(gene) == Field::time; });
    if (found == measured.genes.end()) return;
    const auto gene = found - measured.genes.begin();
    for (Sample& sample : measured.samples) sample.time = measured.levels(gene)[sample.column];
    const auto start =
        measured.values.begin() + gene * static_cast<std::ptrdiff_t>(measured.columns);
    measured.values.erase(start, start + static_cast<std::ptrdiff_t>(measured.columns));
    measured.genes.erase(found);
    result.gene_places.erase(result.gene_places.begin() + gene);
    result.has_design = true;
}

void fill_with_genes_in_rows(LevelTable& result, Grid grid, const Cells& genes,
                             const Layout& layout, const TextTable& table, const Reading& reading) {
    set_genes(result, genes, table);
    for (const Line& row : layout.rows) result.gene_places.push_back(row.number);
    for (std::size_t column = 0; column < grid.headings.size(); ++column) {
        result.measurements.samples.push_back({.name = cell_text(grid.headings[column]),
                                               .column = column,
                                               .origin = reading.origin(layout.header_line)});
    }
    result.after_gap = std::move(grid.after_gap);
    result.measurements.columns = grid.headings.size();
    result.measurements.values = std::move(grid.values);
}

void fill_with_genes_in_columns(LevelTable& result, const Grid& grid,
                                std::span<const FieldColumn> fields, const Layout& layout,
                                const TextTable& table, const Reading& reading) {
    set_genes(result, grid.headings, table);
    for (const std::size_t column : grid.columns) result.gene_places.push_back(column + 1);
    for (std::size_t row = 0; row < layout.rows.size(); ++row) {
        Sample sample{.column = row, .origin = reading.origin(layout.rows[row].number)};
        for (const auto [field, column] : fields)
            set_field(sample, field, grid.texts[column][row], table);
        result.measurements.samples.push_back(std::move(sample));
        result.after_gap.push_back(layout.rows[row].after_blank);
    }
    result.measurements.columns = layout.rows.size();
    result.measurements.values = transposed(grid.values, grid.headings.size());
}

}  // namespace

bool is_wild_type_name(const std::string& name) {
    return is_one_of(keyword(name), "wt wildtype control");
}

bool is_plain_gene_name(const std::string& name) {
    return !is_corner(name) && !field_named(name) && !parse_time(name) && !is_missing_cell(name) &&
           !name.starts_with('#');
}

std::optional<Treatment> strain_treatment(const std::string& name) {
    constexpr std::size_t ending = 5;
    if (name.size() <= ending) return std::nullopt;
    const std::string gene(trim(std::string_view(name).substr(0, name.size() - ending)));
    if (name.ends_with("(-/-)")) return Treatment{gene, BNI_KNOCKOUT};
    if (name.ends_with("(+/-)")) return Treatment{gene, BNI_KNOCKDOWN};
    return std::nullopt;
}

LevelTable read_level_table(const TextTable& table, const Layout& layout, const KnownNames& known,
                            bool expects_genes_in_columns, Reading& reading) {
    const std::string& asked = reading.request.genes_in;
    const std::size_t skipped = first_real_column(layout);
    require_header(table, layout, skipped);
    const std::size_t first = name_column(layout, skipped);
    const Cell corner = layout.header[first];
    const auto is_time = [](Cell cell) { return parse_time(cell).has_value(); };
    const bool times_across = is_time_heading(corner) && asked != "columns" &&
                              (asked == "rows" || (is_time(layout.header.back()) &&
                                                   !is_time(layout.first_rows[0][first])));
    std::vector<FieldColumn> fields =
        design_columns(layout, first, times_across || asked == "rows");

    LevelTable result;
    result.has_design = !fields.empty() || times_across;
    const bool described = std::ranges::count(fields, first, &FieldColumn::column) != 0;
    const bool row_names =
        !described && (asked == "rows" || holds_row_names(layout, first, expects_genes_in_columns));
    if (row_names) fields.insert(fields.begin(), {Field::sample, first});
    result.has_names = std::ranges::count(fields, Field::sample, &FieldColumn::field) != 0;
    std::vector<std::size_t> text_columns;
    for (std::size_t column = 0; column < skipped; ++column) text_columns.push_back(column);
    for (const FieldColumn& one : fields) text_columns.push_back(one.column);
    const bool rows_are_samples =
        asked == "auto" ? result.has_design || expects_genes_in_columns ||
                              corner_heads_samples(corner, texts_of(headings_after(layout, first)))
                        : asked == "columns";
    if (row_names && !rows_are_samples) {
        std::vector<std::string> headings;
        for (const std::size_t column : annotation_columns(layout, first, known)) {
            text_columns.push_back(column);
            headings.push_back(shown(layout.header[column]));
        }
        if (!headings.empty()) {
            reading.note(table.path(),
                         fmt::format("skipped {} of annotation: {}",
                                     counted(headings.size(), "column"), some_of(headings)));
        }
    }
    Grid grid = read_grid(table, layout, text_columns, reading);

    if (asked != "auto") {
        result.genes_in_rows = asked == "rows";
    } else if (result.has_design || !row_names) {
        result.genes_in_rows = times_across;
    } else {
        const bool numbered = counts_rows(layout, first) && bare_cell(corner).empty();
        const std::vector<std::string> below = texts_of(grid.texts[first]);
        const std::vector<std::string> beside = texts_of(grid.headings);
        const bool otherwise = expects_genes_in_columns
                                   ? mutants_are_in_columns(below, beside, grid)
                                   : !numbered && !corner_heads_samples(corner, beside);
        result.genes_in_rows = has_genes_in_rows(below, beside, known, otherwise);
    }
    const std::size_t rows = layout.rows.size();
    const std::size_t columns = grid.headings.size();
    if (!result.genes_in_rows) {
        require_within_limits(table.path(), columns, rows);
        fill_with_genes_in_columns(result, grid, fields, layout, table, reading);
        return result;
    }
    require_within_limits(table.path(), rows, columns);
    const Cells genes = std::move(grid.texts[first]);
    const Cells headings = grid.headings;
    fill_with_genes_in_rows(result, std::move(grid), genes, layout, table, reading);
    if (times_across) {
        result.has_names = false;
        for (Sample& sample : result.measurements.samples) {
            set_field(sample, Field::time, headings[sample.column], table);
            sample.name.clear();
        }
    } else if (known.samples.empty()) {
        take_time_row(result);
    }
    return result;
}

}  // namespace bni::tables
