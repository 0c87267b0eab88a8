#include "data/assemble.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <set>

#include "data/names.hpp"
#include "support/text.hpp"
#include "tables/numbers.hpp"

namespace bni::tables {
namespace {

bool has_time(const Sample& sample) { return !std::isnan(sample.time); }

/// Equal for replicates of one experiment. Within a named time series, treatments may change.
std::string experiment_key(const Sample& sample) {
    // If "Heat" and "heat" were two series, their times would clash, and that is an error.
    std::string key =
        fmt::format("{}\n{}\n{}\n{}", sample.origin.file, has_time(sample), sample.is_pseudotime,
                    has_time(sample) ? lower_case(sample.series) : sample.series);
    if (has_time(sample) && !sample.series.empty()) return key;
    key += '\n' + sample.group;
    for (const Treatment& one : sample.treatments)
        key += fmt::format("\n{}\n{}", one.kind, one.gene);
    return key;
}

/// Steady states are replicates only if the sheet says so: cells all look alike.
bool may_have_replicates(const Sample& sample) {
    if (has_time(sample)) return !sample.is_pseudotime;
    return !sample.replicate.empty() || !sample.series.empty();
}

/// The indices of samples with equal keys, by first occurrence. An empty key equals no other.
template <class Key>
std::vector<std::vector<std::size_t>> sets_by(const std::vector<Sample>& samples, Key key_of) {
    std::unordered_map<std::string, std::size_t> numbers;
    std::vector<std::vector<std::size_t>> sets;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const std::string key = key_of(samples[i]);
        const std::size_t set =
            key.empty() ? sets.size() : numbers.emplace(key, sets.size()).first->second;
        if (set == sets.size()) sets.emplace_back();
        sets[set].push_back(i);
    }
    return sets;
}

/// Brings "30 min" and "2 h" to the smaller unit. Refuses 30 beside "2 h", which would sort last.
void unify_time_units(std::vector<Sample>& samples, const Reading& reading) {
    double smallest = infinity;
    double largest = 0;
    std::set<std::pair<std::size_t, std::string_view>> series_with_units;
    for (const Sample& sample : samples) {
        if (sample.unit_seconds == 0) continue;
        smallest = std::min(smallest, sample.unit_seconds);
        largest = std::max(largest, sample.unit_seconds);
        if (sample.time != 0) series_with_units.emplace(sample.origin.file, sample.series);
    }
    for (Sample& sample : samples) {
        if (!has_time(sample) || sample.time == 0) continue;
        if (sample.unit_seconds > 0) {
            sample.time *= sample.unit_seconds / smallest;
            sample.unit_seconds = smallest;
        } else if (!sample.is_pseudotime &&
                   (largest > smallest ||
                    series_with_units.contains({sample.origin.file, sample.series}))) {
            throw reading.error(
                sample.origin,
                fmt::format("the time {} needs a unit, since other times have one", sample.time));
        }
    }
}

std::vector<double> rising_times(std::span<const Sample* const> members, const Reading& reading) {
    std::vector<double> times;
    for (const Sample* sample : members) {
        if (times.empty() || sample->time > times.back()) {
            times.push_back(has_time(*sample) ? sample->time : 0);
        } else if (sample->is_pseudotime) {
            times.push_back(std::nextafter(times.back(), infinity));
        } else {
            throw reading.error(
                sample->origin,
                fmt::format(
                    "time {} occurs twice in one series (also on line {}). Tell the samples apart "
                    "with a "
                    "'series' or 'replicate' column, or average them with --replicates mean",
                    sample->time, members[times.size() - 1]->origin.line));
        }
    }
    return times;
}

/// A treatment acts from the first sample that has it up to the next one that does not.
std::vector<Perturbation> perturbations_during(std::span<const Sample* const> members,
                                               std::span<const double> times,
                                               const NameIndex& genes) {
    std::vector<Perturbation> applied;
    const auto has = [&](std::size_t i, const Treatment& treatment) {
        return std::ranges::binary_search(members[i]->treatments, treatment);
    };
    for (std::size_t i = 0; i < members.size(); ++i) {
        for (const Treatment& treatment : members[i]->treatments) {
            if (i > 0 && has(i - 1, treatment)) continue;
            Perturbation one =
                lasting_perturbation(genes.find(treatment.gene).value_or(0), treatment.kind);
            std::size_t end = i;
            while (end < members.size() && has(end, treatment)) ++end;
            if (i > 0) one.start = times[i];
            if (end < members.size()) one.end = times[end];
            applied.push_back(one);
        }
    }
    return applied;
}

/// `ordered` are the samples in the data's order.
void link_wild_types(Data& data, std::span<const Sample* const> ordered, const Reading& reading) {
    if (std::ranges::all_of(ordered, [](const Sample* one) { return one->wild_type.empty(); }))
        return;
    const NameIndex index(data.samples);
    std::vector<std::uint32_t> series_of;
    for (std::uint32_t i = 0; i < data.series.size(); ++i) {
        series_of.insert(series_of.end(), data.series[i].sample_count, i);
    }
    for (std::size_t i = 0; i < ordered.size(); ++i) {
        const Sample& sample = *ordered[i];
        if (sample.wild_type.empty()) continue;
        const auto base = index.find(sample.wild_type);
        if (!base) {
            throw reading.error(
                sample.origin,
                fmt::format("the wild type '{}' is not a sample of the data. {}", sample.wild_type,
                            suggestion(sample.wild_type, data.samples)));
        }
        Series& series = data.series[series_of[i]];
        if (series_of[*base] != series_of[i] && series.perturbation_count > 0)
            series.base = series_of[*base];
    }
}

/// Where a file names no wild types, its mutants get the only one that there is: a lone unperturbed
/// steady state, or among its replicates that of the mutant's own label.
void link_only_wild_type(Data& data, std::span<const Sample* const> ordered, Reading& reading) {
    const auto sample_of = [&](const Series& series) -> const Sample& {
        return *ordered[series.first_sample];
    };
    std::set<std::size_t> files_with_wild_types;
    for (const Sample* sample : ordered) {
        if (!sample->wild_type.empty()) files_with_wild_types.insert(sample->origin.file);
    }
    std::vector<std::uint32_t> controls;
    std::map<std::string_view, std::uint32_t> of_replicate;
    for (std::uint32_t index = 0; index < data.series.size(); ++index) {
        const Series& series = data.series[index];
        if (!is_steady(series) || series.perturbation_count > 0) continue;
        const Sample& sample = sample_of(series);
        if (!controls.empty()) {
            const Sample& first = sample_of(data.series[controls[0]]);
            const bool replicates = may_have_replicates(first) && may_have_replicates(sample) &&
                                    experiment_key(first) == experiment_key(sample);
            if (!replicates) return;
        }
        controls.push_back(index);
        of_replicate.emplace(sample.replicate, index);
    }
    if (controls.empty()) return;
    bool linked = false;
    for (Series& series : data.series) {
        const Sample& sample = sample_of(series);
        if (!is_steady(series) || series.perturbation_count == 0 ||
            files_with_wild_types.contains(sample.origin.file)) {
            continue;
        }
        const auto same = of_replicate.find(sample.replicate);
        series.base = same == of_replicate.end() ? controls[0] : same->second;
        linked = true;
    }
    if (!linked) return;
    reading.notes.push_back(fmt::format("Mutants are compared with the unperturbed sample '{}'{}",
                                        sample_of(data.series[controls[0]]).name,
                                        controls.size() > 1 ? " or its replicates" : ""));
}

void group_replicates(Data& data, std::span<const Sample* const> ordered) {
    std::map<std::string, std::vector<Series*>> groups;
    for (Series& series : data.series) {
        const Sample& first = *ordered[series.first_sample];
        if (!first.group.empty()) {
            groups["group " + first.group].push_back(&series);
        } else if (may_have_replicates(first)) {
            groups[experiment_key(first)].push_back(&series);
        }
    }
    // A group takes the number of its first series, which no other group can have.
    for (const auto& [key, members] : groups) {
        if (members.size() < 2) continue;
        for (Series* series : members)
            series->group = static_cast<std::uint32_t>(members[0] - data.series.data());
    }
}

std::vector<double> levels_in_order(Measurements& measured,
                                    std::span<const Sample* const> ordered) {
    std::vector<std::size_t> columns;
    for (const Sample* sample : ordered) columns.push_back(sample->column);
    const auto out_of_step = [](std::size_t a, std::size_t b) { return b != a + 1; };
    if (columns.size() == measured.columns &&
        std::ranges::adjacent_find(columns, out_of_step) == columns.end()) {
        return std::move(measured.values);
    }
    // Rows that do not grow are reordered in place.
    const bool in_place = columns.size() <= measured.columns;
    std::vector<double> grown(in_place ? 0 : measured.genes.size() * columns.size());
    std::vector<double>& values = in_place ? measured.values : grown;
    std::vector<double> row;
    for (std::size_t gene = 0; gene < measured.genes.size(); ++gene) {
        row.assign(measured.levels(gene).begin(), measured.levels(gene).end());
        for (std::size_t i = 0; i < columns.size(); ++i)
            values[gene * columns.size() + i] = row[columns[i]];
    }
    values.resize(measured.genes.size() * columns.size());
    return std::move(values);
}

}  // namespace

void resolve_treatments(Measurements& measurements, const Reading& reading) {
    unify_time_units(measurements.samples, reading);
    const NameIndex genes(measurements.genes);
    for (Sample& sample : measurements.samples) {
        std::vector<Treatment> resolved;
        for (const Treatment& listed : sample.treatments) {
            const bool whole = genes.find(listed.gene).has_value();
            for (const std::string& name :
                 whole ? std::vector{listed.gene} : split_words(listed.gene, ",;")) {
                const auto gene = genes.find(name);
                if (is_missing_cell(name) && !(gene && measurements.genes[*gene] == name)) continue;
                if (gene) {
                    resolved.push_back({measurements.genes[*gene], listed.kind});
                } else if (name != "-" && keyword(name) != "none") {
                    throw reading.error(
                        sample.origin,
                        fmt::format("the perturbed gene '{}' is not in the data. {} If it was not "
                                    "measured, add it to the table with NA for its values",
                                    name, suggestion(name, measurements.genes)));
                }
            }
        }
        std::ranges::sort(resolved);
        resolved.erase(std::unique(resolved.begin(), resolved.end()), resolved.end());
        const auto twice = std::ranges::adjacent_find(resolved, {}, &Treatment::gene);
        if (twice != resolved.end()) {
            throw reading.error(sample.origin,
                                fmt::format("'{}' is perturbed in two ways at once", twice->gene));
        }
        sample.treatments = std::move(resolved);
    }
}

void average_replicates(Measurements& measurements, Reading& reading) {
    const std::vector<Sample>& samples = measurements.samples;
    const auto sets = sets_by(samples, [](const Sample& sample) {
        return may_have_replicates(sample)
                   ? fmt::format("{}\n{}", experiment_key(sample), sample.time)
                   : "";
    });
    if (sets.size() == samples.size()) return;
    Measurements averaged{measurements.genes, {}, sets.size(), {}};
    std::unordered_map<std::string, std::string> kept_names;
    for (const auto& set : sets) {
        Sample& sample = averaged.samples.emplace_back(samples[set[0]]);
        sample.column = averaged.samples.size() - 1;
        sample.replicate.clear();
        KnownMean weight;
        for (const std::size_t i : set) {
            kept_names.emplace(samples[i].name, sample.name);
            weight.add(samples[i].weight);
        }
        sample.weight = weight.value();
    }
    for (Sample& sample : averaged.samples) {
        if (kept_names.contains(sample.wild_type)) sample.wild_type = kept_names[sample.wild_type];
    }
    averaged.values.reserve(averaged.genes.size() * sets.size());
    for (std::size_t gene = 0; gene < averaged.genes.size(); ++gene) {
        for (const auto& set : sets) {
            KnownMean mean;
            for (const std::size_t i : set) mean.add(measurements.levels(gene)[samples[i].column]);
            averaged.values.push_back(mean.value());
        }
    }
    reading.notes.push_back(fmt::format("Averaged replicates: {} became {}",
                                        counted(samples.size(), "sample"), sets.size()));
    measurements = std::move(averaged);
}

Data assemble(Measurements measurements, Reading& reading) {
    const NameIndex genes(measurements.genes);
    const auto series_key = [](const Sample& sample) {
        return has_time(sample) ? fmt::format("{}\n{}", experiment_key(sample), sample.replicate)
                                : "";
    };
    Data data;
    std::vector<const Sample*> ordered;
    for (const auto& set : sets_by(measurements.samples, series_key)) {
        std::vector<const Sample*> members;
        for (const std::size_t i : set) members.push_back(&measurements.samples[i]);
        // Names order the cells of equal pseudotime, so that the file's order does not matter.
        std::ranges::stable_sort(members, [](const Sample* a, const Sample* b) {
            return a->time != b->time ? a->time < b->time : a->is_pseudotime && a->name < b->name;
        });
        const std::vector<double> times = rising_times(members, reading);
        const std::uint32_t timed_kind =
            members[0]->is_pseudotime ? BNI_SERIES_PSEUDOTIME : BNI_SERIES_TIME;
        data.add_series(has_time(*members[0]) ? timed_kind : BNI_SERIES_STEADY, times,
                        perturbations_during(members, times, genes));
        ordered.insert(ordered.end(), members.begin(), members.end());
    }
    for (const Sample* sample : ordered) {
        data.samples.push_back(sample->name);
        data.weights.push_back(sample->weight);
    }
    if (std::ranges::all_of(data.weights, [](double weight) { return weight == 1; }))
        data.weights.clear();
    link_wild_types(data, ordered, reading);
    link_only_wild_type(data, ordered, reading);
    group_replicates(data, ordered);
    require_within_limits(reading.files.back().path, measurements.genes.size(), ordered.size());
    data.values = levels_in_order(measurements, ordered);
    data.genes = std::move(measurements.genes);
    return data;
}

}  // namespace bni::tables
