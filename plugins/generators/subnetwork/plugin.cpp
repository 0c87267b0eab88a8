// GeneNetWeaver's extraction of a module from a larger network.
#include <bni/plugin.hpp>
#include <bni/true_network.hpp>
#include <bni/words.hpp>

#include "growing_module.hpp"

namespace bni::subnetwork {
namespace {

constexpr std::size_t genes_without_source = 100;
constexpr double usual_regulator_share = 0.31;

constexpr auto genes = count_parameter(
    "genes", 0, {0, 200'000}, "Genes to extract; 0 is all of a given source, and else 100");
constexpr auto regulators = integer_parameter(
    "regulators", -1, {-1, 200'000},
    "How many of the genes are to be regulators in the source; -1 is 31%, and 0 leaves it open");
constexpr auto randomness = real_parameter(
    "randomness", 0, {0, 1}, "The best share of the neighbours from which each gene is drawn");
constexpr auto start =
    text_parameter("start", "", "Genes to grow from, separated by commas; else a random one");
constexpr auto self_loops =
    boolean_parameter("self_loops", false, "Keep the edges from a gene to itself");
constexpr auto stand_in = plugin_parameter("stand_in", "ecoli-like", BNI_KIND_GENERATOR,
                                           "Makes the source if none is given");

void add_start_genes(const Call& call, const Model& source, GrowingModule& grown) {
    for (const std::string_view name : words_of(call.get(start), ",")) {
        const auto gene =
            static_cast<GeneIndex>(std::ranges::find(source.genes, name) - source.genes.begin());
        if (gene == source.gene_count()) {
            throw BadParameter(
                std::string("start names a gene that the source lacks: ").append(name));
        }
        if (!grown.contains(gene)) grown.add(gene);
    }
}

/// One of the best-scored `share` of the candidates, with ties in random order.
GeneIndex pick(const GrowingModule& grown, std::vector<GeneIndex> candidates, double share,
               Random& random) {
    random.shuffle(candidates);
    const auto best = std::max(1L, std::lround(share * static_cast<double>(candidates.size())));
    const auto chosen = candidates.begin() + random.below(best);
    std::ranges::nth_element(candidates, chosen, std::greater(),
                             [&](GeneIndex gene) { return grown.score(gene); });
    return *chosen;
}

std::vector<GeneIndex> extract(const Call& call, const Model& source, std::size_t size,
                               Random& random) {
    const std::int64_t asked = call.get(regulators);
    const auto regulator_count = static_cast<std::size_t>(
        asked >= 0 ? asked : std::lround(usual_regulator_share * static_cast<double>(size)));
    GrowingModule grown(source);
    add_start_genes(call, source, grown);
    if (std::max(regulator_count, grown.members().size()) > size) {
        throw BadParameter("there are more regulators or start genes than genes");
    }
    while (grown.members().size() < size) {
        call.throw_if_stopped();
        const double share = grown.members().empty() ? 1 : call.get(randomness);
        grown.add(pick(grown, grown.candidates(regulator_count), share, random));
    }
    return grown.members();
}

Model induced_network(const Call& call, const Model& source, std::span<const GeneIndex> members) {
    Model network;
    std::vector<GeneIndex> place(source.genes.size(), BNI_NONE);
    for (const GeneIndex gene : members) {
        place[gene] = network.gene_count();
        network.genes.push_back(source.genes[gene]);
    }
    const bool keeps_loops = call.get(self_loops);
    for (const Edge& edge : source.edges) {
        if (is_selected(edge) && place[edge.regulator] != BNI_NONE &&
            place[edge.target] != BNI_NONE && (keeps_loops || edge.regulator != edge.target)) {
            network.edges.push_back(
                true_edge(place[edge.regulator], place[edge.target], edge.sign));
        }
    }
    return network;
}

/// The stand-in is told what is wanted of it, so that it can grow to fit.
Model make_source(const Call& call, std::size_t size) {
    const std::vector<Item> wishes{
        {"wanted_genes", BNI_ITEM_NUMBER, {static_cast<double>(size)}, {}},
        {"wanted_regulators", BNI_ITEM_NUMBER, {static_cast<double>(call.get(regulators))}, {}}};
    return call.invoke(stand_in, {.items = wishes}).model;
}

void run(Call& call) {
    const Model* given = call.inputs().model;
    std::size_t size = call.get(genes);
    if (size == 0) size = given != nullptr ? given->genes.size() : genes_without_source;
    const Model made = given != nullptr ? Model() : make_source(call, size);
    const Model& source = given != nullptr ? *given : made;
    if (size > source.genes.size()) {
        throw BadParameter(std::to_string(size) + " genes cannot be extracted from a source of " +
                           std::to_string(source.genes.size()));
    }
    if (source.rules.empty() && std::ranges::none_of(source.edges, is_selected)) {
        throw UnsupportedInput("the source has no edges, or only a ranking of them");
    }
    Random random = call.random(0);
    std::vector<GeneIndex> members(source.genes.size());
    std::iota(members.begin(), members.end(), 0);
    const bool whole = size == members.size();
    if (!whole) members = extract(call, source, size, random);
    // A rule needs all its inputs, so only a whole model keeps its rules.
    Model network =
        whole && !source.rules.empty() ? source : induced_network(call, source, members);
    if (given == nullptr) network.genes.assign(size, {});
    publish_network(call, shuffled_network(std::move(network), random));
}

}  // namespace

BNI_PLUGIN(.id = "subnetwork", .kind = BNI_KIND_GENERATOR,
           .summary = "A module of a larger network, extracted as GeneNetWeaver does",
           .citation = "Marbach, Schaffter, Mattiussi and Floreano 2009, J Comput Biol 16:229",
           .uses = BNI_NEEDS_STRUCTURE, .yields = BNI_YIELDS_STRUCTURE,
           .parameters = {genes, regulators, randomness, start, self_loops, stand_in},
           .presets = {{"dream4", "The DREAM4 challenge's choices, which are the default",
                        "self_loops=false"},
                       {"review", "The choices of the review by Pušnik et al. 2022",
                        "self_loops=true"}},
           .run = run)

}  // namespace bni::subnetwork
