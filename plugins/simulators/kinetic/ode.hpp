// Noise-free steady states and time series.
//
// As in GeneNetWeaver, a steady state is the first sample that hardly differs from the one before.
// It may lie 0.01 from the exact fixed point, and an oscillator has one too: its state at t = 2000.
#pragma once

#include "plan.hpp"

namespace bni::kinetic {

/// Reproduces GeneNetWeaver to the seven decimals of its files.
inline constexpr double fine_tolerance = 1e-8;
/// Enough to tell when the levels come to rest, and as a start for a noisy run.
inline constexpr double coarse_tolerance = 1e-5;

struct SteadyState {
    State state;
    double time = 0;  ///< that it took to get there
};

/// Reached from basal transcription. A model may have other steady states.
[[nodiscard]] State find_wild_type(const Call& call, const KineticModel& model, double interval,
                                   double tolerance);

/// Finds the steady states that perturbations lead to from the wild type.
///
/// Only the genes downstream of a perturbation, and their regulators, are integrated for it. All
/// others follow the unperturbed course, which is integrated once.
class MutantFinder {
public:
    /// Borrows the model and the wild type.
    MutantFinder(const Call& call, const KineticModel& model, const State& wild_type,
                 double interval, double tolerance);

    /// Any thread may call it.
    [[nodiscard]] SteadyState settle(const Plan& plan, const Series& series) const;

private:
    [[nodiscard]] std::vector<GeneIndex> genes_to_integrate(
        std::span<const Perturbation> perturbations) const;

    const Call& call_;
    const KineticModel& model_;
    const State& wild_type_;
    double interval_;
    double tolerance_;
    std::vector<std::vector<GeneIndex>> targets_;
    std::vector<std::vector<GeneIndex>> regulators_;
    std::vector<State> unperturbed_;  ///< after one interval, two intervals, ...
};

/// Records a time series that starts at the wild type.
void record_course(const Call& call, const KineticModel& model, const State& wild_type,
                   const Plan& plan, const Series& series, Recording& recording);

}  // namespace bni::kinetic
