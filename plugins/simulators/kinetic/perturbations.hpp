// The perturbations of GeneNetWeaver's experiments, and the tables that record them.
#pragma once

#include <bni/random.hpp>

#include "document.hpp"
#include "model.hpp"

namespace bni::kinetic {

/// A number per gene.
using Row = std::vector<double>;

/// Shifts every gene a little.
[[nodiscard]] Row draw_multifactorial_shifts(Random& random, const KineticModel& model);

/// Gives a third of the genes a new basal level.
[[nodiscard]] Row draw_dream4_shifts(Random& random, const KineticModel& model);

/// The pairs of genes that share the most targets, best first, and no more than there are genes.
[[nodiscard]] std::vector<std::pair<GeneIndex, GeneIndex>> coregulating_pairs(
    const KineticModel& model);

/// The gene names, then the rows in full precision.
[[nodiscard]] std::string row_table(const KineticModel& model, std::span<const Row> rows);

/// Reads a row_table() with its columns in any order. Throws UnsupportedInput with the line.
[[nodiscard]] std::vector<Row> read_row_table(const KineticModel& model, const Document& table);

}  // namespace bni::kinetic
