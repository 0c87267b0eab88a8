#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "simulation/answers.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

struct ActivityChange {
    std::string gene;
    double before = 0;
    double after = 0;
};

struct ScreenRow {
    std::string gene;
    int value = 0;
    std::size_t attractors = 0;
    double kept = missing;
    bool exact = false;
    double effect = missing;
    std::vector<ActivityChange> changes = {};  ///< largest first
};

/// Largest effect first.
std::vector<ScreenRow> screen_rows(const Experiment& experiment, const Result& screened) {
    const auto column = [&](std::string_view name) -> const std::vector<double>& {
        const Item* item = find_item(screened.items, name);
        if (item == nullptr) throw std::runtime_error(fmt::format("the screen gave no {}", name));
        return item->numbers;
    };
    const auto name_of = [&](double gene) {
        return experiment.model.genes.at(static_cast<std::size_t>(gene));
    };
    const std::vector<double>& changes = column("changes");
    std::vector<ScreenRow> rows;
    for (std::size_t i = 0, next = 0; i < column("mutant_gene").size(); ++i) {
        const auto whole = [&](std::string_view name) {
            return static_cast<std::size_t>(column(name).at(i));
        };
        ScreenRow row{name_of(column("mutant_gene")[i]), static_cast<int>(whole("mutant_value")),
                      whole("mutant_attractors"),        column("mutant_kept").at(i),
                      whole("mutant_exact") == 1,        column("mutant_effect").at(i)};
        for (std::size_t left = whole("mutant_changes"); left > 0; --left, next += 3) {
            row.changes.push_back(
                {name_of(changes.at(next)), changes.at(next + 1), changes.at(next + 2)});
        }
        std::ranges::sort(row.changes, {}, [](const ActivityChange& change) {
            return std::pair(-std::abs(change.after - change.before),
                             std::string_view(change.gene));
        });
        rows.push_back(std::move(row));
    }
    std::ranges::sort(rows, {}, [](const ScreenRow& row) {
        return std::tuple(std::isnan(row.effect) ? -infinity : -row.effect,
                          std::string_view(row.gene), row.value);
    });
    return rows;
}

std::string largest_changes(std::span<const ActivityChange> changes) {
    constexpr std::size_t most = 3;
    std::vector<std::string> parts;
    for (const auto& [gene, before, after] : changes.first(std::min(most, changes.size()))) {
        parts.push_back(fmt::format("{} {:+.2f}", gene, after - before));
    }
    if (changes.size() > most) parts.push_back(fmt::format("{} more", changes.size() - most));
    return join(parts, ", ");
}

}  // namespace

std::string screen_text(const Experiment& experiment, const Result& screened) {
    const auto wild_type = static_cast<std::size_t>(screened.number("wild_type_attractors"));
    std::vector<std::vector<std::string>> table{
        {"mutant", "attractors", "kept", "effect", "exact", "changes of activity"}};
    for (const ScreenRow& row : screen_rows(experiment, screened)) {
        table.push_back(
            {fmt::format("{}={}", row.gene, row.value), std::to_string(row.attractors),
             std::isnan(row.kept) ? "NA" : fmt::format("{:.0f} of {}", row.kept, wild_type),
             std::isnan(row.effect) ? "NA" : fmt::format("{:.3f}", row.effect),
             row.exact ? "yes" : "no", largest_changes(row.changes)});
    }
    return aligned_table(table);
}

void print_screen_json(const Experiment& experiment, const Configured& simulator,
                       const Result& screened) {
    const std::vector<ScreenRow> rows = screen_rows(experiment, screened);
    Json json{{"exact", std::ranges::all_of(rows, &ScreenRow::exact)}};
    json.update(experiment.json(simulator));
    json["wild_type_attractors"] = std::llround(screened.number("wild_type_attractors"));
    Json& mutants = json["mutants"] = Json::array();
    for (const ScreenRow& row : rows) {
        Json changes = Json::array();
        for (const auto& [gene, before, after] : row.changes) {
            changes.push_back({{"gene", gene}, {"wild_type", before}, {"mutant", after}});
        }
        mutants.push_back({{"gene", row.gene},
                           {"value", row.value},
                           {"attractors", row.attractors},
                           {"kept", std::isnan(row.kept) ? Json() : Json(std::llround(row.kept))},
                           {"effect", row.effect},
                           {"exact", row.exact},
                           {"changes", changes}});
    }
    print_json(json);
}

}  // namespace bni
