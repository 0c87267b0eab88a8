// The noise-free equations of some genes, integrated by SUNDIALS CVODE.
#pragma once

#include <memory>
#include <stdexcept>

#include "circuit.hpp"

namespace bni::kinetic {

/// "the simulation of network N failed in experiment E: reason".
[[nodiscard]] std::runtime_error simulation_failure(const KineticModel& model,
                                                    const std::string& experiment,
                                                    const std::string& reason);

class Solver {
public:
    struct Problem {
        std::string experiment;        ///< for messages
        std::vector<GeneIndex> genes;  ///< with the regulators of each
        double tolerance = 0;          ///< relative
    };

    /// Borrows the model. Call restart() next.
    Solver(const KineticModel& model, Problem problem, const State& start);
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    ~Solver();

    /// Goes on from the present levels at `time`, under conditions that hold until `end`.
    void restart(const Conditions& conditions, double time, double end = infinity);
    /// Throws simulation_failure() rather than give a level that is not a number.
    void advance_to(double time);

    /// Writes the levels of the solver's genes, and leaves the others.
    void copy_to(State& state) const;

private:
    struct Cvode;

    void derivatives(const double* levels, double* slopes);
    void check(int flag) const;

    const KineticModel& model_;
    std::string experiment_;
    Circuit<double> circuit_;
    Workspace<double> work_;
    Conditions conditions_;       ///< per place
    std::vector<double> levels_;  ///< the mRNAs by place, then the proteins
    double time_ = 0;
    std::string message_;  ///< CVODE's last
    std::unique_ptr<Cvode> cvode_;
};

}  // namespace bni::kinetic
