// Kauffman's random Boolean networks.
#include <bni/plugin.hpp>
#include <bni/signs.hpp>
#include <bni/true_network.hpp>

namespace bni::random_nk {
namespace {

constexpr auto genes = count_parameter("genes", 100, {1, 200'000}, "Genes in the network: N");
constexpr auto inputs =
    count_parameter("inputs", 2, {1, BNI_MAX_TABLE_INPUTS}, "Regulators of each gene: K");
constexpr auto in_degree = choice_parameter("in_degree", "fixed", "fixed uniform",
                                            "Whether a gene has K regulators, or from 1 to K");
constexpr auto rules = choice_parameter("rules", "table", "table ncf",
                                        "Random truth tables, or nested canalysing functions");
constexpr auto bias =
    real_parameter("bias", 0.5, {0.01, 0.99}, "The chance of each output of a rule to be 1");
constexpr auto self_loops =
    boolean_parameter("self_loops", false, "Let a gene be among its own regulators");

std::vector<GeneIndex> draw_regulators(Random& random, GeneIndex gene_count, std::size_t count,
                                       GeneIndex excluded) {
    std::vector<GeneIndex> regulators;
    while (regulators.size() < count) {
        const GeneIndex gene = random.below(gene_count);
        if (gene != excluded && std::ranges::count(regulators, gene) == 0)
            regulators.push_back(gene);
    }
    return regulators;
}

/// Every input matters: a gold standard must not hold an edge that no data could show.
std::vector<Word> draw_table(Random& random, std::size_t input_count, double chance) {
    const std::size_t rows = std::size_t{1} << input_count;
    std::vector<Word> table(words_for(rows));
    for (;;) {
        for (std::size_t row = 0; row < rows; ++row) set_bit(table, row, random.chance(chance));
        std::size_t input = 0;
        while (input < input_count && sign_in_table(table, input) != BNI_SIGN_UNKNOWN) ++input;
        if (input == input_count) return table;
    }
}

Rule draw_rule(const Call& call, Random& random, GeneIndex target,
               std::span<const GeneIndex> regulators) {
    if (call.get(rules) == "table") {
        return table_rule(target, regulators,
                          draw_table(random, regulators.size(), call.get(bias)));
    }
    std::vector<Canalyser> layers;
    for (const GeneIndex regulator : regulators) {
        layers.push_back({regulator, random.coin(), random.chance(call.get(bias))});
    }
    return canalysing_rule(target, layers);
}

void run(Call& call) {
    Model network{.genes = std::vector<std::string>(call.get(genes))};
    if (call.get(inputs) + (call.get(self_loops) ? 0 : 1) > network.genes.size()) {
        throw BadParameter("there are too few genes for so many inputs");
    }
    network.rules.resize(network.genes.size());
    call.for_each(network.gene_count(), [&](GeneIndex gene) {
        Random random = call.random(gene + 1);
        std::size_t count = call.get(inputs);
        if (call.get(in_degree) == "uniform") count = 1 + random.below(count);
        const GeneIndex excluded = call.get(self_loops) ? BNI_NONE : gene;
        network.rules[gene] = draw_rule(
            call, random, gene, draw_regulators(random, network.gene_count(), count, excluded));
    });
    Random random = call.random(0);
    publish_network(call, shuffled_network(std::move(network), random));
}

}  // namespace

BNI_PLUGIN(.id = "random-nk", .kind = BNI_KIND_GENERATOR,
           .summary = "N genes, each with a random rule of K random regulators",
           .citation = "Kauffman 1969, J Theor Biol 22:437", .yields = BNI_YIELDS_RULES,
           .parameters = {genes, inputs, in_degree, rules, bias, self_loops}, .run = run)

}  // namespace bni::random_nk
