#include <bni/fitting/counting_kernels.hpp>
