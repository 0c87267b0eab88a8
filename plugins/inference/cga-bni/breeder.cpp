#include "breeder.hpp"

namespace bni::cga {
namespace {

using canalysing::Mutation;

/// A new layer leads the variable ones.
void insert_layer(Layers& layers, const Layer& layer) {
    layers.insert(layers.begin() + canalysing::fixed_count(layers), layer);
}

/// The layer whose signed edge `others` lacks. One mutation leaves at most one.
const Layer* edge_missing_from(std::span<const Layer> others, std::span<const Layer> layers) {
    for (const Layer& layer : layers) {
        const Layer* other = layer_of(others, layer.regulator);
        if (other == nullptr || other->positive() != layer.positive()) return &layer;
    }
    return nullptr;
}

}  // namespace

bool Breeder::mutate(Layers& layers, GeneIndex gene, Random& random) const {
    return guided_ ? mutate_guided(layers, gene, random) : mutate_uniformly(layers, gene, random);
}

bool Breeder::may_insert(const Layers& layers, GeneIndex regulator, GeneIndex gene) const {
    return layers.size() < problem_.most_inputs && regulator != gene &&
           layer_of(layers, regulator) == nullptr && problem_.candidates.allows(regulator, gene);
}

bool Breeder::mutate_uniformly(Layers& layers, GeneIndex gene, Random& random) const {
    const Mutation mutation{random.below(canalysing::mutations_in_all)};
    if (mutation == Mutation::insert) {
        const auto regulators = problem_.candidates.regulators();
        if (regulators.empty()) return false;
        const GeneIndex regulator = regulators[random.below(regulators.size())];
        if (!may_insert(layers, regulator, gene)) return false;
        insert_layer(layers, {regulator, random.coin(), random.coin()});
        return true;
    }
    if (mutation != Mutation::remove) return mutate_rule(layers, mutation, random);
    const std::size_t variable = layers.size() - canalysing::fixed_count(layers);
    if (variable == 0) return false;
    layers.erase(layers.end() - 1 - random.below(variable));
    return true;
}

bool Breeder::mutate_guided(Layers& layers, GeneIndex gene, Random& random) const {
    constexpr std::array chances{0.18, 0.18, 0.18, 0.18, 0.18, 0.10};
    const auto mutation = static_cast<Mutation>(random.weighted(chances));
    if (mutation == Mutation::insert) return insert_correlated(layers, gene, random);
    if (layers.empty()) return false;
    const auto groups = canalysing::groups_of(layers);
    if (mutation == Mutation::swap) {
        for (const std::span<Layer> group : groups) {
            for (std::size_t swaps = 1; swaps < group.size(); ++swaps) {
                Layer& one = group[random.below(group.size())];
                std::swap(one, group[random.below(group.size())]);
            }
        }
        return true;
    }
    const auto [fixed, variable] = groups;
    std::size_t position = random.below(layers.size());
    if (mutation != Mutation::flip_both) {
        if (variable.empty()) return false;
        std::vector<double> doubts;
        for (const Layer& layer : variable) {
            const double doubt = 1 - std::abs(problem_.correlation(layer.regulator, gene));
            doubts.push_back(doubt > 0 ? doubt : 0.01);
        }
        position = fixed.size() + random.weighted(doubts);
    }
    const auto layer = layers.begin() + position;
    if (mutation == Mutation::remove) {
        layers.erase(layer);
        return true;
    }
    const double r = problem_.correlation(layer->regulator, gene);
    const bool sign_is_sure = (layer->positive() ? r : -r) >= problem_.constraints.beta;
    if (mutation != Mutation::flip_both && sign_is_sure) return false;
    flip(*layer, mutation);
    std::rotate(layers.begin() + (layer->fixed ? 0 : fixed.size()), layer, layer + 1);
    return true;
}

bool Breeder::insert_correlated(Layers& layers, GeneIndex gene, Random& random) const {
    const auto regulators = problem_.candidates.regulators();
    std::vector<double> strengths(regulators.size());
    bool any = false;
    for (std::size_t i = 0; i < regulators.size(); ++i) {
        const double strength = std::abs(problem_.correlation(regulators[i], gene));
        if (strength < weakest_input || !may_insert(layers, regulators[i], gene)) continue;
        strengths[i] = strength;
        any = true;
    }
    if (!any) return false;
    const GeneIndex regulator = regulators[random.weighted(strengths)];
    if (!problem_.reference) {
        const bool positive = problem_.correlation(regulator, gene) > 0;
        insert_layer(layers, canalysing::signed_layer(regulator, positive, random.coin()));
        return true;
    }
    // Kauffman's odds for a canalysed value of 1, with his usual constant.
    constexpr double theta = 7;
    const double odds = std::exp(-theta * std::exp2(-static_cast<double>(layers.size() + 1)));
    insert_layer(layers,
                 canalysing::signed_layer(regulator, true, random.chance(odds / (1 + odds))));
    return true;
}

std::optional<Member> Breeder::child(const Member& parent, GeneIndex gene,
                                     const Layers& layers) const {
    const std::span<const Constraint> demands = problem_.constraints.indirect;
    Layers rule = layers;
    const Layer* lost = edge_missing_from(rule, parent.network.rule(gene));
    const Layer* gained = edge_missing_from(parent.network.rule(gene), rule);
    std::shared_ptr<const PathCounts> counts = parent.counts;
    const auto recount = [&] {
        const auto after = std::make_shared<PathCounts>(*parent.counts);
        if (lost != nullptr) after->count(lost->regulator, gene, lost->positive(), -1);
        if (gained != nullptr) after->count(gained->regulator, gene, gained->positive());
        counts = after;
        return after->no_worse_than(*parent.counts, demands);
    };
    if (counts && (lost != nullptr || gained != nullptr) && !recount()) {
        if (lost != nullptr) return std::nullopt;
        // A refused insertion tries the other sign.
        flip(rule[canalysing::fixed_count(rule)], Mutation::flip_when);
        if (!recount()) return std::nullopt;
    }
    Member member = parent;
    member.counts = counts;
    member.network.set_rule(gene, rule);
    if (!counts && lost != nullptr && !paths_survive(member.network, lost->regulator, demands)) {
        return std::nullopt;
    }
    const std::vector<GeneIndex> changed = member.network.downstream_of(gene);
    if (random_starts_ != nullptr) {
        random_starts_->rescore(member, parent.network, changed);
    } else {
        score_genes(problem_.call, batches_, changed, member);
    }
    return member;
}

void Breeder::score_founder(Member& member) const {
    if (random_starts_ != nullptr) return random_starts_->score(member);
    score_genes(problem_.call, batches_, all_genes(member.network), member);
}

}  // namespace bni::cga
