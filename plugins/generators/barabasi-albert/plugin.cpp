// Scale-free Boolean networks, as in the benchmarks of Trinh and Kwon 2021.
#include <bni/plugin.hpp>
#include <bni/true_network.hpp>

namespace bni::barabasi_albert {
namespace {

constexpr auto genes = count_parameter("genes", 100, {3, 200'000}, "Genes in the network");
constexpr auto rules = choice_parameter("rules", "ncf", "ncf or",
                                        "Nested canalysing functions, or an OR of signed inputs");
constexpr auto screened = boolean_parameter(
    "screened", false, "Draw networks until one has a fixed point for the knockout of every gene");
constexpr auto attempts =
    count_parameter("attempts", 10'000, {1, 1e9}, "Networks to draw before the screen gives up");
constexpr auto screen = plugin_parameter("screen", "boolean-benchmark experiments=knockouts",
                                         BNI_KIND_SIMULATOR, "Runs the knockouts for the screen");

/// The degrees of the genes, with their running sums in a Fenwick tree.
class Degrees {
public:
    explicit Degrees(GeneIndex gene_count) : own_(gene_count), sums_(std::bit_ceil(gene_count)) {}

    [[nodiscard]] double operator[](GeneIndex gene) const { return own_[gene]; }

    void raise(GeneIndex gene) {
        ++own_[gene];
        for (std::size_t i = gene; i < sums_.size(); i |= i + 1) ++sums_[i];
    }

    /// The first gene at which the running sum reaches `amount`.
    [[nodiscard]] GeneIndex reaching(double amount) const {
        GeneIndex gene = 0;
        for (auto step = static_cast<GeneIndex>(sums_.size() / 2); step > 0; step /= 2) {
            if (sums_[gene + step - 1] >= amount) continue;
            amount -= sums_[gene + step - 1];
            gene += step;
        }
        return gene;
    }

private:
    std::vector<double> own_;
    std::vector<double> sums_;
};

/// A network that grows by preferential attachment. Directions and signs are fair coins.
class Wiring {
public:
    Wiring(Random& random, GeneIndex gene_count) : random_(random), degrees_(gene_count) {
        for (const auto& [first, second] : {std::pair(0U, 1U), {0U, 2U}, {1U, 2U}}) {
            join(first, second, random.coin());
        }
        for (GeneIndex gene = 3; gene < gene_count; ++gene) attach(gene);
    }

    [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }

private:
    void join(GeneIndex first, GeneIndex second, bool forwards) {
        degrees_.raise(first);
        degrees_.raise(second);
        if (!forwards) std::swap(first, second);
        edges_.push_back(true_edge(first, second, random_.coin() ? 1 : -1));
    }

    GeneIndex draw_partner(double total) { return degrees_.reaching(random_.uniform() * total); }

    /// The authors' program takes the first partner's degree from the total of the second draw but
    /// leaves the partner in the scan. That favours old genes, and can give a loop of two.
    void attach(GeneIndex gene) {
        const double total = 2 * static_cast<double>(edges_.size());
        const GeneIndex first = draw_partner(total);
        const double rest = total - degrees_[first];
        const bool forwards = random_.coin();
        join(gene, first, forwards);
        const GeneIndex second = draw_partner(rest);
        join(gene, second, second == first ? !forwards : random_.coin());
    }

    Random& random_;
    Degrees degrees_;
    std::vector<Edge> edges_;
};

Model draw_network(const Call& call, Random random) {
    Model network{.genes = std::vector<std::string>(call.get(genes))};
    const bool plain_or = call.get(rules) == "or";
    std::vector<std::vector<Canalyser>> layers(network.genes.size());
    const Wiring wiring(random, network.gene_count());
    for (const Edge& edge : wiring.edges()) {
        const bool output = plain_or || random.coin();
        layers[edge.target].push_back({edge.regulator, output == (edge.sign > 0), output});
    }
    for (GeneIndex gene = 0; gene < network.gene_count(); ++gene) {
        random.shuffle(layers[gene]);
        network.rules.push_back(canalysing_rule(gene, layers[gene]));
    }
    return shuffled_network(std::move(network), random);
}

void run(Call& call) {
    if (!call.get(screened)) return publish_network(call, draw_network(call, call.random(0)));
    const std::vector<Item> trial{{"trial", BNI_ITEM_NUMBER, {1}, {}}};
    for (std::size_t attempt = 0; attempt < call.get(attempts); ++attempt) {
        call.throw_if_stopped();
        const Model network = draw_network(call, call.random(attempt));
        const Result knockouts = call.invoke(screen, {.model = &network, .items = trial}, attempt);
        const Item* wild_types = find_item(knockouts.items, "wild_types.txt");
        if (knockouts.number("genes_without_knockout") != 0 || wild_types == nullptr) continue;
        publish_network(call, network);
        // The simulator's own random starts might miss a wild type that some knockout needs.
        return call.add_document(wild_types->name, wild_types->text);
    }
    throw std::runtime_error(
        "no network had a fixed point for every knockout; raise attempts, or set screened=false");
}

}  // namespace

BNI_PLUGIN(.id = "barabasi-albert", .kind = BNI_KIND_GENERATOR,
           .summary = "A scale-free network with nested canalysing or OR rules",
           .citation = "Trinh and Kwon 2021, Bioinformatics 37:i383", .yields = BNI_YIELDS_RULES,
           .parameters = {genes, rules, screened, attempts, screen},
           .presets = {{"paper", "What the CGA-BNI paper describes",
                        "rules=ncf screened=true screen.starts=10000"},
                       {"reference", "What its authors' program does, and their data shows",
                        "rules=or screened=true"}},
           .run = run)

}  // namespace bni::barabasi_albert
