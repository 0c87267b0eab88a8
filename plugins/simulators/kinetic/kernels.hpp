// The inner loops, in the widest instruction set that the processor has.
#pragma once

#include <array>

#include "circuit.hpp"

namespace bni::kinetic {

/// Fills `work.activity`. The arguments have a value per place.
void compute_activity(const Circuit<double>& circuit, const double* protein, const double* shift,
                      Workspace<double>& work);

/// Stochastic experiments that run side by side, one per lane. Single precision is ample, as each
/// step adds noise 100,000 times its rounding error.
struct Batch {
    static constexpr std::size_t lanes = 8;
    using Column = AlignedVector<float>;  ///< column[place * lanes + lane]

    explicit Batch(const Circuit<float>& circuit) : work(circuit, lanes) {
        for (Column* column :
             {&mrna, &protein, &mrna_support, &protein_support, &transcription, &shift}) {
            column->resize(circuit.genes.size() * lanes);
        }
    }

    Column mrna;
    Column protein;
    Column mrna_support;  ///< where the last step probed the noise
    Column protein_support;
    Column transcription;
    Column shift;
    /// A xoshiro128++ generator per lane, word by word. The host's streams seed them: drawn from
    /// the host one by one, the normal numbers would cost more than all the rest.
    alignas(32) std::array<std::array<std::uint32_t, lanes>, 4> generator{};
    Workspace<float> work;
};

/// One step of the derivative-free Milstein scheme for the Stratonovich equation
/// dz = (production - decay) dt + noise * sqrt(production + decay) dW.
void milstein_step(const Circuit<float>& circuit, Batch& batch, float step, float noise);

}  // namespace bni::kinetic
