#include "model.hpp"

namespace bni::kinetic {

std::vector<Edge> signed_edges(const KineticModel& model) {
    std::vector<Edge> edges;
    for (GeneIndex target = 0; target < model.genes.size(); ++target) {
        const Gene& gene = model.genes[target];
        for (std::size_t index = 0; index < gene.modules.size(); ++index) {
            const bool represses = gene.levels[std::size_t{1} << index] < gene.levels[0];
            const Sign sign = represses ? BNI_SIGN_NEGATIVE : BNI_SIGN_POSITIVE;
            for (const Input& input : gene.modules[index].activators) {
                edges.push_back({input.regulator, target, 1, sign, BNI_EDGE_SELECTED});
            }
            for (const Input& input : gene.modules[index].deactivators) {
                edges.push_back({input.regulator, target, 1, -sign, BNI_EDGE_SELECTED});
            }
        }
    }
    return edges;
}

Conditions conditions_at(const KineticModel& model, std::span<const Perturbation> perturbations,
                         double time) {
    Conditions conditions{{}, std::vector<double>(model.genes.size())};
    conditions.transcription.reserve(model.genes.size());
    for (const Gene& gene : model.genes) conditions.transcription.push_back(gene.transcription);
    for (const Perturbation& applied : perturbations) {
        if (!acts_at(applied, time)) continue;
        const double basal = model.genes[applied.gene].levels[0];
        switch (applied.kind) {
            case BNI_KNOCKOUT: conditions.transcription[applied.gene] = 0; break;
            case BNI_KNOCKDOWN: conditions.transcription[applied.gene] *= applied.level; break;
            case BNI_OVEREXPRESSION: conditions.shift[applied.gene] = 1; break;
            default:
                conditions.shift[applied.gene] =
                    std::clamp(basal + applied.level, 0.0, 1.0) - basal;
        }
    }
    return conditions;
}

std::vector<double> switching_times(std::span<const Perturbation> perturbations, double start) {
    std::vector<double> times;
    for (const Perturbation& applied : perturbations) {
        for (const double time : {applied.start, applied.end}) {
            if (time > start && time < infinity) times.push_back(time);
        }
    }
    std::sort(times.begin(), times.end());
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

}  // namespace bni::kinetic
