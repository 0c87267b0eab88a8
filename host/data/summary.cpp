#include "data/summary.hpp"

#include <fmt/core.h>

#include <bni/transitions.hpp>
#include <cmath>

#include "data/names.hpp"
#include "support/text.hpp"
#include "tables/text_table.hpp"

namespace bni {
namespace {

/// "1-Mar", "Sep-02" or "2024-03-01", which a spreadsheet makes of MARCH1 and SEPT2.
bool looks_like_date(const std::string& name) {
    const std::vector<std::string> parts = split_words(lower_case(name), "-/. ");
    const auto numbers = std::ranges::count_if(parts, [](const std::string& part) {
        return part.find_first_not_of("0123456789") == std::string::npos;
    });
    const auto months = std::ranges::count_if(parts, [](const std::string& part) {
        return tables::is_one_of(part, "jan feb mar apr may jun jul aug sep oct nov dec");
    });
    return numbers + months == std::ssize(parts) && (months == 1 ? numbers >= 1 : numbers == 3);
}

void add_series_count(std::vector<std::string>& parts, const Data& data, std::uint32_t kind,
                      std::string_view one, std::string_view many, std::string_view unit) {
    std::vector<std::uint32_t> lengths;
    for (const Series& series : data.series) {
        if (series.kind == kind) lengths.push_back(series.sample_count);
    }
    if (lengths.empty()) return;
    parts.push_back(counted(lengths.size(), one, many));
    if (unit.empty()) return;
    const auto [shortest, longest] = std::ranges::minmax(lengths);
    parts.back() +=
        fmt::format(" of {}{}", shortest == longest ? "" : fmt::format("{} to ", shortest),
                    counted(longest, unit));
}

/// A table whose columns were reordered without its rows puts each knockout on the wrong gene.
void warn_of_high_knockouts(std::vector<std::string>& warnings, const Data& data) {
    std::size_t knockouts = 0;
    std::size_t high = 0;
    for (const Series& series : data.series) {
        if (!is_steady(series) || series.base == BNI_NONE) continue;
        for (const Perturbation& applied : data.perturbations_of(series)) {
            if (applied.kind != BNI_KNOCKOUT) continue;
            const auto levels = data.levels(applied.gene);
            ++knockouts;
            if (levels[series.first_sample] > levels[data.series[series.base].first_sample]) ++high;
        }
    }
    if (high > 1 && 4 * high > knockouts) {
        warnings.push_back(
            fmt::format("In {} of {}, the gene is higher than in the wild type. Check that the "
                        "samples are labelled rightly",
                        high, counted(knockouts, "knockout")));
    }
}

void warn_of_steps(std::vector<std::string>& warnings, const Data& data) {
    double shortest = infinity;
    double longest = 0;
    for (const Step& step : time_steps(data)) {
        if (data.series[step.series].kind != BNI_SERIES_TIME) continue;
        shortest = std::min(shortest, data.times[step.to] - data.times[step.from]);
        longest = std::max(longest, data.times[step.to] - data.times[step.from]);
    }
    // Rounded times, such as 0.33 and 0.67, are no cause for a warning.
    constexpr double tolerance = 1.05;
    if (longest > shortest * tolerance) {
        warnings.push_back(
            fmt::format("Time steps are unequal, from {} to {}. Each counts as one step; "
                        "--resample STEP evens them out",
                        format_number(shortest), format_number(longest)));
    }
    std::vector<std::string> lone;
    for (const Series& series : data.series) {
        if (!is_steady(series) && series.sample_count == 1)
            lone.push_back(data.samples[series.first_sample]);
    }
    if (!lone.empty()) {
        warnings.push_back(fmt::format("{} one point, and so no transition: {}",
                                       counted(lone.size(), "series has", "series have"),
                                       some_of(lone)));
    }
}

}  // namespace

std::string design_summary(const Data& data) {
    std::vector<std::string> series;
    add_series_count(series, data, BNI_SERIES_TIME, "time series", "time series", "point");
    add_series_count(series, data, BNI_SERIES_PSEUDOTIME, "pseudotime branch",
                     "pseudotime branches", "cell");
    add_series_count(series, data, BNI_SERIES_STEADY, "steady state", "steady states", "");
    std::vector<std::string> perturbations;
    using Kind = std::pair<std::uint32_t, std::string_view>;
    for (const auto& [kind, name] :
         {Kind{BNI_KNOCKOUT, "knockout"}, Kind{BNI_KNOCKDOWN, "knockdown"},
          Kind{BNI_OVEREXPRESSION, "over-expression"}}) {
        const auto count = std::ranges::count(data.perturbations, kind, &Perturbation::kind);
        if (count > 0) perturbations.push_back(counted(count, name));
    }
    return fmt::format("{} and {}: {}; {}", counted(data.gene_count(), "gene"),
                       counted(data.sample_count(), "sample"), join(series, ", "),
                       perturbations.empty() ? "no perturbations" : join(perturbations, ", "));
}

std::string values_summary(const Data& data) {
    const auto gaps =
        std::ranges::count_if(data.values, [](double value) { return std::isnan(value); });
    const std::string_view kind =
        data.was_binary ? "Values are 0/1 already" : "Values are continuous";
    if (gaps == 0) return fmt::format("{}, none missing", kind);
    return fmt::format("{}, {} missing ({:.3g}%)", kind, gaps,
                       100 * static_cast<double>(gaps) / static_cast<double>(data.values.size()));
}

std::vector<std::string> data_warnings(const Data& data) {
    std::vector<std::string> constant;
    std::vector<std::string> unmeasured;
    std::vector<std::string> dates;
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        if (looks_like_date(data.genes[gene])) dates.push_back(data.genes[gene]);
        if (varies(data.levels(gene))) continue;
        const bool unknown =
            std::ranges::all_of(data.levels(gene), [](double value) { return std::isnan(value); });
        (unknown ? unmeasured : constant).push_back(data.genes[gene]);
    }
    std::vector<std::string> warnings;
    const auto warn = [&](const std::vector<std::string>& genes, std::string_view one,
                          std::string_view many) {
        if (!genes.empty())
            warnings.push_back(
                fmt::format("{}: {}", counted(genes.size(), one, many), some_of(genes)));
    };
    warn(constant, "gene is constant, and cannot be a regulator",
         "genes are constant, and cannot be regulators");
    warn(unmeasured, "gene has no values", "genes have no values");
    warn(dates, "gene name looks like a date, perhaps by a spreadsheet's doing",
         "gene names look like dates, perhaps by a spreadsheet's doing");
    warn_of_steps(warnings, data);
    warn_of_high_knockouts(warnings, data);
    return warnings;
}

}  // namespace bni
