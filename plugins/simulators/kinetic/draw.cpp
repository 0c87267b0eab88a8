#include "draw.hpp"

#include <numbers>

#include "streams.hpp"

namespace bni::kinetic {
namespace {

/// A gene has a level for each set of modules. GeneNetWeaver sets no limit; one gene in a thousand
/// with 30 regulators reaches this one, and none with 12 or fewer can pass it.
constexpr std::size_t most_drawn_modules = 12;

double truncated_normal(Random& random, double mean, double deviation, Range range) {
    for (;;) {
        const double value = mean + deviation * random.normal();
        if (range.minimum <= value && value <= range.maximum) return value;
    }
}

double draw_decay(Random& random) {
    const double half_life = truncated_normal(random, 27.5, 7.5, {5, 50});
    return std::numbers::ln2 / half_life;
}

double draw_leak(Random& random) { return truncated_normal(random, 0, 0.05, {0, 0.25}); }

/// +1 or -1, and 0 for a sign that is unknown or dual.
int known_sign(const Edge& edge) { return edge.sign == BNI_SIGN_DUAL ? 0 : edge.sign; }

std::vector<std::size_t> draw_module_sizes(Random& random, std::size_t inputs) {
    std::vector<std::size_t> sizes;
    for (std::size_t input = 0; input < inputs; ++input) {
        const std::size_t chosen = random.below(std::min(sizes.size() + 1, most_drawn_modules));
        if (chosen == sizes.size()) sizes.push_back(0);
        ++sizes[chosen];
    }
    return sizes;
}

/// +1 for an enhancer and -1 for a repressor: the sign that most inputs have.
int draw_direction(Random& random, std::span<const Edge> inputs) {
    int balance = 0;
    for (const Edge& edge : inputs) balance += known_sign(edge);
    return (balance == 0 ? random.coin() : balance > 0) ? 1 : -1;
}

Module draw_module(Random& random, std::span<const Edge> inputs, int direction,
                   bool signed_network) {
    std::size_t sure_activators = (inputs.size() + 1) / 2;
    if (signed_network) sure_activators = std::ranges::any_of(inputs, known_sign) ? 0 : 1;
    Module drawn{.complex = random.coin()};
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const int sign = known_sign(inputs[i]);
        const bool activates = sign != 0 ? sign == direction : i < sure_activators || random.coin();
        (activates ? drawn.activators : drawn.deactivators)
            .push_back({inputs[i].regulator, random.uniform(0.01, 1),
                        truncated_normal(random, 2, 2, {1, 10})});
    }
    return drawn;
}

/// The modules of one direction.
struct JointEffect {
    double sum = 0;
    double* weakest = nullptr;

    void add(double& effect) {
        sum += effect;
        if (weakest == nullptr || std::abs(effect) < std::abs(*weakest)) weakest = &effect;
    }
};

std::vector<double> draw_levels(Random& random, std::span<const int> directions) {
    std::vector<double> effects(directions.size());
    JointEffect up;
    JointEffect down;
    for (std::size_t i = 0; i < effects.size(); ++i) {
        effects[i] = directions[i] * truncated_normal(random, 0.625, 0.125, {0.25, 1});
        (directions[i] > 0 ? up : down).add(effects[i]);
    }
    double basal = 1;
    if (up.weakest != nullptr) {
        basal = down.weakest == nullptr ? draw_leak(random)
                                        : truncated_normal(random, 0.5, 1.0 / 12, {0.25, 0.75});
        // Together, the enhancers switch the gene fully on, and the repressors nearly off.
        *up.weakest += std::max(0.0, 1 - basal - up.sum);
    }
    if (down.weakest != nullptr && basal + down.sum > 0.25) {
        *down.weakest += draw_leak(random) - basal - down.sum;
    }
    std::vector<double> levels{basal};
    for (const double effect : effects) {
        const std::size_t without = levels.size();
        for (std::size_t set = 0; set < without; ++set) levels.push_back(levels[set] + effect);
    }
    for (double& level : levels) level = std::clamp(level, 0.0, 1.0);
    return levels;
}

Gene draw_gene(Random& random, std::span<Edge> inputs, bool signed_network) {
    Gene gene;
    // With production equal to decay, every noise-free level lies between 0 and 1.
    gene.transcription = gene.mrna_decay = draw_decay(random);
    gene.translation = gene.protein_decay = draw_decay(random);
    random.shuffle(inputs);
    std::vector<int> directions;
    for (const std::size_t size : draw_module_sizes(random, inputs.size())) {
        directions.push_back(draw_direction(random, inputs.first(size)));
        gene.modules.push_back(
            draw_module(random, inputs.first(size), directions.back(), signed_network));
        inputs = inputs.subspan(size);
    }
    gene.levels = draw_levels(random, directions);
    return gene;
}

}  // namespace

KineticModel draw_model(const Call& call, const Model& network) {
    std::vector<std::vector<Edge>> inputs(network.genes.size());
    bool signed_network = false;
    for (const Edge& edge : network.edges) {
        if (!is_selected(edge)) continue;
        inputs[edge.target].push_back(edge);
        signed_network |= edge.sign != BNI_SIGN_UNKNOWN;
    }
    KineticModel model{.gene_names = network.genes};
    for (GeneIndex gene = 0; gene < network.gene_count(); ++gene) {
        Random random = call.random(stream_for(Purpose::kinetics, gene));
        model.genes.push_back(draw_gene(random, inputs[gene], signed_network));
    }
    return model;
}

}  // namespace bni::kinetic
