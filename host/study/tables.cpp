#include "study/tables.hpp"

#include <fmt/core.h>

#include <cmath>

#include "support/baselines.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

using Cells = std::vector<std::string>;

std::string tsv_line(const Cells& cells) { return join(cells, "\t") + '\n'; }

std::string cell_or_na(std::string_view text) { return text.empty() ? "NA" : text_cell(text); }

Cells group_cells(const Group& group, const ScoreSummary& score) {
    return {cell_or_na(group.design), group.genes == 0 ? "all" : std::to_string(group.genes),
            score.name};
}

void append(Cells& cells, const Cells& more) {
    cells.insert(cells.end(), more.begin(), more.end());
}

Cells estimate_cells(const Estimate& estimate) {
    return {format_number(estimate.mean), format_number(estimate.low),
            format_number(estimate.high)};
}

/// Every table says which conventions it follows, in its last columns.
std::string labelled_line(Cells cells, const StudySummary& summary, bool is_header = false) {
    for (const auto& [name, text] : summary.labels)
        cells.push_back(text_cell(is_header ? name : text));
    return tsv_line(cells);
}

const Contender& contender_at(const StudySummary& summary, const Group& group,
                              const ScoreEstimate& entry) {
    return summary.contenders[group.standings[entry.standing].contender];
}

std::string mean_text(const ScoreSummary* score, std::size_t standing) {
    if (score == nullptr) return "";
    const double mean =
        std::ranges::find(score->ranking, standing, &ScoreEstimate::standing)->estimate.mean;
    if (std::isnan(mean)) return "NA";
    return fmt::format("{:.{}f}", mean, score->name == "seconds" && mean < 0.01 ? 4 : 3);
}

void add_baseline_rows(std::vector<Cells>& rows, const StudySummary& summary, const Group& group,
                       const Cells& scores) {
    const std::vector<std::size_t> leaders = baseline_standings(summary, group);
    for (const std::size_t standing : leaders) {
        const std::string& binariser =
            summary.contenders[group.standings[standing].contender].binariser;
        for (const Baseline& baseline : baselines) {
            Cells row{"", fmt::format("({}{})", baseline.label,
                                      leaders.size() > 1 ? ", " + binariser : "")};
            for (const std::string& score : scores)
                row.push_back(
                    mean_text(group.score(score + std::string(baseline.suffix)), standing));
            while (row.back().empty()) row.pop_back();
            if (row.size() > 2) rows.push_back(row);
        }
    }
}

void add_group_rows(std::vector<Cells>& rows, const StudySummary& summary, const Group& group,
                    const Cells& scores) {
    constexpr std::size_t most_shown = 15;
    const std::string title =
        group.genes == 0 ? "all"
                         : std::string(trim(fmt::format("{} {}", group.genes, group.design)));
    const std::vector<ScoreEstimate>& ranking = leading_score(group)->ranking;
    for (const ScoreEstimate& entry :
         std::span(ranking).first(std::min(ranking.size(), most_shown))) {
        const Standing& standing = group.standings[entry.standing];
        Cells& row = rows.emplace_back(Cells{&entry == ranking.data() ? title : "",
                                             contender_at(summary, group, entry).label});
        for (const std::string& score : scores)
            row.push_back(mean_text(group.score(score), entry.standing));
        append(row, {std::to_string(standing.runs), std::to_string(standing.failed)});
    }
    if (ranking.size() > most_shown)
        rows.push_back({"", fmt::format("and {} more", ranking.size() - most_shown)});
    add_baseline_rows(rows, summary, group, scores);
}

}  // namespace

void ResultsTable::add_columns(const RunRecord& record) {
    for (const ScoreRow& scores : record.rows) {
        for (const Item& item : scores.items) {
            if (std::ranges::count(columns_, item.name) == 0) columns_.push_back(item.name);
        }
    }
}

std::string ResultsTable::header() const {
    Cells cells{"dataset", "genes", "fold", "binariser", "method", "status", "seconds"};
    append(cells, columns_);
    append(cells, {"seed", "simulator", "model", "message"});
    return tsv_line(cells);
}

std::string ResultsTable::rows(const RunRecord& record) const {
    const std::string model =
        record.model_sha256.empty() ? "" : record.stamp.folder + "/model.json";
    // A message may quote a program's output, and tools such as awk expect a line per row.
    const std::string message = join(split_words(record.message, "\n\r\t"), " ");
    std::string text;
    for (const ScoreRow& scores : record.rows) {
        Cells cells{text_cell(record.dataset),    std::to_string(record.genes), record.fold,
                    text_cell(record.binariser),  text_cell(record.method),     record.status,
                    format_number(record.seconds)};
        for (const std::string& column : columns_) {
            const Item* item = find_item(scores.items, column);
            cells.push_back(item == nullptr   ? "NA"
                            : item->is_text() ? text_cell(item->text)
                                              : format_number(item->numbers[0]));
        }
        append(cells, {std::to_string(record.seed), text_cell(scores.simulator), cell_or_na(model),
                       cell_or_na(message)});
        text += tsv_line(cells);
    }
    return text;
}

std::string summary_table(const StudySummary& summary) {
    std::string table = labelled_line(
        {"design", "genes", "score", "binariser", "method", "simulator", "runs", "failed",
         "networks", "mean", "low", "high", "best", "difference", "p", "p_holm"},
        summary, true);
    for (const Group& group : summary.groups) {
        for (const ScoreSummary& score : group.scores) {
            for (std::size_t rank = 0; rank < score.ranking.size(); ++rank) {
                const ScoreEstimate& entry = score.ranking[rank];
                const Standing& standing = group.standings[entry.standing];
                const Contender& contender = contender_at(summary, group, entry);
                const bool tested = rank > 0 && !score.comparisons.empty();
                const Comparison test = tested ? score.comparisons[rank - 1] : Comparison{};
                Cells cells = group_cells(group, score);
                append(cells, {text_cell(contender.binariser), text_cell(contender.method),
                               text_cell(contender.simulator), std::to_string(standing.runs),
                               std::to_string(standing.failed), std::to_string(entry.networks)});
                append(cells, estimate_cells(entry.estimate));
                append(
                    cells,
                    {cell_or_na(tested ? contender_at(summary, group, score.ranking[0]).label : ""),
                     format_number(0 - test.difference.mean), format_number(test.difference.p),
                     format_number(test.p_holm)});
                table += labelled_line(cells, summary);
            }
        }
    }
    return table;
}

std::string comparison_table(const StudySummary& summary) {
    std::string table = labelled_line({"design", "genes", "score", "better", "worse", "networks",
                                       "difference", "low", "high", "p", "p_holm"},
                                      summary, true);
    for (const Group& group : summary.groups) {
        for (const ScoreSummary& score : group.scores) {
            for (const Comparison& test : score.comparisons) {
                if (test.networks < 2) continue;
                Cells cells = group_cells(group, score);
                append(cells,
                       {text_cell(contender_at(summary, group, score.ranking[test.better]).label),
                        text_cell(contender_at(summary, group, score.ranking[test.worse]).label),
                        std::to_string(test.networks)});
                append(cells, estimate_cells(test.difference));
                append(cells, {format_number(test.difference.p), format_number(test.p_holm)});
                table += labelled_line(cells, summary);
            }
        }
    }
    return table;
}

std::string short_summary(const StudySummary& summary) {
    constexpr std::size_t most_groups_shown = 5;
    const Group& whole = summary.groups.back();
    Cells scores{leading_score(whole)->name};
    for (const char* name : {"f1", "aupr", "dynamic_accuracy", "seconds"}) {
        if (whole.score(name) != nullptr && scores[0] != name) scores.emplace_back(name);
    }
    std::vector<Cells> rows{{"genes", "method"}};
    append(rows[0], scores);
    append(rows[0], {"runs", "failed"});
    for (const Group& group : summary.groups) {
        if (summary.groups.size() <= most_groups_shown || &group == &whole)
            add_group_rows(rows, summary, group, scores);
    }
    std::string text = aligned_table(rows) +
                       fmt::format("{}, {} failed", counted(summary.runs, "run"), summary.failed);
    for (const auto& [name, label] : summary.labels) text += fmt::format("; {}: {}", name, label);
    return text + '\n';
}

}  // namespace bni
