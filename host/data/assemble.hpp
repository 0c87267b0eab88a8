// From described samples to series.
#pragma once

#include "data/measurements.hpp"

namespace bni::tables {

/// Splits lists of perturbed genes, and spells each as the data does. Refuses an unknown one.
void resolve_treatments(Measurements& measurements, const Reading& reading);

/// Replaces each set of replicates by its mean.
void average_replicates(Measurements& measurements, Reading& reading);

/// Series come in the order of their first samples, and each is sorted by time.
[[nodiscard]] Data assemble(Measurements measurements, Reading& reading);

}  // namespace bni::tables
