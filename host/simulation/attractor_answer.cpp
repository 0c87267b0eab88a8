#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "simulation/answers.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

struct ShownAttractor {
    std::vector<std::string> states;
    double size = missing;
    double basin = missing;

    /// '0' or '1' for a gene that has that value in all listed states, else '*'.
    [[nodiscard]] std::string pattern() const {
        std::string common = states.front();
        for (const std::string& state : states) {
            for (std::size_t gene = 0; gene < state.size(); ++gene) {
                if (state[gene] != common[gene]) common[gene] = '*';
            }
        }
        return common;
    }
};

/// Largest basin first.
std::vector<ShownAttractor> shown_attractors(const Experiment& experiment, const Result& found) {
    const std::size_t width = words_for(experiment.genes.size());
    std::vector<ShownAttractor> shown;
    for (const Attractor& attractor : found.attractors) {
        shown.push_back({{}, attractor.size, attractor.basin});
        for (std::size_t first = 0; first < attractor.states.size(); first += width) {
            const BitColumn state = std::span(attractor.states).subspan(first, width);
            std::string& text = shown.back().states.emplace_back();
            for (const GeneIndex gene : experiment.to_file_order) {
                text += bit_at(state, gene) ? '1' : '0';
            }
        }
    }
    std::ranges::sort(shown, {}, [](const ShownAttractor& one) {
        return std::tuple(std::isnan(one.basin) ? 0 : -one.basin, one.states.size(),
                          std::string_view(one.states.front()));
    });
    return shown;
}

std::string label_of(const Result& found, std::string_view name) {
    const Item* item = find_item(found.items, name);
    return item == nullptr ? "" : item->text;
}

bool is_exact(const Result& found) { return found.number("exact") == 1 && !found.partial; }

std::string attractor_heading(const ShownAttractor& attractor) {
    std::string heading = std::isnan(attractor.size) ? "a region of unknown size"
                          : attractor.size == 1      ? "a fixed point"
                                                     : fmt::format("{} states", attractor.size);
    if (!std::isnan(attractor.basin)) {
        heading += fmt::format(", reached from {:.3g}% of the starts", 100 * attractor.basin);
    }
    return heading;
}

std::string attractor_lines(const ShownAttractor& attractor, std::span<const std::string> genes) {
    constexpr std::size_t most_states = 12;
    const std::string pattern = attractor.pattern();
    std::string text;
    for (const auto& [mark, title] : {std::pair('1', "on:     "), std::pair('*', "varying:")}) {
        std::vector<std::string> names;
        for (std::size_t gene = 0; gene < genes.size(); ++gene) {
            if (pattern[gene] == mark) names.push_back(genes[gene]);
        }
        if (mark == '1' && names.empty()) names.emplace_back("(none)");
        if (!names.empty()) text += fmt::format("  {} {}\n", title, join(names, " "));
    }
    const bool listed = attractor.states.size() <= most_states &&
                        static_cast<double>(attractor.states.size()) == attractor.size;
    if (!listed) return text + fmt::format("  pattern: {}\n", pattern);
    return text + fmt::format("  states:  {}\n", join(attractor.states, "\n           "));
}

}  // namespace

std::string attractors_text(const Experiment& experiment, const Result& found) {
    constexpr std::size_t most_attractors = 20;
    const std::vector<ShownAttractor> shown = shown_attractors(experiment, found);
    const std::string search = label_of(found, "search");
    std::string text = fmt::format(
        "{} ({}{})\n",
        counted(shown.size(), search == "fixed-points" ? "fixed point" : "attractor"),
        is_exact(found) ? "exact" : "not exact", search.empty() ? "" : ", " + search + " search");
    for (const std::string& reason : split_words(label_of(found, "shortfall"), "\n")) {
        text += fmt::format("  - {}\n", reason);
    }
    text += fmt::format("Genes: {}\n", join(experiment.genes, " "));
    for (std::size_t i = 0; i < std::min(shown.size(), most_attractors); ++i) {
        text += fmt::format("\nAttractor {}: {}\n{}", i + 1, attractor_heading(shown[i]),
                            attractor_lines(shown[i], experiment.genes));
    }
    if (shown.size() > most_attractors) {
        text +=
            fmt::format("\n... and {} more, which --json lists.\n", shown.size() - most_attractors);
    }
    return text;
}

void print_attractors_json(const Experiment& experiment, const Configured& simulator,
                           const Result& found) {
    const auto whole = [](double number) {
        return std::isnan(number) ? Json() : Json(std::llround(number));
    };
    Json json{{"exact", is_exact(found)}};
    json.update(experiment.json(simulator));
    json["search"] = label_of(found, "search");
    json["shortfalls"] = split_words(label_of(found, "shortfall"), "\n");
    json["start_states"] = whole(found.number("start_states"));
    Json& attractors = json["attractors"] = Json::array();
    for (const ShownAttractor& attractor : shown_attractors(experiment, found)) {
        attractors.push_back(
            {{"states", attractor.states},
             {"size", whole(attractor.size)},
             {"basin", attractor.basin},
             {"basin_size", whole(attractor.basin * found.number("start_states"))}});
    }
    print_json(json);
}

}  // namespace bni
