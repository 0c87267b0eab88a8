// The design that a table implies by its order and its labels, where no sample sheet states one.
#pragma once

#include "data/level_table.hpp"

namespace bni::tables {

enum class TableKind : std::uint8_t {
    any,
    time_series,
    knockouts,
    knockdowns,
    dual_knockouts,
    wild_type
};

/// Gives the samples their names, series, times and perturbations.
void imply_design(LevelTable& table, TableKind kind, const Path& path, Reading& reading);

}  // namespace bni::tables
