// The answers of `simulate` and `attractors`, for people and as JSON, in the file's gene order.
#pragma once

#include "simulation/experiment.hpp"

namespace bni {

/// A time-series table, which `bni infer` reads.
[[nodiscard]] std::string trajectory_text(const Experiment& experiment, const Data& run);
void print_trajectory_json(const Experiment& experiment, const Configured& simulator,
                           const Data& run);

[[nodiscard]] std::string attractors_text(const Experiment& experiment, const Result& found);
void print_attractors_json(const Experiment& experiment, const Configured& simulator,
                           const Result& found);

/// `screened` is the result of the screen plugin.
[[nodiscard]] std::string screen_text(const Experiment& experiment, const Result& screened);
void print_screen_json(const Experiment& experiment, const Configured& simulator,
                       const Result& screened);

}  // namespace bni
