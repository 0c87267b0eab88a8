// Debian builds SUNDIALS without optimisation, and CVODE then spends most of its time in a few
// loops over vectors. A vector carries its own table of operations, so these take their place.
#pragma once

#include <nvector/nvector_serial.h>

namespace bni::kinetic {

/// Holds for the vector's later clones too.
void install_fast_operations(N_Vector vector);

}  // namespace bni::kinetic
