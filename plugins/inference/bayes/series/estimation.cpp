#include "estimation.hpp"

#include <numeric>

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

/// In most data sets most genes only show noise, so a panel takes those that move most, and just
/// enough of them to pin down a few constants.
std::vector<Gene> panel_genes(const Courses& courses) {
    constexpr std::size_t fewest = 24;
    constexpr std::size_t most = 96;
    std::vector<std::pair<double, Gene>> ranked;
    for (Gene gene = 0; gene < courses.genes.size(); ++gene) {
        const Course& course = courses.genes[gene];
        if (!course.informative()) continue;
        double squares = 0;
        for (const float level : course.levels) squares += std::pow(level - course.mean, 2);
        ranked.emplace_back(-squares / (course.noise * course.noise), gene);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), std::max(fewest, ranked.size() / 2)));
    std::vector<Gene> genes(std::min(ranked.size(), std::clamp(ranked.size() / 2, fewest, most)));
    for (std::size_t i = 0; i < genes.size(); ++i)
        genes[i] = ranked[i * ranked.size() / genes.size()].second;
    return genes;
}

/// Whether long series show no trace of their order: a level is no closer to the one before than
/// to any other of its series.
bool lacks_memory(const Courses& courses) {
    constexpr std::size_t long_series = 10;
    constexpr double trace = 0.05;
    const Timeline& timeline = courses.timeline;
    if (timeline.size() < long_series * timeline.series_count()) return false;
    double squares = 0;
    double changes = 0;
    for (const Gene gene : panel_genes(courses)) {
        const Course& course = courses.genes[gene];
        for (std::size_t series = 0; series < timeline.series_count(); ++series) {
            const std::size_t first = timeline.starts[series];
            const auto levels =
                std::span(course.levels).subspan(first, timeline.starts[series + 1] - first);
            const double mean = std::accumulate(levels.begin(), levels.end(), 0.0) /
                                static_cast<double>(levels.size());
            for (std::size_t i = 1; i < levels.size(); ++i) {
                squares += std::pow((levels[i] - mean) / course.noise, 2);
                changes += std::pow((levels[i] - levels[i - 1]) / course.noise, 2) / 2;
            }
        }
    }
    return changes > (1 - trace) * squares;
}

/// Some genes with their parents, and the constants that fit them best so far.
class Panel {
public:
    Panel(const Call& call, const Courses& courses, const Kinetics& kinetics)
        : call_(&call), courses_(&courses), kinetics_(kinetics) {
        for (const Gene gene : panel_genes(courses)) members_.push_back({gene, {}, {}});
    }

    [[nodiscard]] const Kinetics& kinetics() const { return kinetics_; }

    void raise_decay_to(double least) { kinetics_.decay = std::max(kinetics_.decay, least); }

    void take_parents(std::span<const Explanation> explanations, const Regulators& regulators) {
        for (Member& member : members_) {
            member.explanation = explanations[member.gene];
            keep_inputs(member, regulators);
        }
    }

    /// Adds parents one by one under a delay, and returns the log posterior that they gain.
    double guess_parents(Genes pool, const Delay& delay) {
        kinetics_.delay = delay;
        const Regulators regulators(*call_, *courses_, kinetics_);
        std::vector<double> gained(members_.size());
        call_->parallel_for(members_.size(), [&](std::size_t i) {
            call_->throw_if_stopped();
            gained[i] = guess_parents_of(members_[i], pool, regulators);
            keep_inputs(members_[i], regulators);
        });
        return std::accumulate(gained.begin(), gained.end(), 0.0);
    }

    /// Sets one constant to the option under which the panel is likeliest. The first option is the
    /// plain one, which the others must beat clearly.
    void choose(double Kinetics::*constant, const std::vector<double>& options) {
        constexpr double head_start = 3;
        const auto evidence =
            evidence_table(options.size(), [&](const Member& member, std::size_t i) {
                Kinetics trial = kinetics_;
                trial.*constant = options[i];
                return member.evidence(filter_of(member, trial));
            });
        std::vector<double> sums(options.size());
        for (const std::vector<double>& own : evidence) {
            for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += own[i];
        }
        sums[0] += head_start;
        kinetics_.*constant =
            options[static_cast<std::size_t>(std::ranges::max_element(sums) - sums.begin())];
    }

    void choose_window() {
        const double whole = courses_->timeline.duration;
        choose(&Kinetics::window, {0, whole / 4, whole / 2, whole * 3 / 4, whole});
    }

    /// Takes the decay that most genes agree on, among five values around the present one. A gene
    /// whose regulators are unknown seems slow, so a vote against a faster decay counts for little.
    void choose_decay(double ratio) {
        constexpr std::size_t count = 5;
        // Beyond this a gene has forgotten its last level, and faster decays are all alike.
        constexpr double fastest = 6;
        const auto decay_at = [&](double place) {
            return kinetics_.decay * std::pow(ratio, place - 2);
        };
        const auto evidence = evidence_table(count, [&](const Member& member, std::size_t i) {
            Kinetics trial = kinetics_;
            trial.decay = decay_at(static_cast<double>(i));
            Filter filter = make_filter(courses_->timeline, courses_->genes[member.gene], trial,
                                        member.explanation.volatility / 2);
            // Without a decay of its own, the gene must speak for the common one.
            for (FilterStep& step : filter.steps) step.own = 0;
            return member.evidence(filter);
        });
        std::vector<double> votes(count);
        for (const std::vector<double>& own : evidence) {
            const auto best = static_cast<std::size_t>(std::ranges::max_element(own) - own.begin());
            for (std::size_t i = 0; i < count; ++i) {
                const double doubt = i > best ? 0.1 : 0.005;
                votes[i] += std::log(doubt + (1 - doubt) * std::exp((own[i] - own[best]) / 2));
            }
        }
        // The proteins were made with the old decay, and the genes make up for its error in the
        // other direction. So the truth lies between the old and the new.
        const bool through_proteins = kinetics_.delay.protein_lifetime > 0 &&
                                      std::ranges::any_of(members_, [](const Member& member) {
                                          return !member.inputs.empty();
                                      });
        const double index =
            through_proteins ? std::lerp(2.0, peak_of(votes), 0.55) : peak_of(votes);
        kinetics_.decay = std::min(decay_at(index), fastest);
    }

private:
    struct Member {
        Gene gene = 0;
        Explanation explanation;
        std::vector<Responses> inputs;  ///< of its links

        [[nodiscard]] double evidence(const Filter& filter) const {
            std::vector<const float*> curves;
            for (std::size_t i = 0; i < inputs.size(); ++i)
                curves.push_back(inputs[i].curve(explanation.links[i].curve));
            return explain(filter, curves).log_evidence;
        }
    };

    static void keep_inputs(Member& member, const Regulators& regulators) {
        member.inputs.clear();
        for (const Link& link : member.explanation.links)
            member.inputs.push_back(regulators.responses()[link.parent]);
    }

    [[nodiscard]] Filter filter_of(const Member& member, const Kinetics& kinetics) const {
        return make_filter(courses_->timeline, courses_->genes[member.gene], kinetics,
                           member.explanation.volatility);
    }

    double guess_parents_of(Member& member, Genes pool, const Regulators& regulators) const {
        constexpr std::size_t max_guesses = 2;
        const double cost = std::log(static_cast<double>(pool.size()));
        const Filter filter = filter_of(member, kinetics_);
        std::vector<Link>& links = member.explanation.links;
        links.clear();
        double gained = 0;
        while (links.size() < max_guesses && !pool.empty()) {
            std::vector<float> gains(pool.size());
            regulators.add_gains(member.gene, filter, links, pool, gains);
            if (holds(pool, member.gene)) gains[position_of(pool, member.gene)] = 0;
            for (const Link& link : links) gains[position_of(pool, link.parent)] = 0;
            const auto best = std::ranges::max_element(gains);
            if (*best <= cost + 1) break;
            gained += *best - cost;
            links.push_back({pool[static_cast<std::size_t>(best - gains.begin())]});
            choose_curves(filter, regulators.responses(), links);
        }
        return gained;
    }

    /// evidence(member, option) for each member and option.
    template <class Evaluate>
    [[nodiscard]] std::vector<std::vector<double>> evidence_table(std::size_t options,
                                                                  Evaluate evidence) const {
        std::vector<std::vector<double>> table(members_.size());
        call_->parallel_for(members_.size(), [&](std::size_t member) {
            for (std::size_t i = 0; i < options; ++i)
                table[member].push_back(evidence(members_[member], i));
        });
        return table;
    }

    const Call* call_;
    const Courses* courses_;
    Kinetics kinetics_;
    std::vector<Member> members_;
};

}  // namespace

Kinetics initial_kinetics(const Call& call, const Courses& courses, Genes regulators) {
    Panel panel(call, courses, {});
    panel.choose_window();
    panel.choose_decay(2.5);
    // Where nearly all genes are regulated, they all seem slow until their parents are known.
    panel.raise_decay_to(Kinetics().decay);
    panel.guess_parents(regulators, {});
    panel.choose_decay(2.2);

    Panel direct = panel;
    Panel stepwise = panel;
    const double through_protein = panel.guess_parents(regulators, {});
    const double at_once = direct.guess_parents(regulators, {0, 0.5});
    const double a_step_later = stepwise.guess_parents(regulators, {0, 0});
    // A gene's co-regulated neighbours fit it best without any lag, so on simulated networks with
    // proteins the models without them gain up to half as much again. They must win by more.
    constexpr double margin = 5;
    if (a_step_later > 1.3 * std::max(through_protein, 0.9 * at_once) + margin) {
        panel = stepwise;
    } else if (at_once > 2 * through_protein + margin) {
        panel = direct;
    }
    panel.choose_decay(1.6);
    return panel.kinetics();
}

Kinetics refined_kinetics(const Call& call, const Courses& courses,
                          std::span<const Explanation> explanations, const Regulators& regulators,
                          Kinetics kinetics) {
    Panel panel(call, courses, kinetics);
    panel.take_parents(explanations, regulators);
    panel.choose_decay(1.6);
    panel.choose_window();
    const double whole = courses.timeline.duration;
    if (lacks_memory(courses)) {
        // Differences between such series cannot show who drives whom, so every gene gets a level
        // of its own in each.
        kinetics = panel.kinetics();
        kinetics.window = whole;
        kinetics.hidden_rate = 0.999;
        return kinetics;
    }
    if (panel.kinetics().window > 0) {
        for (const double reach : {whole / 8, whole / 16}) {
            const double now = panel.kinetics().window;
            panel.choose(&Kinetics::window, {now, now - reach, std::min(now + reach, whole)});
        }
        // What lasts throughout may be a batch effect, which hits nearly every gene.
        std::vector<double> rates{Kinetics().hidden_rate, 0.03};
        if (panel.kinetics().window == whole) rates.push_back(0.9);
        panel.choose(&Kinetics::hidden_rate, rates);
    }
    return panel.kinetics();
}

double best_volatility(const Timeline& timeline, const Course& course, const Kinetics& kinetics,
                       std::span<const float* const> curves) {
    // A standard normal prior on its logarithm.
    constexpr std::array<double, 4> logarithms{-1.5, -0.25, 1, 2.25};
    std::array<double, logarithms.size()> evidence{};
    for (std::size_t i = 0; i < evidence.size(); ++i) {
        const Filter filter = make_filter(timeline, course, kinetics, std::exp(logarithms[i]));
        evidence[i] = explain(filter, curves).log_evidence - logarithms[i] * logarithms[i] / 2;
    }
    return std::exp(logarithms[0] + (logarithms[1] - logarithms[0]) * peak_of(evidence));
}

}  // namespace bni::bayes::series
