// A study's tables, as text.
#pragma once

#include "study/summary.hpp"

namespace bni {

/// results.tsv, which is too long to hold. Every record must give its columns before the first row.
class ResultsTable {
public:
    void add_columns(const RunRecord& record);
    [[nodiscard]] std::string header() const;
    [[nodiscard]] std::string rows(const RunRecord& record) const;

private:
    std::vector<std::string> columns_;
};

/// summary.tsv: a row for each group, score and contender.
[[nodiscard]] std::string summary_table(const StudySummary& summary);

/// comparisons.tsv: a row for each paired test.
[[nodiscard]] std::string comparison_table(const StudySummary& summary);

/// The headline scores of each group, for the terminal.
[[nodiscard]] std::string short_summary(const StudySummary& summary);

}  // namespace bni
