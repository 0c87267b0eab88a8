// Descriptions of samples: sample sheets, the same columns inside a table, and pseudotime.
#pragma once

#include "data/measurements.hpp"

namespace bni::tables {

enum class Field : std::uint8_t {
    sample,
    series,
    time,
    pseudotime,
    replicate,
    group,
    knockout,
    knockdown,
    overexpression,
    wild_type,
    weight
};

/// The field that a heading such as "Wild type" or "Time (min)" names.
[[nodiscard]] std::optional<Field> field_named(Cell heading);

struct FieldColumn {
    Field field = Field::sample;
    std::size_t column = 0;
};

/// The first column of each field.
[[nodiscard]] std::vector<FieldColumn> field_columns(const Cells& header);

void set_field(Sample& sample, Field field, Cell cell, const TextTable& table);

[[nodiscard]] std::vector<Sample> read_sample_sheet(const Path& path, Reading& reading);

/// BEELINE's PseudoTime.csv: a sample for each cell on each branch, and a steady state for a cell
/// that is on none.
[[nodiscard]] std::vector<Sample> read_pseudotime(const Path& path, Reading& reading);

/// Replaces the samples by the descriptions of the same names. They stay in the table's order.
void describe_samples(Measurements& measurements, std::vector<Sample> descriptions,
                      const Path& table, Reading& reading);

}  // namespace bni::tables
