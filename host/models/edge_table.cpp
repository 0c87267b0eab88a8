#include <fmt/compile.h>

#include "models/formats.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace bni {

std::string edge_table_text(const StoredModel& stored, const WriteOptions& options) {
    // Every pair of 1000 genes fits.
    constexpr std::size_t most_rows = 1'000'000;
    constexpr std::size_t fewest_per_target = 20;
    const Model& model = stored.model;
    const std::size_t per_target =
        model.edges.size() <= most_rows
            ? most_rows
            : std::max(fewest_per_target, most_rows / model.genes.size());

    std::vector<std::size_t> seen(model.genes.size());
    std::vector<bool> is_listed;
    for (const Edge& edge : model.edges)
        is_listed.push_back(++seen[edge.target] <= per_target || is_selected(edge));
    const auto rows =
        static_cast<std::size_t>(std::count(is_listed.begin(), is_listed.end(), true));

    constexpr std::size_t columns = 5;
    const std::vector<std::string> cells = text_cells(model.genes);
    std::string text = "regulator\ttarget\tsign\tscore\tselected\n";
    append_each(text, model.edges.size(), columns, [&](std::string& row, std::size_t index) {
        if (!is_listed[index]) return;
        const Edge& edge = model.edges[index];
        // The score keeps all its digits, since rounding would make ties and so change the AUPR.
        fmt::memory_buffer line;
        fmt::format_to(fmt::appender(line), FMT_COMPILE("{}\t{}\t{}\t{}\t{:d}\n"),
                       cells[edge.regulator], cells[edge.target], sign_text(edge.sign), edge.score,
                       is_selected(edge));
        row.append(line.data(), line.size());
    });
    if (rows < model.edges.size()) {
        options.note(
            fmt::format("the edge table keeps the selected edges and the best {} per target: {} of "
                        "{}; the .json model has them all",
                        per_target, rows, model.edges.size()));
    }
    return text;
}

}  // namespace bni
