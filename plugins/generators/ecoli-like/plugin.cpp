// A made-up genome with the traits of E. coli's transcriptional network. The constants are set so
// that its counts come near those of RegulonDB 6.7; README.md compares them.
#include <bni/plugin.hpp>
#include <bni/true_network.hpp>

namespace bni::ecoli_like {
namespace {

constexpr auto genes = count_parameter("genes", 1565, {3, 200'000}, "Genes in the network");
constexpr auto regulators = count_parameter("regulators", 0, {0, 200'000},
                                            "Genes that have targets; 0 is E. coli's share, 11.4%");

constexpr double regulator_share = 0.1137;
constexpr double hub_exponent = 1.6;  ///< a regulator's appeal falls with this power of its rank
constexpr double hub_offset = 5;      ///< how many hubs share the lead
constexpr double inputs_of_regulator = 1.3;  ///< on average, as are the next two
constexpr double further_inputs_of_operon = 1.95;
constexpr double further_genes_of_operon = 2.2;
constexpr double feed_forward_chance = 0.5;  ///< that an input is a regulator of an earlier input
constexpr double feedback_chance = 0.1;      ///< that a regulator's input may be of lower rank
constexpr double autoregulation_chance = 0.62;
constexpr std::size_t most_inputs = 11;

/// Genes 0, 1, ... are the regulators, by falling rank. Operons, whose genes share their inputs,
/// make up the rest.
class Genome {
public:
    Genome(const Call& call, GeneIndex gene_count, GeneIndex regulator_count)
        : random_(call.random(0)), inputs_(regulator_count) {
        network_.genes.resize(gene_count);
        double appeal = 0;
        for (GeneIndex rank = 0; rank < regulator_count; ++rank) {
            appeal_up_to_.push_back(appeal += std::pow(rank + hub_offset, -hub_exponent));
            // Most regulators mainly activate or mainly repress.
            activation_chance_.push_back(random_.chance(0.55) ? 0.85 : 0.2);
        }
        for (GeneIndex gene = 0; gene < regulator_count; ++gene) wire_regulator(gene);
        wire_operons();
    }

    [[nodiscard]] const Model& network() const { return network_; }

private:
    [[nodiscard]] GeneIndex regulator_count() const {
        return static_cast<GeneIndex>(inputs_.size());
    }

    std::size_t geometric(double mean) {
        std::size_t count = 0;
        while (random_.chance(mean / (1 + mean))) ++count;
        return count;
    }

    /// One of the first `count` regulators, by appeal.
    GeneIndex draw_regulator(GeneIndex count) {
        const double point = random_.uniform() * appeal_up_to_[count - 1];
        return static_cast<GeneIndex>(std::ranges::lower_bound(appeal_up_to_, point) -
                                      appeal_up_to_.begin());
    }

    /// Makes `count` tries at a further input; one that is already there is lost.
    void add_inputs(std::vector<GeneIndex>& inputs, std::size_t count, GeneIndex target) {
        for (; count > 0 && inputs.size() < most_inputs; --count) {
            const bool from_above = target < regulator_count() && !random_.chance(feedback_chance);
            if (from_above && target == 0) continue;
            GeneIndex input = draw_regulator(from_above ? target : regulator_count());
            if (!inputs.empty() && random_.chance(feed_forward_chance)) {
                const std::vector<GeneIndex>& above = inputs_[inputs[random_.below(inputs.size())]];
                if (!above.empty()) input = above[random_.below(above.size())];
            }
            if (input != target && std::ranges::count(inputs, input) == 0) inputs.push_back(input);
        }
    }

    void connect(std::span<const GeneIndex> inputs, GeneIndex first, GeneIndex end) {
        for (const GeneIndex input : inputs) {
            Sign sign = random_.chance(activation_chance_[input]) ? 1 : -1;
            if (random_.chance(0.055)) sign = BNI_SIGN_DUAL;
            for (GeneIndex gene = first; gene < end; ++gene) {
                network_.edges.push_back(true_edge(input, gene, sign));
            }
        }
    }

    void wire_regulator(GeneIndex gene) {
        // The global regulators control one another, which makes most of the feed-forward loops.
        const bool is_global = gene < regulator_count() / 10;
        add_inputs(inputs_[gene], geometric(inputs_of_regulator) + (is_global ? 1 : 0), gene);
        connect(inputs_[gene], gene, gene + 1);
        if (random_.chance(autoregulation_chance)) {
            network_.edges.push_back(true_edge(gene, gene, random_.chance(0.3) ? 1 : -1));
        }
    }

    /// Each regulator first gets an operon of its own, so that it has a target.
    void wire_operons() {
        GeneIndex waiting = regulator_count();
        for (GeneIndex first = regulator_count(); first < network_.gene_count();) {
            std::vector<GeneIndex> inputs{waiting > 0 ? --waiting
                                                      : draw_regulator(regulator_count())};
            add_inputs(inputs, geometric(further_inputs_of_operon), first);
            const auto size = static_cast<GeneIndex>(1 + geometric(further_genes_of_operon));
            const GeneIndex end = std::min(first + size, network_.gene_count() - waiting);
            connect(inputs, first, end);
            first = end;
        }
    }

    Random random_;
    std::vector<std::vector<GeneIndex>> inputs_;  ///< of each regulator
    std::vector<double> appeal_up_to_;
    std::vector<double> activation_chance_;
    Model network_;
};

/// What a generator that extracts from this one asks for; 0 if nothing.
std::size_t wish(const Call& call, std::string_view name) {
    const Item* item = find_item(call.inputs().items, name);
    if (item == nullptr || item->numbers.empty()) return 0;
    return static_cast<std::size_t>(std::max(0.0, item->numbers[0]));
}

void run(Call& call) {
    std::size_t gene_count = call.get(genes);
    std::size_t regulator_count = call.get(regulators);
    if (wish(call, "wanted_genes") >= gene_count) {
        gene_count = wish(call, "wanted_genes");
        if (regulator_count == 0) regulator_count = wish(call, "wanted_regulators");
    }
    if (regulator_count == 0) {
        regulator_count =
            static_cast<std::size_t>(std::ceil(regulator_share * static_cast<double>(gene_count)));
    }
    if (2 * regulator_count > gene_count) {
        throw BadParameter("at most half of the genes can be regulators");
    }
    const Genome genome(call, static_cast<GeneIndex>(gene_count),
                        static_cast<GeneIndex>(regulator_count));
    Random random = call.random(1);
    publish_network(call, shuffled_network(genome.network(), random));
}

}  // namespace

BNI_PLUGIN(.id = "ecoli-like", .kind = BNI_KIND_GENERATOR,
           .summary = "A made-up genome with E. coli's hubs, operons and feed-forward loops",
           .yields = BNI_YIELDS_STRUCTURE, .parameters = {genes, regulators}, .run = run)

}  // namespace bni::ecoli_like
