#include "data/implied_design.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "data/names.hpp"
#include "support/text.hpp"
#include "tables/numbers.hpp"

namespace bni::tables {
namespace {

/// Reads names such as 0, 10, 20 or 0h, 2h, 4h as times. Unless the user or the kind of file says
/// that they are, they must also look like it.
bool take_times_from_names(std::vector<Sample>& samples, bool certain) {
    std::vector<Time> times;
    for (const Sample& sample : samples) {
        const auto time = parse_time(sample.name);
        if (!time) return false;
        times.push_back(*time);
    }
    if (!certain && times.back().unit_seconds == 0) {
        // Hundreds of consecutive numbers count cells, and T1, T2 may be tumours.
        constexpr double longest_numbered_series = 200;
        const auto falls = [](Time a, Time b) { return a.value >= b.value; };
        const double span = times.back().value - times.front().value;
        const bool counting = span + 1 == static_cast<double>(times.size());
        const bool from_zero = times.front().value == 0;
        const bool rising = std::ranges::adjacent_find(times, falls) == times.end();
        const bool from_one = parse_number(samples[0].name) == 1.0 && rising;
        if (times.size() < 3 || !(from_zero || from_one)) return false;
        if (counting && span > longest_numbered_series) return false;
    }
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i].time = times[i].value;
        samples[i].unit_seconds = times[i].unit_seconds;
    }
    return true;
}

/// A gap opens a series, and so does time that starts again.
void open_series(LevelTable& table, const Path& path, Reading& reading) {
    std::vector<Sample>& samples = table.measurements.samples;
    const auto moment = [&](std::size_t i) {
        return samples[i].time * std::max(1.0, samples[i].unit_seconds);
    };
    bool all_fall = true;
    bool all_apart = true;
    std::set<std::pair<double, double>> steps;
    for (std::size_t i = 1; i < samples.size(); ++i) {
        if (!table.after_gap[i] && moment(i - 1) < moment(i))
            steps.emplace(moment(i - 1), moment(i));
        all_fall = all_fall && moment(i) < moment(i - 1);
        all_apart = all_apart && table.after_gap[i];
    }
    std::size_t count = 0;
    std::size_t start = 0;
    bool gap_reported = false;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (std::isnan(samples[i].time))
            throw reading.error(samples[i].origin, "a time is missing");
        // Gaps between all rows are double spacing, and one within another series' step is a slip.
        const bool gap = i > 0 && table.after_gap[i] && !all_apart &&
                         !steps.contains({moment(i - 1), moment(i)});
        const bool falls = i > 0 && !all_fall && moment(i) < moment(i - 1);
        if (falls && !gap && moment(i) > moment(start)) {
            bool seen = false;
            for (std::size_t j = start; j < i; ++j) seen = seen || moment(j) == moment(i);
            if (!seen) {
                throw reading.error(
                    samples[i].origin,
                    fmt::format("time goes back from {} to {} without starting again. Sort "
                                "the rows, or put a blank line before a new series",
                                samples[i - 1].time, samples[i].time));
            }
        }
        if (gap && moment(i) > moment(i - 1) && !std::exchange(gap_reported, true)) {
            reading.note(
                path,
                fmt::format(
                    "the gap before time {} (line {}) opens a new series, though time goes on",
                    samples[i].time, samples[i].origin.line));
        }
        if (i == 0 || gap || falls) {
            ++count;
            start = i;
        }
        samples[i].series = fmt::format("series{}", count);
    }
}

void imply_time_series(LevelTable& table, bool certain, const Path& path, Reading& reading) {
    std::vector<Sample>& samples = table.measurements.samples;
    if (table.has_design) {
        const bool labelled = std::ranges::any_of(samples, [](const Sample& sample) {
            return !sample.series.empty() || !sample.replicate.empty() || sample.is_pseudotime ||
                   !sample.group.empty() ||
                   std::ranges::any_of(sample.treatments, [](const Treatment& one) {
                       return !is_missing_cell(one.gene);
                   });
        });
        const bool timed =
            std::ranges::any_of(samples, [](const Sample& one) { return !std::isnan(one.time); });
        if (labelled || !timed) return;
    } else if (table.has_names && take_times_from_names(samples, certain)) {
        if (!certain) {
            reading.note(
                path,
                "the samples' names are read as times; if they are not, give --sample-order none");
        }
    } else if (certain) {
        reading.note(path,
                     "it has no times, so the samples are taken as equal steps in their order");
        for (Sample& sample : samples) sample.time = static_cast<double>(sample.column);
    } else {
        return;
    }
    open_series(table, path, reading);
}

/// Rows called "wt" and "G1(-/-)"; in a table of mutants, also plain gene names.
bool take_strains(Measurements& measured, std::optional<std::uint32_t> kind,
                  const Reading& reading) {
    const NameIndex genes(measured.genes);
    const auto treatment_of = [&](const Sample& sample) {
        auto strain = strain_treatment(sample.name);
        if (!strain && kind && genes.find(sample.name))
            return std::optional(Treatment{sample.name, *kind});
        return strain;
    };
    if (std::ranges::none_of(measured.samples,
                             [&](const Sample& one) { return treatment_of(one).has_value(); })) {
        return false;
    }
    const auto wild_type = std::ranges::find_if(measured.samples, is_wild_type_name, &Sample::name);
    for (Sample& sample : measured.samples) {
        if (const auto treatment = treatment_of(sample)) {
            sample.treatments = {*treatment};
            if (wild_type != measured.samples.end()) sample.wild_type = wild_type->name;
        } else if (!is_wild_type_name(sample.name)) {
            throw reading.error(
                sample.origin,
                fmt::format("the strain '{}' is neither wt nor a gene followed by (-/-) or (+/-)",
                            sample.name));
        }
    }
    return true;
}

void perturb_each_gene(Measurements& measured, std::uint32_t kind, const Path& path) {
    if (measured.samples.size() != measured.genes.size()) {
        throw InputError(path,
                         fmt::format("row i should perturb gene i, but there are {} for {}. Name "
                                     "each row's gene in a first column called 'strain'",
                                     counted(measured.samples.size(), "row"),
                                     counted(measured.genes.size(), "gene")));
    }
    for (Sample& sample : measured.samples)
        sample.treatments = {{measured.genes[sample.column], kind}};
}

void perturb_pairs(Measurements& measured, const Path& path, Reading& reading) {
    if (reading.request.dual_knockout_pairs.empty()) {
        throw InputError(path,
                         "the genes of each row are unknown. List them with --dual-knockout-pairs");
    }
    const TextTable table = reading.open(reading.request.dual_knockout_pairs);
    const std::size_t header = table.find_header("gi");
    const auto rows = table.lines().subspan(header < table.lines().size() ? header + 1 : 0);
    if (rows.size() != measured.samples.size()) {
        throw InputError(
            table.path(),
            fmt::format("it lists {}, and {} has {}", counted(rows.size(), "pair"),
                        path.filename().string(), counted(measured.samples.size(), "row")));
    }
    for (Sample& sample : measured.samples) {
        for (const Cell cell : table.filled_cells(rows[sample.column])) {
            const double number = parse_number(cell).value_or(0);
            if (number < 1 || number > static_cast<double>(measured.genes.size()) ||
                number != std::floor(number)) {
                throw table.error(cell, fmt::format("{} is not a gene's number from 1 to {}",
                                                    shown(cell), measured.genes.size()));
            }
            sample.treatments.push_back(
                {measured.genes[static_cast<std::size_t>(number) - 1], BNI_KNOCKOUT});
        }
    }
}

void name_samples(std::vector<Sample>& samples, TableKind kind) {
    for (Sample& sample : samples) {
        if (!sample.name.empty()) continue;
        if (!std::isnan(sample.time)) {
            sample.name = fmt::format("{}_t{}", sample.series.empty() ? "series" : sample.series,
                                      sample.time);
            continue;
        }
        for (const Treatment& treatment : sample.treatments) {
            constexpr std::array<std::string_view, 3> endings{"(-/-)", "(+/-)", "(+++)"};
            sample.name.append(treatment.gene).append(endings.at(treatment.kind));
        }
        if (!sample.name.empty()) continue;
        sample.name =
            kind == TableKind::wild_type ? "wt" : fmt::format("sample{}", sample.column + 1);
    }
}

}  // namespace

void imply_design(LevelTable& table, TableKind kind, const Path& path, Reading& reading) {
    Measurements& measured = table.measurements;
    const std::string& order = reading.request.sample_order;
    if (kind == TableKind::knockouts || kind == TableKind::knockdowns) {
        const std::uint32_t perturbation =
            kind == TableKind::knockouts ? BNI_KNOCKOUT : BNI_KNOCKDOWN;
        if (!table.has_design && !take_strains(measured, perturbation, reading)) {
            perturb_each_gene(measured, perturbation, path);
        }
    } else if (kind == TableKind::dual_knockouts) {
        perturb_pairs(measured, path, reading);
    } else if (kind == TableKind::time_series) {
        imply_time_series(table, true, path, reading);
    } else if (kind == TableKind::any &&
               (table.has_design || !take_strains(measured, std::nullopt, reading))) {
        if (table.has_design || order != "none")
            imply_time_series(table, order == "time", path, reading);
    }
    name_samples(measured.samples, kind);
}

}  // namespace bni::tables
