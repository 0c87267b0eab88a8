#include "estimation.hpp"

namespace bni::bayes::series {
namespace {

/// Where the parabola through the best value and its neighbours peaks, as a fractional index.
double peak_of(std::span<const double> values) {
    const auto best = static_cast<std::size_t>(std::ranges::max_element(values) - values.begin());
    if (best == 0 || best + 1 == values.size()) return static_cast<double>(best);
    const double bend = values[best - 1] - 2 * values[best] + values[best + 1];
    return static_cast<double>(best) +
           (bend < 0 ? (values[best - 1] - values[best + 1]) / (2 * bend) : 0);
}

/// Enough genes to pin down a few constants, and their parents.
class Panel {
public:
    Panel(const Call& call, const Courses& courses, std::span<const Explanation> explanations,
          std::span<const Responses> responses)
        : call_(call), courses_(courses), explanations_(explanations), responses_(responses) {
        // In most data sets most genes only show noise, so the panel takes those that move most.
        std::vector<std::pair<double, Gene>> ranked;
        for (Gene gene = 0; gene < courses.genes.size(); ++gene) {
            const Course& course = courses.genes[gene];
            if (!course.informative()) continue;
            double squares = 0;
            for (const float level : course.levels) squares += std::pow(level - course.mean, 2);
            ranked.emplace_back(-squares / (course.noise * course.noise), gene);
        }
        std::ranges::sort(ranked);
        ranked.resize(std::min(ranked.size(), std::max<std::size_t>(32, ranked.size() / 2)));
        const std::size_t stride = ranked.size() / 128 + 1;
        for (std::size_t i = 0; i < ranked.size(); i += stride) genes_.push_back(ranked[i].second);
    }

    /// Sets one constant to the option under which the panel is likeliest. Each option after the
    /// first must win by `margin` in log evidence.
    void choose(Kinetics& kinetics, double Kinetics::*constant, const std::vector<double>& options,
                double margin = 0) const {
        double best = -infinity;
        Kinetics trial = kinetics;
        for (const double option : options) {
            trial.*constant = option;
            double evidence = option == options.front() ? margin : 0;
            const bool moves_proteins = constant == &Kinetics::immediacy;
            for (const Settled& fit : fits(trial, moves_proteins)) evidence += fit.log_evidence;
            if (evidence <= best) continue;
            best = evidence;
            kinetics = trial;
        }
    }

    /// The decay that most genes agree on, among `count` values spaced by `ratio`. A gene whose
    /// regulators are unknown seems slow, so no gene's vote counts for much.
    [[nodiscard]] double decay(Kinetics kinetics, double lowest, double ratio,
                               std::size_t count) const {
        std::vector<std::vector<double>> evidence(genes_.size(),
                                                  std::vector<double>(count, -infinity));
        call_.parallel_for(genes_.size(), [&](std::size_t member) {
            const Gene gene = genes_[member];
            const std::vector<const float*> curves =
                curves_of(explanations_[gene].links, responses_);
            Kinetics trial = kinetics;
            for (std::size_t i = 0; i < count; ++i) {
                trial.decay = lowest * std::pow(ratio, i);
                for (const double volatility : {0.25, 1.0}) {
                    Filter filter =
                        make_filter(courses_.timeline, courses_.genes[gene], trial, volatility);
                    // Without a decay of its own, the gene must speak for the common one.
                    for (FilterStep& step : filter.steps) step.own = 0;
                    evidence[member][i] =
                        std::max(evidence[member][i], explain(filter, curves).settled.log_evidence);
                }
            }
        });
        std::vector<double> votes(count);
        for (const std::vector<double>& own : evidence) {
            const double best = std::ranges::max(own);
            for (std::size_t i = 0; i < count; ++i)
                votes[i] += std::log(std::exp((own[i] - best) / 2) + 0.02);
        }
        return lowest * std::pow(ratio, peak_of(votes));
    }

    /// With a prior worth ten series at the present rate.
    [[nodiscard]] double hidden_rate(const Kinetics& kinetics) const {
        constexpr double prior_series = 10;
        double hits = prior_series * kinetics.hidden_rate;
        for (const Settled& fit : fits(kinetics, false)) hits += fit.expected_hidden;
        const auto chances = static_cast<double>(genes_.size() * courses_.timeline.series_count());
        return std::clamp(hits / (chances + prior_series), 0.02, 0.2);
    }

private:
    [[nodiscard]] std::vector<Settled> fits(const Kinetics& kinetics, bool moves_proteins) const {
        const Timeline& timeline = courses_.timeline;
        std::vector<Settled> results(genes_.size());
        call_.parallel_for(genes_.size(), [&](std::size_t member) {
            const Explanation& explanation = explanations_[genes_[member]];
            std::vector<const float*> curves = curves_of(explanation.links, responses_);
            std::vector<Responses> moved(moves_proteins ? curves.size() : 0);
            for (std::size_t i = 0; i < moved.size(); ++i) {
                const Link& link = explanation.links[i];
                moved[i] =
                    Responses(Protein(timeline, courses_.genes[link.parent], kinetics).levels);
                curves[i] = moved[i].curve(link.curve);
            }
            const Filter filter = make_filter(timeline, courses_.genes[genes_[member]], kinetics,
                                              explanation.volatility);
            results[member] = explain(filter, curves).settled;
        });
        return results;
    }

    const Call& call_;
    const Courses& courses_;
    std::span<const Explanation> explanations_;
    std::span<const Responses> responses_;
    std::vector<Gene> genes_;
};

void choose_window(const Panel& panel, const Timeline& timeline, Kinetics& kinetics) {
    // In a single series nothing tells a perturbation of one gene from regulation.
    if (timeline.series_count() < 2) return;
    const double whole = timeline.duration;
    panel.choose(kinetics, &Kinetics::window, {0, whole / 4, whole / 2, whole * 3 / 4, whole});
}

}  // namespace

Kinetics initial_kinetics(const Call& call, const Courses& courses) {
    const std::vector<Explanation> alone(courses.genes.size());
    const Panel panel(call, courses, alone, {});
    Kinetics kinetics;
    choose_window(panel, courses.timeline, kinetics);
    kinetics.decay = panel.decay(kinetics, 0.08, 2.5, 5) * 1.7;
    return kinetics;
}

Kinetics refined_kinetics(const Call& call, const Courses& courses,
                          std::span<const Explanation> explanations,
                          std::span<const Responses> responses, Kinetics kinetics) {
    const Panel panel(call, courses, explanations, responses);
    const double whole = courses.timeline.duration;
    choose_window(panel, courses.timeline, kinetics);
    for (const double reach : {whole / 8, whole / 16}) {
        const double now = kinetics.window;
        if (now > 0)
            panel.choose(kinetics, &Kinetics::window,
                         {now, now - reach, std::min(now + reach, whole)});
    }
    if (kinetics.window > 0) kinetics.hidden_rate = panel.hidden_rate(kinetics);
    kinetics.decay = panel.decay(kinetics, kinetics.decay / 2.56, 1.6, 5);
    panel.choose(kinetics, &Kinetics::immediacy, {Kinetics().immediacy, 0}, 50);
    return kinetics;
}

double best_volatility(const Timeline& timeline, const Course& course, const Kinetics& kinetics,
                       std::span<const float* const> curves) {
    // A standard normal prior on its logarithm.
    constexpr std::array<double, 4> logarithms{-1.5, -0.25, 1, 2.25};
    std::array<double, logarithms.size()> evidence{};
    for (std::size_t i = 0; i < evidence.size(); ++i) {
        const Filter filter = make_filter(timeline, course, kinetics, std::exp(logarithms[i]));
        evidence[i] =
            explain(filter, curves).settled.log_evidence - logarithms[i] * logarithms[i] / 2;
    }
    return std::exp(logarithms[0] + (logarithms[1] - logarithms[0]) * peak_of(evidence));
}

}  // namespace bni::bayes::series
