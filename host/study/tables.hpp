// A study's tables, as text.
#pragma once

#include "study/summary.hpp"

namespace bni {

/// results.tsv. Its score columns are known only after the last row.
class ResultsTable {
public:
    void add(const RunRecord& record);
    [[nodiscard]] std::string text() const;

private:
    struct Row {
        std::string text;
        std::size_t columns = 0;     ///< the scores that were known when it was added
        std::size_t scores_end = 0;  ///< where later ones go
    };

    std::vector<std::string> columns_;
    std::vector<Row> rows_;
};

/// summary.tsv: a row for each group, score and contender.
[[nodiscard]] std::string summary_table(const StudySummary& summary);

/// comparisons.tsv: a row for each paired test.
[[nodiscard]] std::string comparison_table(const StudySummary& summary);

/// The headline scores of each group, for the terminal.
[[nodiscard]] std::string short_summary(const StudySummary& summary);

}  // namespace bni
