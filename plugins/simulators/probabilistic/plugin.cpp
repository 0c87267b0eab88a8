// A probabilistic Boolean network: at each step every gene draws one of its rules by weight.
#include <bni/plugin.hpp>
#include <bni/random_simulator.hpp>

namespace bni::probabilistic {
namespace {

// A state of n genes can have 2^n successors.
constexpr std::size_t exhaustive_genes = 16;

constexpr auto noise = real_parameter(
    "noise", 0, {0, 0.5}, "The chance that a gene flips after each step; attractors ignore it");
constexpr auto fixed_points =
    plugin_parameter("fixed_points", "synchronous search=fixed-points every_rule=true",
                     BNI_KIND_SIMULATOR, "Finds the states that no rule changes");

/// Picks each of `lanes` with the given chance. Every lane draws a binary fraction digit by digit,
/// until it differs from that of the chance.
Word pick_lanes(Random& random, Word lanes, double chance) {
    Word picked = 0;
    while (lanes != 0 && chance > 0) {
        chance *= 2;
        const Word decided = lanes & random.word();
        if (chance >= 1) {
            picked |= decided;
            chance -= 1;
        }
        lanes &= ~decided;
    }
    return picked;
}

class Scheme final : public RandomScheme {
public:
    Scheme(const Call& call, const RuleChoices& choices, std::uint64_t stream, double flip_chance)
        : RandomScheme(call),
          choices_(choices),
          random_(call.random(stream)),
          flip_chance_(flip_chance),
          previous_(choices.size()) {}

    void step(const Experiments& experiments, std::vector<Word>& state) override {
        state.swap(previous_);
        for (std::size_t gene = 0; gene < state.size(); ++gene) {
            state[gene] = draw(choices_[gene], experiments.lanes);
            state[gene] ^= pick_lanes(random_, experiments.lanes, flip_chance_);
        }
        experiments.hold(state);
    }

private:
    Word draw(std::span<const RuleChoice> choices, Word lanes) {
        Word value = 0;
        double rest = 1;
        for (const RuleChoice& choice : choices) {
            const Word picked = &choice == &choices.back() || choice.probability >= rest
                                    ? lanes
                                    : pick_lanes(random_, lanes, choice.probability / rest);
            if (picked != 0 && choice.rule != nullptr) {
                value |= picked & evaluate_(*choice.rule, previous_);
            }
            lanes &= ~picked;
            rest -= choice.probability;
        }
        return value;
    }

    const RuleChoices& choices_;
    Random random_;
    double flip_chance_;
    std::vector<Word> previous_;
    Evaluator evaluate_;
};

/// The binary digits of `move` settle the genes whose rules disagree.
bool move_all_genes(std::span<Word> state, BitColumn surely, BitColumn possibly,
                    std::uint32_t move) {
    for (std::size_t w = 0; w < state.size(); ++w) {
        state[w] = surely[w];
        for_each_one(surely[w] ^ possibly[w], [&](std::size_t bit) {
            state[w] |= Word{move & 1U} << bit;
            move >>= 1U;
        });
    }
    return move == 0;
}

void run(Call& call) {
    const RuleChoices choices = every_rule_choices(call.model());
    const bool attractors = call.inputs().wanted == BNI_YIELDS_ATTRACTORS;
    const double flip_chance = attractors ? 0 : call.get(noise);
    const SchemeFactory make_scheme = [&](std::uint64_t stream) {
        return std::make_unique<Scheme>(call, choices, stream, flip_chance);
    };
    run_random_simulator(call,
                         {choices, move_all_genes, make_scheme, exhaustive_genes, fixed_points});
}

}  // namespace

BNI_PLUGIN(.id = "probabilistic", .kind = BNI_KIND_SIMULATOR,
           .summary = "Updates all genes at once, each by a rule drawn from its alternatives",
           .citation = "Shmulevich, Dougherty, Kim and Zhang, Bioinformatics 18:261, 2002",
           .needs = BNI_NEEDS_RULES, .yields = BNI_YIELDS_DATA | BNI_YIELDS_ATTRACTORS,
           .parameters = {noise, random_parameters::runs, random_parameters::settling_steps,
                          random_parameters::search, search_parameters::starts,
                          search_parameters::max_attractors, search_parameters::max_states,
                          search_parameters::max_seconds, fixed_points},
           .run = run)

}  // namespace bni::probabilistic
