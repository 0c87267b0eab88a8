// GeneNetWeaver's model of transcription and translation (Marbach et al. 2010):
//
//     d mRNA / dt    = transcription * activity(proteins) - mrna_decay * mRNA
//     d protein / dt = translation * mRNA                 - protein_decay * protein
#pragma once

#include <bni/model.hpp>

namespace bni::kinetic {

/// A regulator binds with the odds (protein / threshold) ^ steepness.
struct Input {
    GeneIndex regulator = 0;
    double threshold = 1;
    double steepness = 1;
};

/// A stretch of promoter that is active when all its activators are bound and its deactivators
/// are not.
struct Module {
    std::vector<Input> activators;  ///< at least one
    std::vector<Input> deactivators;
    bool complex = false;  ///< each kind binds as one complex, and not one by one
};

struct Gene {
    double transcription = 0;
    double mrna_decay = 0;
    double translation = 0;
    double protein_decay = 0;
    std::vector<Module> modules;
    /// The activity for each set of active modules; the first module is the lowest bit.
    std::vector<double> levels;
};

struct KineticModel {
    std::string name;
    std::vector<std::string> gene_names;
    std::vector<Gene> genes;
};

/// Every input as a selected edge with the sign of its effect.
[[nodiscard]] std::vector<Edge> signed_edges(const KineticModel& model);

/// A level per gene, of each kind of molecule.
struct State {
    std::vector<double> mrna;
    std::vector<double> protein;
};

/// What an experiment does to each gene.
struct Conditions {
    std::vector<double> transcription;
    std::vector<double> shift;  ///< added to all of the gene's levels, which stay within 0 and 1
};

[[nodiscard]] Conditions conditions_at(const KineticModel& model,
                                       std::span<const Perturbation> perturbations, double time);

/// The times after `start` at which any of the perturbations begins or ends, in rising order.
[[nodiscard]] std::vector<double> switching_times(std::span<const Perturbation> perturbations,
                                                  double start);

/// Where a simulation puts its samples: gene by gene, as Data::values.
struct Recording {
    std::size_t sample_count = 0;
    std::vector<double> mrna;
    std::vector<double> protein;  ///< empty if proteins are not wanted

    void store(GeneIndex gene, SampleIndex sample, double mrna_level, double protein_level) {
        mrna[gene * sample_count + sample] = mrna_level;
        if (!protein.empty()) protein[gene * sample_count + sample] = protein_level;
    }
    void store(SampleIndex sample, const State& state) {
        for (GeneIndex gene = 0; gene < state.mrna.size(); ++gene) {
            store(gene, sample, state.mrna[gene], state.protein[gene]);
        }
    }
};

}  // namespace bni::kinetic
