#include <fmt/compile.h>

#include "models/formats.hpp"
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

    std::vector<std::string> cells;
    for (const std::string& gene : model.genes) cells.push_back(text_cell(gene));
    std::vector<std::size_t> seen(model.genes.size());
    std::size_t rows = 0;
    std::string text = "regulator\ttarget\tsign\tscore\tselected\n";
    for (const Edge& edge : model.edges) {
        if (++seen[edge.target] > per_target && !is_selected(edge)) continue;
        // The score keeps all its digits, since rounding would make ties and so change the AUPR.
        text +=
            fmt::format(FMT_COMPILE("{}\t{}\t{}\t{}\t{:d}\n"), cells[edge.regulator],
                        cells[edge.target], sign_text(edge.sign), edge.score, is_selected(edge));
        ++rows;
    }
    if (rows < model.edges.size()) {
        options.note(
            fmt::format("the edge table keeps the selected edges and the best {} per target: {} of "
                        "{}; the .json model has them all",
                        per_target, rows, model.edges.size()));
    }
    return text;
}

}  // namespace bni
