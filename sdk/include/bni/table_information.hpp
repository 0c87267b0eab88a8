// The mutual information of two discrete variables.
#pragma once

#include <cmath>
#include <span>

namespace bni {

/// In nats, times the sum of the counts. `joint` holds the counts row by row, and `columns` has
/// room for the sum of each column.
[[nodiscard]] inline double summed_information(std::span<const double> joint,
                                               std::span<double> columns) {
    const std::size_t width = columns.size();
    double total = 0;
    for (std::size_t column = 0; column < width; ++column) {
        columns[column] = 0;
        for (std::size_t cell = column; cell < joint.size(); cell += width) {
            columns[column] += joint[cell];
        }
        total += columns[column];
    }
    double sum = 0;
    for (std::size_t first = 0; first < joint.size(); first += width) {
        double row = 0;
        for (const double count : joint.subspan(first, width)) row += count;
        for (std::size_t column = 0; column < width; ++column) {
            const double count = joint[first + column];
            if (count > 0) sum += count * std::log(count * total / (row * columns[column]));
        }
    }
    return sum > 0 ? sum : 0;
}

}  // namespace bni
