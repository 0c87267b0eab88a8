#include "vector_operations.hpp"

#include <algorithm>
#include <cmath>

namespace bni::kinetic {
namespace {

/// Sets each element of `result` from those of `first` and `second`, which it may be one of.
template <class Operation>
void combine(N_Vector first, N_Vector second, N_Vector result, Operation operation) {
    const double* x = NV_DATA_S(first);
    const double* y = NV_DATA_S(second);
    double* z = NV_DATA_S(result);
    const sunindextype length = NV_LENGTH_S(result);
#pragma omp simd
    for (sunindextype i = 0; i < length; ++i) z[i] = operation(x[i], y[i]);
}

template <class Operation>
void map_vector(N_Vector source, N_Vector result, Operation operation) {
    combine(source, source, result, [&](double x, double /*same*/) { return operation(x); });
}

double weighted_root_mean_square(N_Vector vector, N_Vector weights) {
    const double* x = NV_DATA_S(vector);
    const double* w = NV_DATA_S(weights);
    const sunindextype length = NV_LENGTH_S(vector);
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (sunindextype i = 0; i < length; ++i) sum += (x[i] * w[i]) * (x[i] * w[i]);
    return std::sqrt(sum / static_cast<double>(length));
}

}  // namespace

void install_fast_operations(N_Vector vector) {
    auto& table = *vector->ops;
    table.nvwrmsnorm = weighted_root_mean_square;
    table.nvconst = [](double c, N_Vector z) { std::fill_n(NV_DATA_S(z), NV_LENGTH_S(z), c); };
    table.nvlinearsum = [](double a, N_Vector x, double b, N_Vector y, N_Vector z) {
        combine(x, y, z, [=](double p, double q) { return a * p + b * q; });
    };
    table.nvscale = [](double c, N_Vector x, N_Vector z) {
        map_vector(x, z, [=](double p) { return c * p; });
    };
    table.nvaddconst = [](N_Vector x, double c, N_Vector z) {
        map_vector(x, z, [=](double p) { return p + c; });
    };
    table.nvabs = [](N_Vector x, N_Vector z) {
        map_vector(x, z, [](double p) { return std::abs(p); });
    };
    table.nvinv = [](N_Vector x, N_Vector z) { map_vector(x, z, [](double p) { return 1 / p; }); };
}

}  // namespace bni::kinetic
