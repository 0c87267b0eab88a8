// The series matrix files of NCBI's Gene Expression Omnibus.
#include <fmt/core.h>

#include <cmath>
#include <set>

#include "data/names.hpp"
#include "data/sample_sheet.hpp"
#include "data/special_formats.hpp"
#include "support/text.hpp"
#include "tables/numbers.hpp"

namespace bni::tables {
namespace {

std::size_t find_marker(const TextTable& table, std::string_view marker) {
    const auto lines = table.lines();
    const auto found = std::ranges::find_if(lines, [&](const Line& line) {
        return keyword(line.text.substr(0, 2 * marker.size())).starts_with(marker);
    });
    return found - lines.begin();
}

/// The cells of every metadata line with that key, without the key.
std::vector<Cells> metadata(const TextTable& table, std::span<const Line> lines,
                            std::string_view key) {
    std::vector<Cells> found;
    for (const Line& line : lines) {
        const Cells cells = table.cells(line);
        if (keyword(cells[0]) == key) found.emplace_back(cells.begin() + 1, cells.end());
    }
    return found;
}

/// Samples that agree in all characteristics but time and replicate form a series.
void take_characteristics(std::vector<Sample>& samples, const std::vector<Cells>& lines,
                          const TextTable& table) {
    for (Sample& sample : samples) {
        std::set<std::string> others;
        for (const Cells& cells : lines) {
            const Cell cell = sample.column < cells.size() ? bare_cell(cells[sample.column]) : "";
            const std::size_t colon = cell.find(':');
            if (colon == Cell::npos) continue;
            const auto field = field_named(cell.substr(0, colon));
            const Cell value = trim(cell.substr(colon + 1));
            if ((field == Field::time && parse_time(value)) || field == Field::replicate) {
                set_field(sample, field.value_or(Field::time), value, table);
            } else {
                others.emplace(cell);
            }
        }
        if (!std::isnan(sample.time))
            sample.series = join(std::vector(others.begin(), others.end()), "; ");
    }
}

}  // namespace

bool is_geo_series_matrix(const TextTable& table) {
    const std::string_view start = table.lines()[0].text.substr(0, 10);
    return start.find('!') <= 1 &&
           (keyword(start).starts_with("series") || keyword(start).starts_with("sample"));
}

LevelTable read_geo_series_matrix(const TextTable& table, const KnownNames& known,
                                  Reading& reading) {
    const auto lines = table.lines();
    const std::size_t begin = find_marker(table, "seriesmatrixtablebegin");
    const std::size_t end = find_marker(table, "seriesmatrixtableend");
    if (end == lines.size() || end < begin) {
        throw InputError(table.path(),
                         "the series matrix is cut short: its table does not lie between "
                         "!series_matrix_table_begin and !series_matrix_table_end");
    }
    if (end < begin + 3) {
        std::vector<std::string> files;
        for (const Cells& cells : metadata(table, lines.first(begin), "seriessupplementaryfile")) {
            if (!cells.empty()) files.push_back(cell_text(cells[0]));
        }
        throw table.error(
            lines[begin],
            fmt::format("the series matrix holds no values, as is usual for sequencing. They "
                        "are in the series' supplementary files{}{}",
                        files.empty() ? "" : ": ", some_of(files)));
    }
    const Layout layout = layout_under(table, lines.subspan(begin + 1, end - begin - 1));
    LevelTable result = read_level_table(table, layout, {}, false, reading);
    std::vector<Sample>& samples = result.measurements.samples;
    if (reading.request.gene_map.empty())
        reading.note(table.path(), "its rows are probes; --gene-map gives them gene names");

    const NameIndex sheet(known.samples);
    for (const Cells& titles : metadata(table, lines.first(begin), "sampletitle")) {
        for (Sample& sample : samples) {
            if (sample.column >= titles.size() || sheet.find(sample.name)) continue;
            const std::string title = cell_text(titles[sample.column]);
            if (sheet.find(title)) sample.name = title;
        }
    }
    if (known.samples.empty() && reading.request.sample_order == "auto") {
        take_characteristics(
            samples, metadata(table, lines.first(begin), "samplecharacteristicsch1"), table);
        result.has_design = true;
    }
    return result;
}

}  // namespace bni::tables
