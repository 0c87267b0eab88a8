// The experiments of a run.
#pragma once

#include <bni/call.hpp>

#include "document.hpp"
#include "model.hpp"

namespace bni::kinetic {

struct Plan {
    /// Every sample has a name: "knockouts:G7", "timeseries:3:t50".
    Data design;
    /// Per series, from experiment_key().
    std::vector<std::uint64_t> keys;

    /// "knockouts:G7", "timeseries:3".
    [[nodiscard]] std::string name_of(const Series& series) const;
};

struct Protocol {
    std::string_view experiments;  ///< names, separated by commas
    std::size_t series = 0;
    std::size_t points = 0;
    double interval = 0;
    /// The shifts of the time series, as a table, in place of random ones.
    std::optional<Document> given_shifts;
};

/// GeneNetWeaver's experiments. Adds to the result a table of the shifts for each kind that has
/// any.
[[nodiscard]] Plan plan_experiments(Call& call, const KineticModel& model,
                                    const Protocol& protocol);

/// The series, times and perturbations of a design from the caller.
[[nodiscard]] Plan adopt_design(const Data& design);

}  // namespace bni::kinetic
