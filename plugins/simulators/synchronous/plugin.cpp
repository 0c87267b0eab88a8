// Every gene takes the value of its rule at the same moment.
#include <bni/plugin.hpp>
#include <bni/simulation.hpp>

#include "searches.hpp"

namespace bni::synchronous {
namespace {

constexpr auto search_kind = choice_parameter(
    "search", "auto", "auto exhaustive sat sampled fixed-points",
    "How to find attractors; auto is exhaustive up to 28 free genes and sat beyond");
constexpr auto step_limit = count_parameter("max_steps", 1000000, {1, 1e9},
                                            "Steps that a sampled or sat search follows one state");
constexpr auto every_rule =
    boolean_parameter("every_rule", false, "A fixed point must satisfy alternative rules too");

class Scheme final : public UpdateScheme {
public:
    explicit Scheme(const Model& model) : update_(model), previous_(model.genes.size()) {}

    void step(const Experiments& experiments, std::vector<Word>& state) override {
        state.swap(previous_);
        update_(previous_, state);
        experiments.hold(state);
    }

    Word settle(const Experiments& experiments, const Visit& visit) override {
        const auto update = [&](std::span<const Word> state, std::span<Word> next) {
            update_(state, next);
            experiments.hold(next);
        };
        return visit_attractors(experiments.start, experiments.lanes, update, visit);
    }

private:
    SynchronousUpdate update_;
    std::vector<Word> previous_;
};

void find_fixed_points(Call& call, const Clamps& clamps) {
    AttractorSearch search(call, AttractorSearch::fixed_point_limit);
    const RuleChoices choices =
        call.get(every_rule) ? every_rule_choices(call.model()) : main_rule_choices(call.model());
    search_fixed_points(search, StateSpace(choices, with_forced_genes(choices, clamps)));
    search.report("fixed-points");
}

void find_attractors(Call& call) {
    const Clamps clamps = design_clamps(call.inputs().data, call.model().genes.size());
    std::string kind(call.get(search_kind));
    if (kind == "fixed-points") return find_fixed_points(call, clamps);
    if (kind == "auto") {
        const std::size_t free_genes = std::ranges::count(clamps, std::optional<bool>());
        const bool wants_basins = find_item(call.inputs().items, without_basins_item) == nullptr;
        kind = wants_basins && free_genes <= exhaustive_genes ? "exhaustive" : "sat";
    }
    AttractorSearch search(call);
    const RuleChoices choices = main_rule_choices(call.model());
    if (kind == "exhaustive") {
        search_exhaustively(search, StateSpace(choices, clamps));
    } else if (kind == "sat") {
        search_by_sat(search, choices, with_forced_genes(choices, clamps), call.get(step_limit));
    } else {
        search_by_sampling(search, StateSpace(choices, clamps), call.get(search_parameters::starts),
                           call.get(step_limit));
    }
    search.report(kind);
}

void run(Call& call) {
    if (call.inputs().wanted == BNI_YIELDS_ATTRACTORS) return find_attractors(call);
    simulate_design(
        call, 1, [&](std::uint64_t /*stream*/) { return std::make_unique<Scheme>(call.model()); });
}

}  // namespace

BNI_PLUGIN(.id = "synchronous", .kind = BNI_KIND_SIMULATOR, .summary = "Updates all genes at once",
           .needs = BNI_NEEDS_RULES, .yields = BNI_YIELDS_DATA | BNI_YIELDS_ATTRACTORS,
           .parameters = {search_kind, search_parameters::starts, step_limit,
                          search_parameters::max_attractors, search_parameters::max_states,
                          search_parameters::max_seconds, every_rule},
           .run = run)

}  // namespace bni::synchronous
