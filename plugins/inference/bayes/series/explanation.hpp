// The best model of one target with given parents.
#pragma once

#include <optional>

#include "../evidence.hpp"
#include "protein.hpp"

namespace bni::bayes::series {

/// The model without parents and perturbations.
[[nodiscard]] inline Choice bare_choice() { return {{own_column, baseline_column}, {}}; }

struct Link {
    Gene parent = 0;
    std::size_t curve = curve_count / 2;
    float probability = 1;
    /// A curve of its own, for a link whose shape the data show clearly. Without it, the misfit
    /// would draw in the parent's other targets as further parents.
    std::optional<Blend> blend = {};
};

/// A target's parents, each with its response curve, and its fluctuations.
struct Explanation {
    std::vector<Link> links;
    double volatility = 1;  ///< see make_filter()
};

/// An explanation fitted to the data. Its links are the last columns of the choice.
struct Explained {
    Moments moments;
    Choice choice;
    double log_evidence = 0;
};

/// `curves` are the inputs of the links. `extra` columns follow them from a multiple of
/// column_block on, as candidates.
[[nodiscard]] Explained explain(const Filter& filter, std::span<const float* const> curves,
                                std::span<const float* const> extra = {});

/// Each link's input among the responses of all genes.
[[nodiscard]] std::vector<const float*> curves_of(std::span<const Link> links,
                                                  std::span<const Responses> responses);

/// Gives each link the response curve that fits best, and a blend if that fits clearly better.
void choose_curves(const Filter& filter, std::span<const Responses> responses,
                   std::span<Link> links);

}  // namespace bni::bayes::series
