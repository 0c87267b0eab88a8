#include "series_evidence.hpp"

#include <bni/candidates.hpp>
#include <numbers>

#include "estimation.hpp"
#include "regulators.hpp"
#include "series_chain.hpp"

namespace bni::bayes::series {
namespace {

class SeriesEvidence final : public Evidence {
public:
    SeriesEvidence(const Call& call, Timeline timeline)
        : call_(call),
          courses_(call, std::move(timeline)),
          kinetics_(initial_kinetics(call, courses_, Candidates(call.inputs()).regulators())),
          regulators_(call, courses_, kinetics_),
          explanations_(courses_.genes.size()) {}

    [[nodiscard]] Traits traits() const override {
        // More points make a sharper posterior, which takes fewer sweeps to cover.
        const std::size_t sweeps =
            std::clamp<std::size_t>(21000 / courses_.timeline.size(), 42, 60);
        return {.stateless = false,
                .rounds = 2,
                .sweeps = sweeps,
                .pilot_sweeps = sweeps / 3,
                .max_parents = max_series_parents,
                .initial_heat = 1,
                .shape = {.mean_parents = 1.7}};
    }

    void add_screening_gains(Gene target, Genes base, Genes regulators,
                             std::span<float> gains) const override {
        if (!courses_.genes[target].informative()) return;
        const Filter filter = filter_of(target);
        std::vector<Link> links;
        for (const Gene parent : base) links.push_back({parent});
        choose_curves(filter, regulators_.responses(), links);
        regulators_.add_gains(target, filter, links, regulators, gains);
    }

    void focus(const Graph& candidates) override {
        regressions_.resize(candidates.size());
        call_.parallel_for(gene_count(), [&](Gene target) {
            call_.throw_if_stopped();
            if (courses_.genes[target].informative())
                regressions_[target] = regress(target, candidates[target]);
        });
    }

    [[nodiscard]] std::unique_ptr<ChainEvidence> start_chain() const override {
        return start_series_chain(regressions_);
    }

    void refit(const Posterior& posterior) override {
        regressions_.clear();
        call_.parallel_for(gene_count(),
                           [&](Gene target) { adopt_parents(target, posterior.edges[target]); });
        kinetics_ = refined_kinetics(call_, courses_, explanations_, regulators_, kinetics_);
        regulators_ = Regulators(call_, courses_, kinetics_);
        call_.parallel_for(gene_count(), [&](Gene target) {
            if (!courses_.genes[target].informative()) return;
            Explanation& explanation = explanations_[target];
            choose_curves(filter_of(target), regulators_.responses(), explanation.links);
            explanation.volatility =
                best_volatility(courses_.timeline, courses_.genes[target], kinetics_,
                                curves_of(explanation.links, regulators_.responses()));
        });
        regulators_.hear(call_, explanations_);
    }

    void add_effects(Gene target, Genes parents, std::span<double> effects) const override {
        const Regression& regression = regressions_[target];
        if (regression.candidates.empty()) return;
        Choice choice = regression.start;
        for (const Gene parent : parents) {
            choice.columns.push_back(regression.layout.column(
                position_of(regression.candidates, parent), curve_count / 2));
        }
        const Fit fit(regression.moments, choice);
        const Fit::Vector weights = fit.weights();
        for (std::size_t k = 0; k < parents.size(); ++k) {
            const std::size_t place = regression.start.columns.size() + k;
            effects[k] += weights[place] / fit.inverse_pivot(place) *
                          std::sqrt(tempering / fit.noise_variance());
        }
    }

    void report(Call& call) const override {
        const double step = courses_.timeline.typical_step;
        call.add_number("half_life", std::numbers::ln2 / kinetics_.decay * step);
        call.add_number("perturbation_window", kinetics_.window * step);
        if (courses_.log_base != 0) {
            call.note(
                "The noise falls as the levels rise, so the time series are read as logarithms.");
        }
    }

private:
    [[nodiscard]] Gene gene_count() const { return static_cast<Gene>(explanations_.size()); }

    [[nodiscard]] Filter filter_of(Gene target) const {
        return make_filter(courses_.timeline, courses_.genes[target], kinetics_,
                           explanations_[target].volatility);
    }

    [[nodiscard]] Regression regress(Gene target, Genes candidates) const {
        Regulators::Offer offer = regulators_.offer(target, candidates);
        const CandidateLayout layout{padded(common_columns), padded(candidates.size())};
        std::vector<const float*> inputs(layout.first);
        inputs.insert(inputs.end(), offer.inputs.begin(), offer.inputs.end());
        Regression regression{{candidates.begin(), candidates.end()},
                              layout,
                              make_moments(filter_of(target), inputs, inputs.size()),
                              std::move(offer.activator_bias),
                              bare_choice()};
        Choice likely = regression.start;
        for (const Link& link : explanations_[target].links) {
            if (!holds(candidates, link.parent)) continue;
            likely.columns.push_back(
                layout.column(position_of(candidates, link.parent), link.curve));
        }
        settle_hidden(regression.moments, likely);
        regression.start.hidden = likely.hidden;
        return regression;
    }

    void adopt_parents(Gene target, std::span<const Posterior::Edge> edges) {
        if (!courses_.genes[target].informative()) return;
        constexpr float plausible = 0.25F;
        std::vector<Link>& links = explanations_[target].links;
        links.clear();
        for (const auto& [regulator, probability] : edges) {
            if (probability < plausible || links.size() == max_series_parents) break;
            if (courses_.genes[regulator].informative())
                links.push_back({regulator, curve_count / 2, probability});
        }
        choose_curves(filter_of(target), regulators_.responses(), links);
    }

    const Call& call_;
    Courses courses_;
    Kinetics kinetics_;
    Regulators regulators_;
    std::vector<Explanation> explanations_;
    std::vector<Regression> regressions_;
};

}  // namespace
}  // namespace bni::bayes::series

namespace bni::bayes {

std::unique_ptr<Evidence> series_evidence(const Call& call) {
    series::Timeline timeline(call.data());
    if (timeline.size() == 0) return nullptr;
    return std::make_unique<series::SeriesEvidence>(call, std::move(timeline));
}

}  // namespace bni::bayes
