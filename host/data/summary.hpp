// What bni says about the data before it computes.
#pragma once

#include <bni/data.hpp>

namespace bni {

/// "10 genes and 116 samples: 5 time series of 21 points, 11 steady states; 10 knockouts".
[[nodiscard]] std::string design_summary(const Data& data);

/// "Values are 0/1 already, 3 missing (0.2%)".
[[nodiscard]] std::string values_summary(const Data& data);

/// Constant genes, names that have become dates, uneven steps, lone points and odd knockouts.
[[nodiscard]] std::vector<std::string> data_warnings(const Data& data);

}  // namespace bni
