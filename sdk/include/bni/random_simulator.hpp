// A simulator whose updates are random, given how it steps and which moves it can make.
#pragma once

#include <bni/random_walks.hpp>

namespace bni {

namespace random_parameters {
inline constexpr auto runs =
    count_parameter("runs", 1, {1, 1e6}, "Runs of each series; the result is their mean");
inline constexpr auto settling_steps =
    count_parameter("settling_steps", 200, {1, 1e7},
                    "Steps to the long run; a steady state is the mean of as many more");
inline constexpr auto search = choice_parameter(
    "search", "auto", "auto exhaustive sampled fixed-points",
    "How to find attractors; auto is exhaustive for a small model and sampled for a large one");
}  // namespace random_parameters

/// A scheme whose long run is the mean over many steps.
class RandomScheme : public UpdateScheme {
public:
    explicit RandomScheme(const Call& call) : call_(call) {}

    Word settle(const Experiments& experiments, const Visit& visit) override {
        const std::size_t steps = call_.get(random_parameters::settling_steps);
        std::vector<Word> state = experiments.start;
        for (std::size_t done = 0; done < 2 * steps; ++done) {
            call_.throw_if_stopped();
            step(experiments, state);
            if (done >= steps) visit(state, experiments.lanes);
        }
        return 0;
    }

private:
    const Call& call_;
};

struct RandomDynamics {
    const RuleChoices& choices;
    Mover mover = nullptr;
    SchemeFactory make_scheme;
    std::size_t exhaustive_genes = 0;  ///< the most free genes of an exhaustive search
    const Slot& fixed_points;          ///< a simulator that finds them exactly
};

[[nodiscard]] inline Result find_fixed_points(const AttractorSearch& search, const Slot& finder) {
    const std::vector<Item> bounds = search.bounds();
    Inputs inputs = search.call().inputs();
    inputs.items = bounds;
    return search.call().invoke(finder, inputs);
}

/// Adds the fixed points that the search lacks, each with the given basin.
inline void add_fixed_points(AttractorSearch& search, Result result, double basin) {
    std::set<State> known;
    for (const Attractor& attractor : search.attractors) {
        if (attractor.size == 1) known.insert(attractor.states);
    }
    if (result.number("exact") != 1) {
        const Item* reason = find_item(result.items, "shortfall");
        search.fall_short(reason != nullptr ? reason->text : "some fixed points may be missing");
    }
    for (Attractor& point : result.attractors) {
        if (known.contains(point.states)) continue;
        if (!search.has_room()) return;
        search.attractors.push_back({std::move(point.states), 1, basin});
    }
}

inline void find_random_attractors(Call& call, const RandomDynamics& dynamics) {
    AttractorSearch search(call);
    const std::string_view wanted = call.get(random_parameters::search);
    if (wanted == "fixed-points") {
        add_fixed_points(search, find_fixed_points(search, dynamics.fixed_points), missing);
        search.report("fixed-points");
        return;
    }
    const Clamps clamps = design_clamps(call.inputs().data, dynamics.choices.size());
    const StateSpace space(dynamics.choices, with_forced_genes(dynamics.choices, clamps));
    if (wanted == "exhaustive" || (wanted == "auto" && space.size() <= dynamics.exhaustive_genes)) {
        require_listable(space, dynamics.exhaustive_genes);
        search_all_states(search, space, dynamics.mover);
        search.report("exhaustive");
        return;
    }
    // These come first, because the walks may use up the time.
    Result points = find_fixed_points(search, dynamics.fixed_points);
    random_walks::search_by_walks(
        search, space, clamps, dynamics.mover,
        {call.get(search_parameters::starts), call.get(random_parameters::settling_steps),
         dynamics.make_scheme});
    add_fixed_points(search, std::move(points), 0);
    search.report("sampled");
}

inline void run_random_simulator(Call& call, const RandomDynamics& dynamics) {
    if (call.inputs().wanted == BNI_YIELDS_ATTRACTORS)
        return find_random_attractors(call, dynamics);
    simulate_design(call, call.get(random_parameters::runs), dynamics.make_scheme);
}

}  // namespace bni
