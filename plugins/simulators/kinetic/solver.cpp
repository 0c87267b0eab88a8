#include "solver.hpp"

#include <cvode/cvode.h>
#include <fmt/core.h>
#include <sunnonlinsol/sunnonlinsol_fixedpoint.h>

#include <cmath>

#include "kernels.hpp"
#include "vector_operations.hpp"

namespace bni::kinetic {

std::runtime_error simulation_failure(const KineticModel& model, const std::string& experiment,
                                      const std::string& reason) {
    return std::runtime_error(
        fmt::format("the simulation of network '{}' failed in experiment '{}': {}", model.name,
                    experiment, reason));
}

struct Solver::Cvode {
    SUNContext context = nullptr;
    N_Vector levels = nullptr;
    SUNNonlinearSolver iteration = nullptr;
    void* memory = nullptr;

    ~Cvode() {
        CVodeFree(&memory);
        SUNNonlinSolFree(iteration);
        N_VDestroy(levels);
        SUNContext_Free(&context);
    }
};

Solver::Solver(const KineticModel& model, Problem problem, const State& start)
    : model_(model),
      experiment_(std::move(problem.experiment)),
      circuit_(model, std::move(problem.genes)),
      work_(circuit_, 1),
      cvode_(std::make_unique<Cvode>()) {
    for (const GeneIndex gene : circuit_.genes) levels_.push_back(start.mrna[gene]);
    for (const GeneIndex gene : circuit_.genes) levels_.push_back(start.protein[gene]);

    Cvode& cvode = *cvode_;
    if (SUNContext_Create(nullptr, &cvode.context) != 0) throw std::bad_alloc();
    cvode.levels = N_VMake_Serial(std::ssize(levels_), levels_.data(), cvode.context);
    if (cvode.levels == nullptr) throw std::bad_alloc();
    install_fast_operations(cvode.levels);
    // Half-lives differ at most tenfold, so the system is not stiff and needs no Jacobian.
    cvode.memory = CVodeCreate(CV_ADAMS, cvode.context);
    cvode.iteration = SUNNonlinSol_FixedPoint(cvode.levels, 0, cvode.context);
    if (cvode.memory == nullptr || cvode.iteration == nullptr) throw std::bad_alloc();

    const auto keep_message = [](int, const char*, const char*, char* message, void* self) {
        static_cast<Solver*>(self)->message_ = message;
    };
    const auto right_side = [](double, N_Vector levels, N_Vector slopes, void* self) {
        static_cast<Solver*>(self)->derivatives(NV_DATA_S(levels), NV_DATA_S(slopes));
        return 0;
    };
    constexpr long steps_per_sample = 100'000;
    check(CVodeSetErrHandlerFn(cvode.memory, keep_message, this));
    check(CVodeInit(cvode.memory, right_side, 0, cvode.levels));
    check(CVodeSetUserData(cvode.memory, this));
    check(CVodeSStolerances(cvode.memory, problem.tolerance, problem.tolerance / 100));
    check(CVodeSetNonlinearSolver(cvode.memory, cvode.iteration));
    check(CVodeSetMaxNumSteps(cvode.memory, steps_per_sample));
}

Solver::~Solver() = default;

void Solver::restart(const Conditions& conditions, double time, double end) {
    conditions_ = {};
    for (const GeneIndex gene : circuit_.genes) {
        conditions_.transcription.push_back(conditions.transcription[gene]);
        conditions_.shift.push_back(conditions.shift[gene]);
    }
    time_ = time;
    check(CVodeReInit(cvode_->memory, time, cvode_->levels));
    // CVODE keeps a stop time until it is given another, and takes no infinite one.
    check(CVodeSetStopTime(cvode_->memory, std::min(end, 1e100)));
}

void Solver::advance_to(double time) {
    if (time == time_) return;
    check(CVode(cvode_->memory, time, cvode_->levels, &time_, CV_NORMAL));
    if (!std::ranges::all_of(levels_, [](double level) { return std::isfinite(level); })) {
        throw simulation_failure(model_, experiment_,
                                 fmt::format("a level is not finite at time {}", time));
    }
}

void Solver::copy_to(State& state) const {
    const std::size_t count = circuit_.genes.size();
    for (std::size_t place = 0; place < count; ++place) {
        // A level that decays to 0 may pass it by the solver's tolerance.
        state.mrna[circuit_.genes[place]] = std::max(0.0, levels_[place]);
        state.protein[circuit_.genes[place]] = std::max(0.0, levels_[count + place]);
    }
}

void Solver::derivatives(const double* levels, double* slopes) {
    const std::size_t count = circuit_.genes.size();
    const double* protein = levels + count;
    compute_activity(circuit_, protein, conditions_.shift.data(), work_);
    for (std::size_t place = 0; place < count; ++place) {
        const Circuit<double>::Rates& rates = circuit_.rates[place];
        slopes[place] = conditions_.transcription[place] * work_.activity[place] -
                        rates.mrna_decay * levels[place];
        slopes[count + place] =
            rates.translation * levels[place] - rates.protein_decay * protein[place];
    }
}

void Solver::check(int flag) const {
    if (flag < 0) throw simulation_failure(model_, experiment_, "CVODE says: " + message_);
}

}  // namespace bni::kinetic
