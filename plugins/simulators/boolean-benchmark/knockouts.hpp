// Knockout steady states of a Boolean model, by the protocol of Trinh and Kwon 2021.
#pragma once

#include <bni/call.hpp>

namespace bni::boolean_benchmark {

inline constexpr auto update_scheme =
    plugin_parameter("update", "synchronous", BNI_KIND_SIMULATOR, "Runs the model");

/// A '0' or '1' per gene.
using State = std::string;

[[nodiscard]] State random_state(Random& random, std::size_t gene_count);

/// Gives the design's `bits` and `known`, with a state per sample. An empty state is all 0.
void set_states(const Call& call, Data& design, std::span<const State> states);

struct Knockout {
    GeneIndex gene = 0;
    std::size_t wild_type = 0;
    State state;
};

struct KnockoutScreen {
    std::vector<State> wild_types;    ///< those that some knockout starts from
    std::vector<Knockout> knockouts;  ///< at most one per gene, by gene
};

/// Finds the fixed points that `origins` lead to. From each in turn it knocks out every gene that
/// has no result yet, and keeps the results that are fixed points.
[[nodiscard]] KnockoutScreen screen_knockouts(const Call& call, std::span<const State> origins);

}  // namespace bni::boolean_benchmark
