#include "series_chain.hpp"

namespace bni::bayes::series {
namespace {

class SeriesChain final : public ChainEvidence {
public:
    explicit SeriesChain(std::span<const Regression> regressions) : regressions_(regressions) {
        for (const Regression& regression : regressions) states_.push_back({regression.start, {}});
    }

    void add_gains(Gene target, Genes base, Genes /*candidates*/, std::span<float> gains) override {
        const Regression& regression = regressions_[target];
        if (regression.candidates.empty()) return;
        State& state = states_[target];
        // Only required parents can be new here, and only in the first move.
        set_parents(regression, state, base, [](std::size_t /*place*/) {});
        add_candidate_gains(Fit(regression.moments, state.choice), regression.layout,
                            regression.activator_bias, gains);
    }

    void moved(Gene target, Genes parents, Random& random) override {
        const Regression& regression = regressions_[target];
        if (regression.candidates.empty()) return;
        State& state = states_[target];
        // The gains averaged over the curves, so a new parent draws its own.
        set_parents(regression, state, parents, [&](std::size_t place) {
            draw_curve(regression, state.choice, place, random);
        });
        draw_hidden(regression.moments, state, random);
    }

private:
    struct State {
        Choice choice;
        std::vector<Gene> parents;  ///< in the order of their columns, which come last
        std::size_t next_hidden = 1;
    };

    template <class OnNew>
    static void set_parents(const Regression& regression, State& state, Genes parents,
                            OnNew on_new) {
        std::vector<std::uint32_t>& columns = state.choice.columns;
        const std::size_t first = regression.start.columns.size();
        for (std::size_t i = state.parents.size(); i-- > 0;) {
            if (holds(parents, state.parents[i])) continue;
            state.parents[i] = state.parents.back();
            state.parents.pop_back();
            columns[first + i] = columns.back();
            columns.pop_back();
        }
        for (const Gene parent : parents) {
            if (std::ranges::find(state.parents, parent) != state.parents.end()) continue;
            state.parents.push_back(parent);
            columns.push_back(regression.layout.column(position_of(regression.candidates, parent),
                                                       curve_count / 2));
            on_new(columns.size() - 1);
        }
    }

    static void draw_curve(const Regression& regression, Choice& choice, std::size_t place,
                           Random& random) {
        const std::size_t candidate = regression.layout.candidate(choice.columns[place]);
        std::array<double, curve_count> weights{};
        for (std::size_t curve = 0; curve < curve_count; ++curve) {
            choice.columns[place] = regression.layout.column(candidate, curve);
            weights[curve] = Fit(regression.moments, choice).log_evidence();
        }
        const double best = std::ranges::max(weights);
        for (double& weight : weights) weight = std::exp(weight - best);
        choice.columns[place] = regression.layout.column(candidate, random.weighted(weights));
    }

    /// Redraws a quarter of the perturbations, in turn.
    static void draw_hidden(const Moments& moments, State& state, Random& random) {
        const std::size_t count = (moments.hidden_norms.size() + 3) / 4;
        revise_hidden(moments, state.choice, state.next_hidden, count,
                      [&](double log_odds) { return random.chance(logistic(log_odds)); });
        state.next_hidden += count;
    }

    std::span<const Regression> regressions_;
    std::vector<State> states_;
};

}  // namespace

std::unique_ptr<ChainEvidence> start_series_chain(std::span<const Regression> regressions) {
    return std::make_unique<SeriesChain>(regressions);
}

}  // namespace bni::bayes::series
