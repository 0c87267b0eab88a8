#include "circuit.hpp"

#include <cmath>
#include <numeric>

namespace bni::kinetic {
namespace {

template <class Real>
class CircuitBuilder {
public:
    CircuitBuilder(Circuit<Real>& circuit, std::size_t model_size)
        : circuit_(circuit), places_(model_size), positions_(model_size, BNI_NONE) {
        for (std::uint32_t place = 0; place < circuit.genes.size(); ++place) {
            places_[circuit.genes[place]] = place;
        }
    }

    void add(const Gene& gene) {
        for (const Module& one : gene.modules) {
            opens_module_ = true;
            add_powers(one.activators, -1, one.complex);
            add_powers(one.deactivators, 1, one.complex);
            ++circuit_.module_count;
        }
        circuit_.modules_at.push_back(static_cast<std::uint8_t>(gene.modules.size()));
        circuit_.levels.insert(circuit_.levels.end(), gene.levels.begin(), gene.levels.end());
        circuit_.rates.push_back({static_cast<Real>(gene.mrna_decay),
                                  static_cast<Real>(gene.translation),
                                  static_cast<Real>(gene.protein_decay)});
    }

private:
    void add_powers(std::span<const Input> inputs, double sign, bool complex) {
        for (const Input& input : inputs) {
            const bool opens_power = !complex || &input == inputs.data();
            if (opens_power) {
                const bool follows = !std::exchange(opens_module_, false);
                circuit_.powers.push_back({circuit_.module_count, static_cast<Real>(follows),
                                           static_cast<Real>(follows && !complex)});
            }
            const double slope = sign * input.steepness;
            circuit_.terms.push_back({position_of(input.regulator),
                                      static_cast<std::uint32_t>(circuit_.powers.size() - 1),
                                      static_cast<Real>(!opens_power), static_cast<Real>(slope),
                                      static_cast<Real>(-slope * std::log(input.threshold))});
        }
    }

    std::uint32_t position_of(GeneIndex regulator) {
        if (positions_[regulator] == BNI_NONE) {
            positions_[regulator] = static_cast<std::uint32_t>(circuit_.regulators.size());
            circuit_.regulators.push_back(places_[regulator]);
        }
        return positions_[regulator];
    }

    Circuit<Real>& circuit_;
    std::vector<std::uint32_t> places_;
    std::vector<std::uint32_t> positions_;
    bool opens_module_ = false;
};

/// Room for whole vectors.
std::size_t padded(std::size_t count) { return (count + 7) / 8 * 8; }

}  // namespace

template <class Real>
Circuit<Real>::Circuit(const KineticModel& model, std::vector<GeneIndex> members)
    : genes(std::move(members)) {
    std::ranges::stable_sort(genes, {},
                             [&](GeneIndex gene) { return model.genes[gene].modules.size(); });
    CircuitBuilder<Real> builder(*this, model.genes.size());
    for (const GeneIndex gene : genes) builder.add(model.genes[gene]);
}

template <class Real>
Workspace<Real>::Workspace(const Circuit<Real>& circuit, std::size_t lanes)
    : logarithms(padded(circuit.regulators.size() * lanes)),
      exponents(padded(circuit.powers.size() * lanes)),
      denominators(padded(circuit.module_count * lanes)),
      table(lanes << circuit.modules_at.back()),
      activity(circuit.genes.size() * lanes) {}

template struct Circuit<float>;
template struct Circuit<double>;
template struct Workspace<float>;
template struct Workspace<double>;

std::vector<GeneIndex> all_genes(const KineticModel& model) {
    std::vector<GeneIndex> genes(model.genes.size());
    std::iota(genes.begin(), genes.end(), 0);
    return genes;
}

}  // namespace bni::kinetic
