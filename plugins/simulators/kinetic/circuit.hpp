// Some or all of a model's genes, laid out as flat lists for the kernels.
//
// With u = (protein / threshold) ^ steepness, a module's activity is 1 / D, where
//
//     D = product over activators of (1 + 1/u) * product over deactivators of (1 + u)
//     D = 1 + product over activators of 1/u + product over deactivators of u       (a complex)
//
// Each summand but the 1 is a "power": the exponential of a sum over log proteins. That form costs
// one logarithm per regulator, and it cannot overflow however many inputs a module has.
#pragma once

#include "model.hpp"

namespace bni::kinetic {

template <class Real>
struct Circuit {
    /// exponent = keep * exponent + slope * log(protein) + offset
    struct Term {
        std::uint32_t regulator;  ///< a position in `regulators`
        std::uint32_t power;
        Real keep;  ///< 0 for the first term of a power, else 1
        Real slope;
        Real offset;
    };
    struct Power {
        std::uint32_t module;
        Real keep;        ///< 0 for the first power of a module, else 1
        Real multiplies;  ///< 1 if D gains the factor 1 + power, 0 if it gains the summand
    };
    struct Rates {
        Real mrna_decay;
        Real translation;
        Real protein_decay;
    };

    /// `members` must include the regulators of each of them.
    Circuit(const KineticModel& model, std::vector<GeneIndex> members);

    /// The model's genes in the circuit's order, which is by module count, so that the branches
    /// on that count are predictable. A position in this list is a "place".
    std::vector<GeneIndex> genes;
    std::vector<std::uint32_t> regulators;  ///< places
    std::vector<Term> terms;
    std::vector<Power> powers;
    std::uint32_t module_count = 0;
    std::vector<std::uint8_t> modules_at;  ///< per place
    std::vector<Real> levels;              ///< the genes' tables, back to back
    std::vector<Rates> rates;              ///< per place
};

/// The intermediate results of evaluating a circuit for `lanes` experiments side by side.
template <class Real>
struct Workspace {
    Workspace(const Circuit<Real>& circuit, std::size_t lanes);

    AlignedVector<Real> logarithms;
    AlignedVector<Real> exponents;
    AlignedVector<Real> denominators;
    AlignedVector<Real> table;
    AlignedVector<Real> activity;  ///< the result, per place
};

[[nodiscard]] std::vector<GeneIndex> all_genes(const KineticModel& model);

}  // namespace bni::kinetic
