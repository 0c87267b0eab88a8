// Small steady-state data sets, and a plain simulator to check the bit-parallel ones against.
#pragma once

#include <bni/dynamics.hpp>
#include <bni/error.hpp>
#include <set>

#include "support/harness.hpp"

namespace bni::test {

/// A string per steady state with a '0', '1' or '?' per gene. The first is the wild type, and state
/// i + 1 the knockout of gene `knocked_out[i]`. Further states are unperturbed.
inline Data steady_states(const std::vector<std::string>& states,
                          const std::vector<GeneIndex>& knocked_out = {}) {
    Data data = binary_series({states});
    data.series.clear();
    data.times.clear();
    for (std::size_t i = 0; i < states.size(); ++i) {
        if (i == 0 || i > knocked_out.size()) {
            data.add_steady_state();
        } else {
            const Perturbation knockout = lasting_perturbation(knocked_out[i - 1], BNI_KNOCKOUT);
            data.add_steady_state({&knockout, 1}, 0);
        }
    }
    return data;
}

/// Noise with a few gaps, which drives a search through networks with cycles of many lengths.
inline Data random_knockouts(GeneIndex genes, std::size_t mutants, Random& random) {
    std::vector<std::string> states(mutants + 1);
    std::vector<GeneIndex> knocked_out;
    for (std::string& state : states) {
        while (state.size() < genes) state += random.chance(0.03) ? '?' : "01"[random.below(2)];
    }
    for (std::size_t i = 0; i < mutants; ++i) {
        knocked_out.push_back(i % genes);
        states[i + 1][i % genes] = '0';
    }
    return steady_states(states, knocked_out);
}

/// Dynamics accuracy over the known values, one experiment and one state at a time.
inline double plain_attractor_accuracy(const Model& model, const Data& data) {
    SynchronousUpdate update(model);
    double right = 0;
    for (const Series& series : data.series) {
        std::vector<Word> state(data.genes.size());
        for (std::size_t gene = 0; gene < state.size(); ++gene) {
            state[gene] = broadcast(bit_at(data.bits[gene], start_sample(data, series)));
        }
        std::vector<std::vector<Word>> path;
        while (true) {
            for (const Perturbation& applied : data.perturbations_of(series))
                state[applied.gene] = 0;
            if (std::ranges::find(path, state) != path.end()) break;
            update(path.emplace_back(state), state);
        }
        path.erase(path.begin(), std::ranges::find(path, state));
        for (const std::vector<Word>& on_cycle : path) {
            for (std::size_t gene = 0; gene < state.size(); ++gene) {
                if (bit_at(data.known[gene], series.first_sample) &&
                    bit_at(data.bits[gene], series.first_sample) == (on_cycle[gene] != 0)) {
                    right += 1 / static_cast<double>(path.size());
                }
            }
        }
    }
    return right / static_cast<double>(count_ones(data.known.words));
}

/// The selected edges but for self-loops, as "G0+G1" or "G0-G1".
inline std::set<std::string> signed_edges(const Model& model) {
    std::set<std::string> edges;
    for (const Edge& edge : model.edges) {
        if (!is_selected(edge) || edge.regulator == edge.target) continue;
        edges.insert(model.genes[edge.regulator] + (edge.sign == BNI_SIGN_NEGATIVE ? "-" : "+") +
                     model.genes[edge.target]);
    }
    return edges;
}

}  // namespace bni::test
