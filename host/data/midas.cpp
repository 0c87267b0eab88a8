// MIDAS (Saez-Rodriguez et al. 2008), the format of CellNOptR's signalling data.
#include <fmt/core.h>

#include <cmath>
#include <map>

#include "data/genes.hpp"
#include "data/special_formats.hpp"
#include "support/text.hpp"
#include "tables/numbers.hpp"

namespace bni::tables {
namespace {

struct Cue {
    std::size_t column = 0;
    std::optional<Treatment> treatment;  ///< none for a cell line
};

struct Readout {
    std::string gene;
    std::size_t value_column = 0;
    std::size_t time_column = 0;
};

struct MidasColumns {
    std::vector<Cue> cues;
    std::vector<Readout> readouts;
};

bool has_prefix(Cell heading, std::string_view prefix) {
    return lower_case(bare_cell(heading).substr(0, prefix.size())) == prefix;
}

std::size_t midas_header(const TextTable& table) {
    constexpr std::size_t searched = 20;
    for (std::size_t i = 0; i < std::min(searched, table.lines().size()); ++i) {
        if (table.lines()[i].text.find(':') == Cell::npos) continue;
        const Cells cells = table.cells(table.lines()[i]);
        const auto any_with = [&](std::string_view prefix) {
            return std::ranges::any_of(cells, [&](Cell cell) { return has_prefix(cell, prefix); });
        };
        if (any_with("dv:") && (any_with("da:") || any_with("tr:"))) return i;
    }
    return table.lines().size();
}

std::optional<Treatment> cue_treatment(const std::vector<std::string>& parts) {
    const std::string kind = parts.size() > 2 ? keyword(parts.back()) : "";
    const std::string& name = parts[1];
    if (kind == "cellline" || keyword(name) == "cellline") return std::nullopt;
    const bool ends_in_i = name.size() > 1 && name.ends_with('i');
    if (is_one_of(kind, "stimuli stimulus") ||
        (!ends_in_i && !is_one_of(kind, "inhibitors inhibitor"))) {
        return Treatment{name, BNI_OVEREXPRESSION};
    }
    return Treatment{ends_in_i ? name.substr(0, name.size() - 1) : name, BNI_KNOCKOUT};
}

MidasColumns midas_columns(const TextTable& table, const Layout& layout) {
    const Cells& header = layout.header;
    MidasColumns columns;
    std::map<std::string, std::size_t> times;
    for (std::size_t column = 0; column < header.size(); ++column) {
        const Cell heading = header[column];
        const std::vector<std::string> parts = split_words(cell_text(heading), ":");
        if (parts.empty() || has_prefix(heading, "id:")) continue;
        if (parts.size() < 2 || !is_one_of(lower_case(parts[0]), "tr da dv")) {
            if (layout.has_only_words(column)) continue;
            throw table.error(
                heading, fmt::format("{} is not a MIDAS heading: TR:, DA:, DV: or ID: and a name",
                                     shown(heading)));
        }
        if (has_prefix(heading, "tr")) columns.cues.push_back({column, cue_treatment(parts)});
        if (has_prefix(heading, "da")) times[lower_case(parts[1])] = column;
        if (has_prefix(heading, "dv")) columns.readouts.push_back({parts[1], column});
    }
    for (Readout& readout : columns.readouts) {
        auto time = times.find(lower_case(readout.gene));
        if (time == times.end()) time = times.find("all");
        if (time == times.end()) {
            throw table.error(header[readout.value_column],
                              fmt::format("its time needs a column DA:{} or DA:ALL", readout.gene));
        }
        readout.time_column = time->second;
    }
    return columns;
}

/// Names the series after the cues that are applied, with any dose other than 1.
Sample treated_sample(const Cells& header, const Cells& cells, std::span<const Cue> cues,
                      ValueReader& reader) {
    Sample sample;
    std::vector<std::string> labels;
    for (const Cue& cue : cues) {
        const double dose = reader.read(cells[cue.column]);
        if (std::isnan(dose) || dose == 0) continue;
        if (cue.treatment) sample.treatments.push_back(*cue.treatment);
        labels.push_back(split_words(cell_text(header[cue.column]), ":")[1]);
        if (!cue.treatment) sample.wild_type += labels.back();
        if (dose != 1) labels.back() += fmt::format("={}", dose);
    }
    // An inhibitor overrides a stimulus of the same protein.
    std::ranges::sort(sample.treatments);
    const auto same_gene = [](const Treatment& a, const Treatment& b) { return a.gene == b.gene; };
    sample.treatments.erase(
        std::unique(sample.treatments.begin(), sample.treatments.end(), same_gene),
        sample.treatments.end());
    std::ranges::sort(labels);
    sample.series = labels.empty() ? "untreated" : join(labels, "+");
    return sample;
}

/// Turns each sample's `wild_type` from its cell line into that line's first untreated sample.
void link_controls(std::vector<Sample>& samples) {
    std::map<std::string, std::string> controls;
    for (const Sample& sample : samples) {
        if (sample.treatments.empty()) controls.emplace(sample.wild_type, sample.name);
    }
    for (Sample& sample : samples) sample.wild_type = controls[sample.wild_type];
}

void add_cue_genes(LevelTable& result, std::span<const Cue> cues) {
    Measurements& measured = result.measurements;
    for (const Cue& cue : cues) {
        if (!cue.treatment) continue;
        const std::size_t before = measured.genes.size();
        add_unmeasured_genes(measured, std::array{cue.treatment->gene});
        if (measured.genes.size() == before) continue;
        result.gene_places.push_back(cue.column + 1);
        if (cue.treatment->kind != BNI_OVEREXPRESSION) continue;
        for (const Sample& sample : measured.samples) {
            measured.levels(before)[sample.column] =
                static_cast<double>(std::ranges::count(sample.treatments, *cue.treatment));
        }
    }
}

}  // namespace

bool is_midas(const TextTable& table) { return midas_header(table) < table.lines().size(); }

LevelTable read_midas(const TextTable& table, Reading& reading) {
    const std::size_t top = midas_header(table);
    note_title_rows(table, top, reading);
    const Layout layout = layout_under(table, table.lines().subspan(top));
    const auto [cues, readouts] = midas_columns(table, layout);
    for (const Cue& cue : cues) {
        const Cell heading = bare_cell(layout.header[cue.column]);
        if (!cue.treatment || !heading.ends_with('I') || std::ranges::count(heading, ':') > 1)
            continue;
        reading.note(table.path(),
                     fmt::format("{} is read as a stimulus; an inhibitor ends in a small i",
                                 shown(heading)));
    }
    LevelTable result{.genes_in_rows = false, .has_names = true, .has_design = true};
    Measurements& measured = result.measurements;
    for (const Readout& readout : readouts) {
        measured.genes.push_back(readout.gene);
        result.gene_places.push_back(readout.value_column + 1);
    }
    // Each readout has its own time, so a row can feed several samples, and replicates feed one.
    std::map<std::pair<std::string, double>, std::size_t> columns;
    std::vector<KnownMean> means;
    ValueReader reader(table, reading.request.decimal);
    for (const Line& row : layout.rows) {
        const Cells cells = table.cells_under(layout.header, row, layout.header.size());
        Sample sample = treated_sample(layout.header, cells, cues, reader);
        sample.origin = reading.origin(row.number);
        for (std::size_t gene = 0; gene < readouts.size(); ++gene) {
            const double level = reader.read(cells[readouts[gene].value_column]);
            sample.time = reader.read(cells[readouts[gene].time_column]);
            if (std::isnan(sample.time) && std::isnan(level)) continue;
            if (std::isnan(sample.time))
                throw table.error(cells[readouts[gene].time_column], "a time is missing");
            const auto [place, added] =
                columns.try_emplace({sample.series, sample.time}, columns.size());
            if (added) {
                require_within_limits(table.path(), readouts.size(), columns.size());
                sample.column = place->second;
                sample.name = fmt::format("{}_t{}", sample.series, sample.time);
                measured.samples.push_back(sample);
                means.resize(columns.size() * readouts.size());
            }
            means[place->second * readouts.size() + gene].add(level);
        }
    }
    reader.require_one_reading();
    if (columns.empty()) throw InputError(table.path(), "it holds no measurement");
    if (columns.size() < layout.rows.size())
        reading.note(table.path(), "averaged the rows of equal treatment and time");
    std::vector<double> levels;
    for (const KnownMean& mean : means) levels.push_back(mean.value());
    measured.columns = columns.size();
    measured.values = transposed(levels, readouts.size());
    add_cue_genes(result, cues);
    link_controls(measured.samples);
    return result;
}

}  // namespace bni::tables
