// C3NET links each gene to its most informative partner. BC3NET keeps the links that recur when
// the samples are drawn again.
#include <bni/association/partners.hpp>
#include <bni/plugin.hpp>
#include <bni/ranking.hpp>
#include <boost/math/distributions/binomial.hpp>
#include <map>
#include <numeric>

namespace bni::bc3net {
namespace {

using association::estimator;
using association::Profiles;

constexpr auto bootstraps = count_parameter("bootstraps", 100, {0, 1e5},
                                            "Bootstrap samples; 0 runs C3NET on the data as it is");
constexpr auto significance =
    real_parameter("significance", 0.05, {0, 1}, "The level of both tests, before correction");
constexpr auto edges_per_gene = ranking::edges_per_gene_parameter(4);

/// The lower gene comes first.
using Pair = std::pair<GeneIndex, GeneIndex>;
using Links = std::map<Pair, double>;

/// The strengths that unrelated genes reach, which are made of values drawn from the whole table.
class NullStrengths {
public:
    explicit NullStrengths(const Call& call) {
        const Data& data = call.data();
        // 100,000 to 2 million pairs, which resolve the corrected level of up to 100,000 genes.
        const GeneIndex genes = std::clamp<GeneIndex>(data.gene_count(), 448, 2000);
        Random random = call.random(0);
        const Profiles profiles(
            call.get(estimator), genes, data.sample_count(),
            [&](GeneIndex, SampleIndex) { return data.values[random.below(data.values.size())]; });
        sorted_.resize(std::size_t{genes} * (genes - 1) / 2);
        call.parallel_for(genes, [&](GeneIndex a) {
            call.throw_if_stopped();
            const std::size_t first = std::size_t{a} * (a - 1) / 2;
            for (GeneIndex b = 0; b < a; ++b) sorted_[first + b] = profiles.strength(a, b);
        });
        std::erase(sorted_, 0.0);
        std::sort(sorted_.begin(), sorted_.end());
    }

    [[nodiscard]] double p_value(double strength) const {
        const auto as_large = sorted_.end() - std::ranges::lower_bound(sorted_, strength);
        return std::max(1.0, static_cast<double>(as_large)) /
               std::max(1.0, static_cast<double>(sorted_.size()));
    }

private:
    std::vector<double> sorted_;
};

/// The significant links among these samples, with their mutual information.
Links c3net(const Call& call, const Candidates& candidates, const NullStrengths& null,
            std::span<const SampleIndex> samples) {
    const Data& data = call.data();
    const Profiles profiles(
        call.get(estimator), data.gene_count(), data.sample_count(),
        [&](GeneIndex gene, SampleIndex place) { return data.levels(gene)[samples[place]]; });
    std::vector<std::vector<Edge>> best(data.gene_count());
    call.parallel_for(association::group_count(data), [&](GeneIndex group) {
        association::strongest_partners(
            call, profiles, candidates, group, 1,
            [&](GeneIndex target, std::vector<Edge> edges) { best[target] = std::move(edges); });
    });
    Links links;
    for (const std::vector<Edge>& edges : best) {
        for (const Edge& edge : edges) links[std::minmax(edge.regulator, edge.target)] = edge.score;
    }
    const double level = call.get(significance) / static_cast<double>(links.size());
    std::erase_if(links, [&](const auto& link) { return null.p_value(link.second) > level; });
    for (auto& [pair, score] : links) score = profiles.information(score);
    return links;
}

/// Both directions of each link, by target. The ranking drops those that are not allowed.
class Network {
public:
    explicit Network(GeneIndex genes) : by_target_(genes) {}

    void link(Pair pair, double score, bool passes) {
        const auto [a, b] = pair;
        by_target_[a].push_back(ranking::scored_edge(b, a, score, passes));
        by_target_[b].push_back(ranking::scored_edge(a, b, score, passes));
    }

    void report(Call& call, const Candidates& candidates) {
        ranking::Ranking result(call, candidates, edges_per_gene);
        for (GeneIndex target = 0; target < by_target_.size(); ++target) {
            result.set(target, std::move(by_target_[target]));
        }
        result.report();
    }

private:
    std::vector<std::vector<Edge>> by_target_;
};

/// In how many bootstrap samples C3NET finds each link.
Links count_links(const Call& call, const Candidates& candidates, const NullStrengths& null) {
    std::vector<std::vector<Pair>> found(call.get(bootstraps));
    call.for_each(found.size(), [&](std::size_t index) {
        Random random = call.random(1 + index);
        std::vector<SampleIndex> samples(call.data().sample_count());
        for (SampleIndex& sample : samples) sample = random.below(call.data().sample_count());
        for (const auto& [pair, information] : c3net(call, candidates, null, samples)) {
            found[index].push_back(pair);
        }
    });
    Links counts;
    for (const std::vector<Pair>& pairs : found) {
        for (const Pair& pair : pairs) ++counts[pair];
    }
    return counts;
}

/// Tests each count against links that fall evenly on the pairs that hold a regulator.
void link_recurring(const Call& call, const Candidates& candidates, const Links& counts,
                    Network& network) {
    if (counts.empty()) return;
    const auto runs = static_cast<double>(call.get(bootstraps));
    const auto regulators = static_cast<double>(candidates.regulators().size());
    const double pairs = regulators * (call.data().gene_count() - (regulators + 1) / 2);
    double total = 0;
    for (const auto& [pair, count] : counts) total += count;
    const boost::math::binomial chance(runs, total / (runs * pairs));
    const double level = call.get(significance) / static_cast<double>(counts.size());
    double needed = 1;
    while (needed < runs && cdf(complement(chance, needed)) > level) ++needed;
    for (const auto& [pair, count] : counts) network.link(pair, count / runs, count >= needed);
}

void run(Call& call) {
    const Candidates candidates(call.inputs());
    const NullStrengths null(call);
    Network network(call.data().gene_count());
    if (call.get(bootstraps) > 0) {
        link_recurring(call, candidates, count_links(call, candidates, null), network);
    } else {
        std::vector<SampleIndex> samples(call.data().sample_count());
        std::iota(samples.begin(), samples.end(), 0);
        for (const auto& [pair, information] : c3net(call, candidates, null, samples)) {
            network.link(pair, information, true);
        }
    }
    network.report(call, candidates);
}

}  // namespace

BNI_PLUGIN(.id = "bc3net",
           .summary = "Links each gene to its most informative partner, over bootstrap samples",
           .citation = "de Matos Simoes and Emmert-Streib (2012), PLoS ONE 7(3):e33624",
           .uses = BNI_NEEDS_PRIOR | BNI_NEEDS_STRUCTURE,
           .yields = BNI_YIELDS_EDGE_SCORES | BNI_YIELDS_STRUCTURE,
           .parameters = ranking::with_cut({estimator, bootstraps, significance}, edges_per_gene),
           .presets = {{"c3net", "C3NET (Altay and Emmert-Streib 2010)", "bootstraps=0"}},
           .run = run)

}  // namespace bni::bc3net
