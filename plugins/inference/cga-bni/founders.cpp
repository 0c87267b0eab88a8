#include "founders.hpp"

#include <bni/canalysing/mutation.hpp>
#include <bni/canalysing/one_step.hpp>

namespace bni::cga {
namespace {

using canalysing::signed_layer;

/// False if the edge exists, is ruled out, or is refused by the path counts.
bool add_free_edge(const Problem& problem, Wiring& wiring, GeneIndex regulator, GeneIndex target,
                   bool positive) {
    Layers& layers = wiring.rules[target];
    if (regulator == target || layer_of(layers, regulator) != nullptr ||
        layers.size() >= problem.most_inputs || !problem.candidates.allows(regulator, target)) {
        return false;
    }
    if (wiring.counts &&
        !wiring.counts->try_edge(regulator, target, positive, problem.constraints.indirect)) {
        return false;
    }
    layers.push_back(signed_layer(regulator, positive, true));
    return true;
}

void add_fixed_edge(Wiring& wiring, GeneIndex regulator, GeneIndex target, bool positive) {
    if (layer_of(wiring.rules[target], regulator) != nullptr) return;
    wiring.rules[target].push_back(signed_layer(regulator, positive, true, true));
    if (wiring.counts) wiring.counts->count(regulator, target, positive);
}

void meet_by_counts(const Problem& problem, const PathCounts& counts, Wiring& wiring) {
    for (const Constraint& demand : problem.constraints.indirect) {
        problem.call.throw_if_stopped();
        if (counts.satisfies(demand)) continue;
        add_free_edge(problem, wiring, demand.source, demand.target, demand.positive);
    }
}

/// Returns the constraints that hold afterwards.
std::vector<Constraint> meet_by_search(const Problem& problem, Wiring& wiring) {
    Network network(wiring.rules);
    std::optional<Reach> reach;
    GeneIndex source = BNI_NONE;
    std::vector<Constraint> met;
    for (const Constraint& demand : problem.constraints.indirect) {
        if (!reach || source != demand.source) {
            problem.call.throw_if_stopped();
            source = demand.source;
            reach.emplace(network, source);
        }
        if (!reach->satisfies(demand)) {
            if (!add_free_edge(problem, wiring, source, demand.target, demand.positive)) continue;
            network.set_rule(demand.target, wiring.rules[demand.target]);
            // An edge to a gene without targets opens no way to any other.
            if (!network.targets(demand.target).empty()) reach.reset();
        }
        met.push_back(demand);
    }
    return met;
}

}  // namespace

Wiring wire_constraints(Problem& problem) {
    const GeneIndex genes = problem.call.data().gene_count();
    Wiring wiring{std::vector<Layers>(genes)};
    if (problem.reference && !problem.constraints.indirect.empty()) {
        if (genes > PathCounts::most_genes) {
            throw UnsupportedInput("variant=reference counts the paths between at most " +
                                   std::to_string(PathCounts::most_genes) +
                                   " genes; use variant=paper");
        }
        wiring.counts.emplace(genes);
    }
    for (const Edge& edge : canalysing::required_edges(problem.call.inputs())) {
        const bool is_signed = edge.sign == BNI_SIGN_POSITIVE || edge.sign == BNI_SIGN_NEGATIVE;
        const double sign =
            is_signed ? edge.sign : problem.correlation(edge.regulator, edge.target);
        add_fixed_edge(wiring, edge.regulator, edge.target, sign >= 0);
    }
    constexpr double freezing_strength = 0.89;
    problem.frozen.assign(genes, false);
    for (const Constraint& demand : problem.constraints.direct) {
        add_fixed_edge(wiring, demand.source, demand.target, demand.positive);
        if (problem.reference && demand.strength >= freezing_strength) {
            problem.frozen[demand.target] = true;
        }
    }
    if (wiring.counts) {
        meet_by_counts(problem, *wiring.counts, wiring);
    } else {
        problem.constraints.indirect = meet_by_search(problem, wiring);
    }
    return wiring;
}

void connect_isolated(const Problem& problem, Wiring& wiring, Random& random) {
    const auto genes = static_cast<GeneIndex>(wiring.rules.size());
    // A gene is in `ends` once per edge, so a uniform draw from it is in proportion to degree.
    std::vector<GeneIndex> ends;
    for (GeneIndex gene = 0; gene < genes; ++gene) {
        for (const Layer& layer : wiring.rules[gene])
            ends.insert(ends.end(), {gene, layer.regulator});
    }
    std::vector<bool> connected(genes);
    for (const GeneIndex gene : ends) connected[gene] = true;
    auto isolated = static_cast<double>(std::count(connected.begin(), connected.end(), false));
    const auto draw_regulator = [&] {
        // The connected genes weigh 1 together, and each other gene a half.
        if (!ends.empty() && random.chance(1 / (1 + (isolated - 1) / 2))) {
            return ends[random.below(ends.size())];
        }
        GeneIndex gene = random.below(genes);
        while (connected[gene]) gene = random.below(genes);
        return gene;
    };
    constexpr int draws = 100;
    for (GeneIndex gene = 0; gene < genes; ++gene) {
        for (int draw = 0; draw < draws && !connected[gene]; ++draw) {
            const GeneIndex regulator = draw_regulator();
            const bool positive = random.coin();
            if (!add_free_edge(problem, wiring, regulator, gene, positive) &&
                !add_free_edge(problem, wiring, regulator, gene, !positive)) {
                continue;
            }
            ends.insert(ends.end(), {gene, regulator});
            isolated -= connected[regulator] ? 1 : 2;
            connected[gene] = true;
            connected[regulator] = true;
        }
    }
}

Member found(const Problem& problem, Wiring wiring, const Transitions* steps, Random& random) {
    for (GeneIndex gene = 0; gene < wiring.rules.size(); ++gene) {
        Layers& layers = wiring.rules[gene];
        // The authors' program prunes here, and leaves the path counts as they were.
        std::erase_if(layers, [&](const Layer& layer) {
            return problem.reference && !layer.fixed &&
                   (problem.frozen[gene] ||
                    std::abs(problem.correlation(layer.regulator, gene)) < weakest_input);
        });
        if (steps == nullptr) {
            canalysing::draw_rule(layers, random);
        } else {
            problem.call.throw_if_stopped();
            layers =
                canalysing::LayerFit(*steps, gene, layers, canalysing::Signs::keep_all).layers();
        }
    }
    Member member;
    member.network = Network(wiring.rules);
    if (wiring.counts) member.counts = std::make_shared<PathCounts>(std::move(*wiring.counts));
    return member;
}

}  // namespace bni::cga
