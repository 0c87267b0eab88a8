#include "data/sample_sheet.hpp"

#include <fmt/core.h>

#include <cmath>

#include "data/grid.hpp"
#include "data/names.hpp"
#include "support/text.hpp"
#include "tables/numbers.hpp"

namespace bni::tables {
namespace {

constexpr std::string_view sample_headings = "sample samples sampleid samplename";

void add_treatments(Sample& sample, Cell cell, std::uint32_t kind) {
    // A list is split later, since only the data can tell whether "a,b" is one gene.
    sample.treatments.push_back({cell_text(cell), kind});
}

void set_time(Sample& sample, Cell cell, const TextTable& table) {
    const auto time = parse_time(cell);
    if (!time) {
        throw table.error(cell, fmt::format("{} is not a time, such as 30 or 30 min", shown(cell)));
    }
    sample.time = time->value;
    sample.unit_seconds = time->unit_seconds;
}

std::vector<std::string> sample_names(const std::vector<Sample>& samples) {
    std::vector<std::string> names;
    for (const Sample& sample : samples) names.push_back(sample.name);
    return names;
}

void require_distinct_names(const std::vector<Sample>& samples, const Reading& reading) {
    const NameIndex index(sample_names(samples));
    for (const Sample& sample : samples) {
        const Sample& first = samples[index.find(sample.name).value_or(0)];
        if (&first == &sample) continue;
        throw reading.error(sample.origin,
                            fmt::format("the sample '{}' occurs twice, first on line {}",
                                        sample.name, first.origin.line));
    }
}

}  // namespace

std::optional<Field> field_named(Cell heading) {
    static constexpr std::array<std::pair<Field, std::string_view>, 11> headings{{
        {Field::sample, sample_headings},
        {Field::series, "series"},
        {Field::time,
         "time times timepoint timepoints timesec timemin timeminutes timeh timehr "
         "timehours timed timedays"},
        {Field::pseudotime, "pseudotime"},
        {Field::replicate, "replicate replicates"},
        {Field::group, "group"},
        {Field::knockout, "knockout knockouts"},
        {Field::knockdown, "knockdown knockdowns"},
        {Field::overexpression, "overexpression overexpressions"},
        {Field::wild_type, "wildtype"},
        {Field::weight, "weight"},
    }};
    // A unit or remark in brackets is no part of the name.
    const std::string word = keyword(heading.substr(0, heading.find_first_of("([")));
    for (const auto& [field, words] : headings) {
        if (is_one_of(word, words)) return field;
    }
    return std::nullopt;
}

std::vector<FieldColumn> field_columns(const Cells& header) {
    std::vector<FieldColumn> columns;
    for (std::size_t column = 0; column < header.size(); ++column) {
        const auto field = field_named(header[column]);
        if (field && std::ranges::count(columns, *field, &FieldColumn::field) == 0) {
            columns.push_back({*field, column});
        }
    }
    return columns;
}

void set_field(Sample& sample, Field field, Cell cell, const TextTable& table) {
    // The fly has genes called na and nan, so resolve_treatments() decides on those.
    const bool is_name = field == Field::sample || field == Field::knockout ||
                         field == Field::knockdown || field == Field::overexpression;
    if (is_name ? bare_cell(cell).empty() : is_missing_cell(cell)) return;
    switch (field) {
        case Field::sample: sample.name = cell_text(cell); break;
        case Field::series: sample.series = cell_text(cell); break;
        case Field::replicate: sample.replicate = cell_text(cell); break;
        case Field::group: sample.group = cell_text(cell); break;
        case Field::wild_type: sample.wild_type = cell_text(cell); break;
        case Field::knockout: add_treatments(sample, cell, BNI_KNOCKOUT); break;
        case Field::knockdown: add_treatments(sample, cell, BNI_KNOCKDOWN); break;
        case Field::overexpression: add_treatments(sample, cell, BNI_OVEREXPRESSION); break;
        case Field::time:
        case Field::pseudotime:
            // A measured time outranks an estimated one.
            if (field == Field::pseudotime && !std::isnan(sample.time)) break;
            set_time(sample, cell, table);
            sample.is_pseudotime = field == Field::pseudotime;
            break;
        case Field::weight:
            sample.weight = parse_number(cell).value_or(-1);
            if (sample.weight < 0) {
                throw table.error(
                    cell, fmt::format("the weight {} is not a number of 0 or more", shown(cell)));
            }
            break;
    }
}

std::vector<Sample> read_sample_sheet(const Path& path, Reading& reading) {
    const TextTable table = reading.open(path);
    std::size_t top = table.find_header(sample_headings);
    const bool named = top < table.lines().size();
    // R and pandas write the samples as row names, under no heading.
    if (!named) top = table.find_header("series time pseudotime knockout knockdown overexpression");
    const Layout layout =
        top < table.lines().size() ? layout_under(table, table.lines().subspan(top)) : Layout{};
    if (!named && (layout.header.empty() || !bare_cell(layout.header[0]).empty())) {
        throw InputError(path, "a sample sheet needs a header with a column called 'sample'");
    }
    note_title_rows(table, top, reading);
    std::vector<FieldColumn> fields = field_columns(layout.header);
    if (!named) fields.push_back({Field::sample, 0});

    std::vector<std::string> ignored;
    for (const Cell heading : layout.header) {
        if (!field_named(heading) && !bare_cell(heading).empty()) ignored.push_back(shown(heading));
    }
    if (!ignored.empty()) {
        reading.note(path, fmt::format("ignored {}: {}", counted(ignored.size(), "column"),
                                       some_of(ignored)));
    }
    require_within_limits(path, 0, layout.rows.size());
    std::vector<Sample> samples;
    for (const Line& row : layout.rows) {
        const Cells cells = table.cells_under(layout.header, row, 0);
        Sample& sample = samples.emplace_back(Sample{.origin = reading.origin(row.number)});
        for (const auto [field, column] : fields) set_field(sample, field, cells[column], table);
        if (sample.name.empty()) throw table.error(row, "the row names no sample");
    }
    require_distinct_names(samples, reading);
    return samples;
}

std::vector<Sample> read_pseudotime(const Path& path, Reading& reading) {
    const TextTable table = reading.open(path);
    const Layout layout = find_layout(table, reading);
    const std::size_t headed = find_heading(layout.header, "cell cells sample barcode");
    const std::size_t names = headed < layout.header.size() ? headed : 0;
    const Grid grid = read_grid(table, layout, {&names, 1}, reading);
    std::vector<Sample> cells;
    for (std::size_t row = 0; row < layout.rows.size(); ++row) {
        cells.push_back({.name = cell_text(grid.texts[names][row]),
                         .origin = reading.origin(layout.rows[row].number)});
    }
    require_distinct_names(cells, reading);
    std::vector<Sample> samples;
    for (std::size_t row = 0; row < cells.size(); ++row) {
        const std::size_t before = samples.size();
        for (std::size_t branch = 0; branch < grid.headings.size(); ++branch) {
            const double time = grid.values[row * grid.headings.size() + branch];
            if (std::isnan(time)) continue;
            Sample& sample = samples.emplace_back(cells[row]);
            sample.series = cell_text(grid.headings[branch]);
            sample.time = time;
            sample.is_pseudotime = true;
        }
        if (samples.size() == before) samples.push_back(cells[row]);
    }
    return samples;
}

void describe_samples(Measurements& measurements, std::vector<Sample> descriptions,
                      const Path& table, Reading& reading) {
    require_distinct_names(measurements.samples, reading);
    const std::vector<std::string> names = sample_names(measurements.samples);
    const NameIndex index(names);
    const Path sheet = reading.files[descriptions.front().origin.file].path;
    std::vector<bool> described(names.size());
    std::vector<std::string> absent;
    std::vector<Sample> samples;
    for (Sample& description : descriptions) {
        const auto found = index.find(description.name);
        if (!found) {
            if (absent.empty() || absent.back() != description.name)
                absent.push_back(description.name);
            continue;
        }
        described[*found] = true;
        description.name = names[*found];
        description.column = measurements.samples[*found].column;
        samples.push_back(std::move(description));
    }
    std::vector<std::string> undescribed;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (!described[i]) undescribed.push_back(names[i]);
    }
    // A mutant or a time point that lacks its row would pass for a wild type.
    if (!undescribed.empty()) {
        throw InputError(
            sheet, fmt::format(
                       "it has no row for {} of {}: {}.{}", counted(undescribed.size(), "sample"),
                       table.filename().string(), some_of(undescribed),
                       absent.empty() ? "" : " Its rows that match no sample: " + some_of(absent)));
    }
    if (!absent.empty()) {
        reading.note(sheet, fmt::format("{} not in the data: {}",
                                        counted(absent.size(), "sample is", "samples are"),
                                        some_of(absent)));
    }
    std::ranges::stable_sort(samples, {}, &Sample::column);
    measurements.samples = std::move(samples);
}

}  // namespace bni::tables
