#include "data/orientation.hpp"

#include <cmath>
#include <numeric>

#include "data/names.hpp"
#include "tables/numbers.hpp"

namespace bni::tables {
namespace {

/// Mutants that are named by their genes leave no names to go by. But genes differ from each other
/// in their mean level far more than mutants do.
bool row_means_differ_more(const Grid& grid) {
    const std::size_t size = grid.headings.size();
    std::vector<double> row_sums(size);
    std::vector<double> column_sums(size);
    for (std::size_t cell = 0; cell < grid.values.size(); ++cell) {
        if (std::isnan(grid.values[cell])) continue;
        row_sums[cell / size] += grid.values[cell];
        column_sums[cell % size] += grid.values[cell];
    }
    const auto spread = [size](const std::vector<double>& sums) {
        const double mean = std::reduce(sums.begin(), sums.end()) / static_cast<double>(size);
        double squares = 0;
        for (const double sum : sums) squares += (sum - mean) * (sum - mean);
        return squares;
    };
    constexpr double clear_ratio = 2;
    return spread(row_sums) > clear_ratio * spread(column_sums);
}

}  // namespace

bool corner_heads_samples(Cell corner, const std::vector<std::string>& columns) {
    const auto is_sample_name = [](const std::string& name) {
        const std::string word = keyword(name);
        return word.starts_with("sample") || word.starts_with("cell") ||
               is_one_of(word.substr(0, word.find_first_of("0123456789")), "s c gsm srr");
    };
    return is_one_of(keyword(corner), "sample samples sampleid cell cells strain") &&
           !std::ranges::all_of(columns, is_sample_name);
}

bool mutants_are_in_columns(const std::vector<std::string>& rows,
                            const std::vector<std::string>& columns, const Grid& grid) {
    const bool wild_type_column = std::ranges::any_of(columns, is_wild_type_name);
    if (wild_type_column != std::ranges::any_of(rows, is_wild_type_name)) return wild_type_column;
    if (NameIndex(rows).count_found(columns) < count_different(columns)) return false;
    if (rows.size() == columns.size()) return row_means_differ_more(grid);
    // Genes do not repeat, but the names of mutants do.
    return count_different(rows) == rows.size();
}

bool has_genes_in_rows(const std::vector<std::string>& rows,
                       const std::vector<std::string>& columns, const KnownNames& known,
                       bool otherwise) {
    for (const auto* names : {&known.samples, &known.genes}) {
        const NameIndex index(*names);
        const std::size_t in_rows = index.count_found(rows);
        const std::size_t in_columns = index.count_found(columns);
        if (in_rows != in_columns) return (in_rows > in_columns) == (names == &known.genes);
    }
    const auto is_strain = [](const std::string& name) {
        return strain_treatment(name).has_value();
    };
    if (std::ranges::any_of(rows, is_strain)) return false;
    if (std::ranges::any_of(columns, is_strain)) return true;
    const auto is_time_with_unit = [](const std::string& name) {
        return parse_time(name).value_or(Time{}).unit_seconds > 0;
    };
    if (std::ranges::all_of(rows, is_time_with_unit)) return false;
    // No gene is called 0.
    return otherwise && !(parse_number(rows[0]) == 0.0 && !parse_number(columns[0]));
}

}  // namespace bni::tables
