#include "constraints.hpp"

#include <bni/transitions.hpp>
#include <cmath>

namespace bni::cga {
namespace {

/// A gene that differs between a mutant and its wild type.
struct Response {
    Constraint constraint;
    bool agrees = false;  ///< with the sign of the correlation
};

std::vector<Response> find_responses(const Data& data, const Correlation& correlation,
                                     const Candidates& candidates, const ConstraintRules& rules) {
    std::vector<Response> responses;
    for (const Series& series : data.series) {
        if (!is_single_mutant(series)) continue;
        const SampleIndex mutant = series.first_sample;
        const SampleIndex wild = data.series[series.base].first_sample;
        const auto changed = [&](GeneIndex gene) {
            return bit_at(data.known[gene], mutant) && bit_at(data.known[gene], wild) &&
                   bit_at(data.bits[gene], mutant) != bit_at(data.bits[gene], wild);
        };
        const GeneIndex source = data.perturbations_of(series)[0].gene;
        if (!std::ranges::binary_search(candidates.regulators(), source)) continue;
        if (!(rules.unchanged_mutants ? bit_at(data.known[source], mutant) : changed(source))) {
            continue;
        }
        for (GeneIndex target = 0; target < data.gene_count(); ++target) {
            if (target == source || !changed(target)) continue;
            const bool positive =
                bit_at(data.bits[source], mutant) == bit_at(data.bits[target], mutant);
            const double r = correlation(source, target);
            responses.push_back(
                {{source, target, positive, std::abs(r)}, positive ? r > 0 : r < 0});
        }
    }
    return responses;
}

std::pair<GeneIndex, GeneIndex> pair_of(const Constraint& constraint) {
    return {constraint.source, constraint.target};
}

/// Of several constraints on one pair, the first stays.
void keep_first(std::vector<Constraint>& constraints) {
    std::ranges::stable_sort(constraints, {}, pair_of);
    const auto same = [](const Constraint& a, const Constraint& b) {
        return pair_of(a) == pair_of(b);
    };
    constraints.erase(std::unique(constraints.begin(), constraints.end(), same), constraints.end());
}

/// Unperturbed samples dilute the correlation of a perturbed gene with its targets, so the paper's
/// 0.5 is scaled by the share of mutants.
double choose_beta(const Data& data) {
    const auto perturbed = [](const Series& series) {
        return is_steady(series) && series.perturbation_count > 0;
    };
    const double share = static_cast<double>(std::ranges::count_if(data.series, perturbed)) /
                         static_cast<double>(std::ranges::count_if(data.series, is_steady));
    return std::max(0.05, 0.5 * share);
}

}  // namespace

Correlation::Correlation(const Data& data) {
    std::vector<SampleIndex> samples;
    for (const Step& step : steady_steps(data)) samples.push_back(step.from);
    bits_ = gather_bits(data.bits, samples);
    known_ = gather_bits(data.known, samples);
    if (count_ones(known_.words) != samples.size() * data.genes.size()) return;
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        ones_.push_back(static_cast<double>(count_ones(bits_[gene])));
    }
}

double Correlation::operator()(GeneIndex a, GeneIndex b) const {
    const auto shared = [](BitColumn x, BitColumn y) {
        std::size_t count = 0;
        for (std::size_t w = 0; w < x.size(); ++w) count += count_ones(x[w] & y[w]);
        return static_cast<double>(count);
    };
    const bool complete = !ones_.empty();
    const double rows = complete ? static_cast<double>(bits_.length) : shared(known_[a], known_[b]);
    const double on_a = complete ? ones_[a] : shared(bits_[a], known_[b]);
    const double on_b = complete ? ones_[b] : shared(bits_[b], known_[a]);
    const double spread = on_a * (rows - on_a) * on_b * (rows - on_b);
    if (spread == 0) return 0;
    return (rows * shared(bits_[a], bits_[b]) - on_a * on_b) / std::sqrt(spread);
}

bool is_single_mutant(const Series& series) {
    return is_steady(series) && series.base != BNI_NONE && series.perturbation_count == 1;
}

Constraints find_constraints(const Data& data, const Correlation& correlation,
                             const Candidates& candidates, ConstraintRules rules) {
    const std::vector<Response> responses = find_responses(data, correlation, candidates, rules);
    Constraints found;
    found.beta = rules.beta > 0 ? rules.beta : choose_beta(data);
    for (const auto& [constraint, agrees] : responses) {
        if (constraint.strength < found.beta) {
            if (agrees && constraint.strength >= rules.alpha) found.indirect.push_back(constraint);
        } else if (agrees || !rules.direct_must_agree) {
            // Where the edge is ruled out, the effect must take a longer way.
            const bool allowed = candidates.allows(constraint.source, constraint.target);
            (allowed ? found.direct : found.indirect).push_back(constraint);
        }
    }
    keep_first(found.direct);
    keep_first(found.indirect);
    return found;
}

}  // namespace bni::cga
