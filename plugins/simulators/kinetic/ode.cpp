#include "ode.hpp"

#include <bni/reachable.hpp>

#include "solver.hpp"

namespace bni::kinetic {
namespace {

constexpr double longest_settling = 2000;

bool at_rest(std::span<const double> now, std::span<const double> before) {
    return std::ranges::equal(now, before, [](double level, double earlier) {
        return std::abs(level - earlier) <= 1e-5 + 1e-3 * std::abs(level);
    });
}

/// `others(step)` is the state, after so many intervals and one, of the genes outside the solver.
template <class Others>
SteadyState run_to_rest(const Call& call, Solver& solver, State before, double interval,
                        Others others) {
    SteadyState now;
    for (std::size_t step = 0;; ++step) {
        call.throw_if_stopped();
        now.time = static_cast<double>(step + 1) * interval;
        now.state = others(step);
        solver.advance_to(now.time);
        solver.copy_to(now.state);
        if (now.time >= longest_settling ||
            (at_rest(now.state.mrna, before.mrna) && at_rest(now.state.protein, before.protein))) {
            return now;
        }
        std::swap(before, now.state);
    }
}

}  // namespace

State find_wild_type(const Call& call, const KineticModel& model, double interval,
                     double tolerance) {
    State basal;
    for (const Gene& gene : model.genes) {
        basal.mrna.push_back(gene.transcription * gene.levels[0] / gene.mrna_decay);
        basal.protein.push_back(gene.translation * basal.mrna.back() / gene.protein_decay);
    }
    Solver solver(model, {"wildtype", all_genes(model), tolerance}, basal);
    solver.restart(conditions_at(model, {}, 0), 0);
    return run_to_rest(call, solver, basal, interval,
                       [&](std::size_t) -> const State& { return basal; })
        .state;
}

MutantFinder::MutantFinder(const Call& call, const KineticModel& model, const State& wild_type,
                           double interval, double tolerance)
    : call_(call),
      model_(model),
      wild_type_(wild_type),
      interval_(interval),
      tolerance_(tolerance),
      targets_(model.genes.size()),
      regulators_(model.genes.size()) {
    for (const Edge& edge : signed_edges(model)) {
        targets_[edge.regulator].push_back(edge.target);
        regulators_[edge.target].push_back(edge.regulator);
    }
    Solver solver(model, {"wildtype", all_genes(model), tolerance}, wild_type);
    solver.restart(conditions_at(model, {}, 0), 0);
    for (double time = 0; time < longest_settling;) {
        call.throw_if_stopped();
        time = static_cast<double>(unperturbed_.size() + 1) * interval;
        solver.advance_to(time);
        solver.copy_to(unperturbed_.emplace_back(wild_type));
    }
}

std::vector<GeneIndex> MutantFinder::genes_to_integrate(
    std::span<const Perturbation> perturbations) const {
    std::vector<GeneIndex> genes;
    for (const Perturbation& applied : perturbations) genes.push_back(applied.gene);
    return reachable(regulators_, reachable(targets_, genes));
}

SteadyState MutantFinder::settle(const Plan& plan, const Series& series) const {
    const auto perturbations = plan.design.perturbations_of(series);
    Solver solver(model_, {plan.name_of(series), genes_to_integrate(perturbations), tolerance_},
                  wild_type_);
    solver.restart(conditions_at(model_, perturbations, plan.design.times[series.first_sample]), 0);
    return run_to_rest(call_, solver, wild_type_, interval_,
                       [&](std::size_t step) -> const State& { return unperturbed_[step]; });
}

void record_course(const Call& call, const KineticModel& model, const State& wild_type,
                   const Plan& plan, const Series& series, Recording& recording) {
    const auto perturbations = plan.design.perturbations_of(series);
    const double start = plan.design.times[series.first_sample];
    std::vector<double> switches = switching_times(perturbations, start);
    switches.push_back(infinity);
    auto next_switch = switches.begin();
    Solver solver(model, {plan.name_of(series), all_genes(model), fine_tolerance}, wild_type);
    solver.restart(conditions_at(model, perturbations, start), start, *next_switch);
    State state = wild_type;
    for (SampleIndex point = 0; point < series.sample_count; ++point) {
        call.throw_if_stopped();
        const double time = plan.design.times[series.first_sample + point];
        while (*next_switch < time) {
            const double moment = *next_switch++;
            solver.advance_to(moment);
            solver.restart(conditions_at(model, perturbations, moment), moment, *next_switch);
        }
        solver.advance_to(time);
        solver.copy_to(state);
        recording.store(series.first_sample + point, state);
    }
}

}  // namespace bni::kinetic
