// One gene at a time, drawn uniformly, takes the value of its rule.
#include <bni/plugin.hpp>
#include <bni/random_simulator.hpp>

namespace bni::asynchronous {
namespace {

constexpr std::size_t exhaustive_genes = 24;

constexpr auto step_unit = choice_parameter(
    "step", "sweep", "sweep gene",
    "One point of a time series: as many updates as there are genes, or a single update");
constexpr auto fixed_points =
    plugin_parameter("fixed_points", "synchronous search=fixed-points", BNI_KIND_SIMULATOR,
                     "Finds the fixed points, which do not depend on the order of updates");

using Targets = std::vector<std::vector<GeneIndex>>;

class Scheme final : public RandomScheme {
public:
    Scheme(const Call& call, const RuleChoices& choices, const Targets& targets,
           std::uint64_t stream, std::size_t updates)
        : RandomScheme(call),
          choices_(choices),
          targets_(targets),
          random_(call.random(stream)),
          updates_(updates),
          goal_(choices.size()) {}

    void step(const Experiments& experiments, std::vector<Word>& state) override {
        experiments.hold(state);
        stale_.assign(state.size(), all_ones);
        // One evaluation serves all lanes, so they take turns to make the most of it.
        for (std::size_t update = 0; update < updates_; ++update) {
            for_each_one(experiments.lanes, [&](std::size_t lane) {
                const std::size_t gene = random_.below(state.size());
                update_gene(gene, (Word{1} << lane) & ~experiments.clamped[gene], state);
            });
        }
    }

    /// The long run is measured in sweeps, whatever a point of a time series is.
    Word settle(const Experiments& experiments, const Visit& visit) override {
        updates_ = choices_.size();
        return RandomScheme::settle(experiments, visit);
    }

private:
    void update_gene(std::size_t gene, Word lane, std::vector<Word>& state) {
        if ((stale_[gene] & lane) != 0) {
            const Rule* rule = choices_[gene].front().rule;
            goal_[gene] = rule == nullptr ? 0 : evaluate_(*rule, state);
            stale_[gene] = 0;
        }
        if (((goal_[gene] ^ state[gene]) & lane) == 0) return;
        state[gene] ^= lane;
        for (const GeneIndex target : targets_[gene]) stale_[target] |= lane;
    }

    const RuleChoices& choices_;
    const Targets& targets_;
    Random random_;
    std::size_t updates_;
    std::vector<Word> goal_;   ///< the value of each gene's rule
    std::vector<Word> stale_;  ///< the lanes in which a regulator has changed since
    Evaluator evaluate_;
};

/// Each move flips one of the genes that differ from their rules.
bool move_one_gene(std::span<Word> state, BitColumn next, BitColumn /*possibly*/,
                   std::uint32_t move) {
    for (std::size_t w = 0; w < state.size(); ++w) {
        for (Word restless = state[w] ^ next[w]; restless != 0; restless &= restless - 1) {
            if (move-- != 0) continue;
            state[w] ^= Word{1} << std::countr_zero(restless);
            return true;
        }
    }
    return false;
}

void run(Call& call) {
    const RuleChoices choices = main_rule_choices(call.model());
    const Targets targets = targets_of(choices);
    const bool attractors = call.inputs().wanted == BNI_YIELDS_ATTRACTORS;
    const std::size_t updates = attractors || call.get(step_unit) == "sweep" ? choices.size() : 1;
    const SchemeFactory make_scheme = [&](std::uint64_t stream) {
        return std::make_unique<Scheme>(call, choices, targets, stream, updates);
    };
    run_random_simulator(call,
                         {choices, move_one_gene, make_scheme, exhaustive_genes, fixed_points});
}

}  // namespace

BNI_PLUGIN(.id = "asynchronous", .kind = BNI_KIND_SIMULATOR,
           .summary = "Updates one random gene at a time", .needs = BNI_NEEDS_RULES,
           .yields = BNI_YIELDS_DATA | BNI_YIELDS_ATTRACTORS,
           .parameters = {step_unit, random_parameters::runs, random_parameters::settling_steps,
                          random_parameters::search, search_parameters::starts,
                          search_parameters::max_attractors, search_parameters::max_states,
                          search_parameters::max_seconds, fixed_points},
           .run = run)

}  // namespace bni::asynchronous
