#include "chain.hpp"

#include "kernels.hpp"

namespace bni::bayes {
namespace {

constexpr std::size_t moves_per_visit = 3;
constexpr double burn_in_share = 0.35;
constexpr double annealed_share = 0.7;  ///< of the burn-in
constexpr std::size_t samples_per_chain = 8;

// In a large network a few targets hardly change the prior, so a batch of them moves at once, each
// against the graph as it stood before the batch. The sizes never depend on the number of threads.
constexpr Gene largest_serial_network = 256;
constexpr Gene batches_per_sweep = 16;
constexpr Gene targets_per_walker = 16;
constexpr Gene max_walkers = 32;

struct ChainTerms {
    std::vector<std::unique_ptr<ChainEvidence>> stateless;
    std::vector<std::unique_ptr<ChainEvidence>> stateful;
};

/// Makes the moves of one target after another. One thread uses it at a time.
class Walker {
public:
    Walker(Round& round, const ChainTerms& terms, const CountedGraph& graph, const Random& random)
        : round_(round),
          terms_(terms),
          graph_(graph),
          prior_(round.prior, graph),
          random_(random) {}

    /// Moves `parents` on. Unless `sums` is empty, each move adds to it each candidate's
    /// probability.
    void visit(Gene target, double progress, std::vector<Gene>& parents, std::span<float> sums) {
        const Genes candidates = round_.candidates[target];
        for (std::vector<float>* buffer : {&gains_, &graph_gains_, &weights_}) {
            buffer->assign(candidates.size(), 0);
        }
        for (const auto* terms : {&terms_.stateless, &terms_.stateful}) {
            for (const auto& term : *terms) {
                term->add_graph_gains(target, graph_.parents(), candidates, graph_gains_);
            }
        }
        prior_.aim_at(target, candidates, round_.support[target], progress);
        const auto heat = static_cast<float>(std::lerp(round_.initial_heat, 1.0, progress));
        for (std::size_t move = 0; move < moves_per_visit; ++move) {
            drop_one_or_none(round_.knowledge.fixed(target), parents);
            for (const Gene parent : parents) {
                if (!sums.empty()) sums[position_of(candidates, parent)] += 1;
            }
            if (parents.size() < round_.max_parents) extend(target, heat, parents, sums);
            for (const auto& term : terms_.stateful) term->moved(target, parents, random_);
        }
    }

private:
    void drop_one_or_none(Genes fixed, std::vector<Gene>& parents) {
        std::size_t choice = random_.below(parents.size() - fixed.size() + 1);
        for (auto parent = parents.begin(); parent != parents.end(); ++parent) {
            if (holds(fixed, *parent) || choice-- > 0) continue;
            parents.erase(parent);
            return;
        }
    }

    void find_gains(Gene target, const std::vector<Gene>& base) {
        const Genes candidates = round_.candidates[target];
        std::ranges::fill(gains_, 0.0F);
        if (!terms_.stateless.empty() && !round_.memory.recall(target, base, gains_)) {
            for (const auto& term : terms_.stateless)
                term->add_gains(target, base, candidates, gains_);
            round_.memory.keep(target, base, gains_);
        }
        for (const auto& term : terms_.stateful) term->add_gains(target, base, candidates, gains_);
    }

    // A set of k free parents reaches this base in one of k + 1 ways to drop. Weighting each set by
    // that chance makes the draw an exact Gibbs step.
    void extend(Gene target, float heat, std::vector<Gene>& base, std::span<float> sums) {
        const Genes candidates = round_.candidates[target];
        find_gains(target, base);
        prior_.on_top_of(base, weights_);
        for (std::size_t i = 0; i < gains_.size(); ++i)
            gains_[i] = heat * gains_[i] + graph_gains_[i];
        for (const Gene parent : base) gains_[position_of(candidates, parent)] = impossible_gain;
        const auto free = static_cast<float>(base.size() - round_.knowledge.fixed(target).size());
        const Weighing weighing = weigh_by_gains(gains_, weights_);
        const float total = weighing.sum + weighing.unit * (free + 2) / (free + 1);

        const float share = 1 / total;
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += weights_[i] * share;
        float rest = static_cast<float>(random_.uniform()) * total;
        if (rest >= weighing.sum) return;
        for (std::size_t i = 0; i < weights_.size(); ++i) {
            rest -= weights_[i];
            if (rest < 0) return insert_gene(base, candidates[i]);
        }
    }

    Round& round_;
    const ChainTerms& terms_;
    const CountedGraph& graph_;
    PriorOdds prior_;
    Random random_;
    std::vector<float> gains_;
    std::vector<float> graph_gains_;
    std::vector<float> weights_;
};

class Chain {
public:
    Chain(const Call& call, Round& round, std::uint64_t number)
        : call_(call),
          genes_(round.knowledge.gene_count()),
          graph_(genes_),
          moved_(genes_),
          batch_(genes_ > largest_serial_network ? genes_ / batches_per_sweep : 1) {
        for (const auto& term : round.terms) {
            (term->traits().stateless ? terms_.stateless : terms_.stateful)
                .push_back(term->start_chain());
        }
        for (Gene target = 0; target < genes_; ++target) {
            graph_.set_parents(target, round.knowledge.fixed(target));
            sums_.emplace_back(round.candidates[target].size());
        }
        moved_ = graph_.parents();
        const Gene walkers = std::clamp<Gene>(batch_ / targets_per_walker, 1, max_walkers);
        for (Gene walker = 0; walker < walkers; ++walker) {
            walkers_.emplace_back(round, terms_, graph_,
                                  call.random(sampler_streams + number * max_walkers + walker));
        }
    }

    void sweep(double progress, bool counts) {
        const auto walkers = static_cast<Gene>(walkers_.size());
        for (Gene first = 0; first < genes_; first += batch_) {
            const Gene end = std::min(first + batch_, genes_);
            const auto walk = [&](Gene walker) {
                for (Gene target = first + walker; target < end; target += walkers) {
                    walkers_[walker].visit(target, progress, moved_[target],
                                           counts ? std::span(sums_[target]) : std::span<float>());
                }
            };
            if (walkers == 1) {
                walk(0);
            } else {
                call_.parallel_for(walkers, walk);
            }
            for (Gene target = first; target < end; ++target)
                graph_.set_parents(target, moved_[target]);
        }
    }

    [[nodiscard]] const Graph& graph() const { return graph_.parents(); }

    [[nodiscard]] std::vector<std::vector<float>> take_means(std::size_t counted_sweeps) {
        for (std::vector<float>& sums : sums_) {
            for (float& sum : sums) sum /= static_cast<float>(counted_sweeps * moves_per_visit);
        }
        return std::move(sums_);
    }

private:
    /// Leaves the low stream numbers to the terms and the rule fitters.
    static constexpr std::uint64_t sampler_streams = std::uint64_t{1} << 48U;

    const Call& call_;
    Gene genes_;
    ChainTerms terms_;
    CountedGraph graph_;
    Graph moved_;
    Gene batch_;
    std::vector<Walker> walkers_;
    std::vector<std::vector<float>> sums_;
};

}  // namespace

ChainResult run_chain(const Call& call, Round& round, std::uint64_t number,
                      const std::function<void()>& after_sweep) {
    Chain chain(call, round, number);
    const auto burn_in =
        static_cast<std::size_t>(burn_in_share * static_cast<double>(round.sweeps));
    const std::size_t counted = round.sweeps - burn_in;
    const double annealed = std::max(annealed_share * static_cast<double>(burn_in), 1.0);
    const std::size_t thinning = std::max<std::size_t>(counted / samples_per_chain, 1);
    ChainResult result;
    for (std::size_t sweep = 1; sweep <= round.sweeps; ++sweep) {
        chain.sweep(std::min(static_cast<double>(sweep) / annealed, 1.0), sweep > burn_in);
        if (sweep > burn_in && (round.sweeps - sweep) % thinning == 0) {
            result.samples.push_back(chain.graph());
        }
        after_sweep();
    }
    result.probabilities = chain.take_means(counted);
    return result;
}

}  // namespace bni::bayes
