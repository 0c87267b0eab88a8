// The genetic algorithm of Trinh and Kwon (2021): elites, one mutation per child, no crossover.
#pragma once

#include <bni/canalysing/fitness.hpp>
#include <unordered_set>

namespace bni::canalysing {

namespace parameter {
inline constexpr auto population =
    count_parameter("population", 20, {2, 10000}, "Networks in a generation");
inline constexpr auto elites =
    count_parameter("elites", 2, {1, 9999}, "Best networks that pass on unchanged");
inline constexpr auto parents =
    choice_parameter("parents", "elites", "elites roulette",
                     "Breed from the elites, or from all networks in proportion to their fitness");
inline constexpr auto start =
    choice_parameter("start", "fitted", "fitted random",
                     "Start from each gene's best one-step rule, or from random rules");
inline constexpr auto generations =
    count_parameter("generations", 5000, {0, 1e6}, "Stop after this many generations");
inline constexpr auto patience =
    count_parameter("patience", 200, {1, 1e6}, "Stop after this many generations without a gain");
inline constexpr auto least_gain = real_parameter(
    "least_gain", 0, {0, 1}, "The rise in one generation must exceed this to be a gain");
inline constexpr auto enough =
    real_parameter("enough", 1, {0, 1}, "Stop when the fitness reaches this");
inline constexpr auto settle_after = count_parameter(
    "settle_after", 0, {0, 1000},
    "Leave a gene alone once its consistency has stayed within 2% for this many generations; "
    "0 never does");
constexpr auto effort(double preset) {
    return real_parameter("effort", preset, {0, 1e6},
                          "Stop before this many billion rule inputs are evaluated; 0 is no limit");
}

/// A plugin's own parameters, followed by those of the search.
[[nodiscard]] inline std::vector<bni_parameter> with_search(std::vector<bni_parameter> own) {
    own.insert(own.end(), {population, elites, parents, start, generations, patience, least_gain,
                           enough, settle_after});
    return own;
}
}  // namespace parameter

/// Fitness is one minus (wrong values + edge_cost * edges) / values.
struct Objective {
    double values = 1;
    double edge_cost = 0;
    double effort = 0;

    [[nodiscard]] double fitness(const Individual& individual) const {
        const auto edges = static_cast<double>(individual.network.edge_count());
        return 1 - (individual.wrong_values() + edge_cost * edges) / std::max(values, 1.0);
    }
};

/// Finds the genes whose errors in the best network have hardly moved for a while.
class Settling {
public:
    Settling(std::size_t window, const Objective& objective, GeneIndex gene_count)
        : window_(window),
          band_(static_cast<Errors>(0.02 * one_error * objective.values / gene_count)),
          settled_(gene_count) {}

    [[nodiscard]] bool operator[](GeneIndex gene) const { return settled_[gene]; }

    void observe(const Individual& best) {
        if (window_ == 0) return;
        if (history_.size() == window_) history_.erase(history_.begin());
        history_.push_back(best.errors);
        if (history_.size() < window_) return;
        for (GeneIndex gene = 0; gene < settled_.size(); ++gene) {
            const auto of_gene = [gene](const std::vector<Errors>& errors) { return errors[gene]; };
            const auto [low, high] = std::ranges::minmax_element(history_, {}, of_gene);
            settled_[gene] = of_gene(*high) - of_gene(*low) <= band_;
        }
    }

private:
    std::size_t window_;
    Errors band_;
    std::vector<std::vector<Errors>> history_;
    std::vector<bool> settled_;
};

/// `Species` says what evolves. Any thread may call its members:
///   Member                        an Individual, or a type derived from it
///   can_mutate(network, gene)     whether the gene is worth drawing
///   mutate(layers, gene, random)  changes a copy of the gene's rule, or returns false
///   child(parent, gene, layers)   the scored Member with that rule; empty if it is infeasible
template <class Species>
class Evolution {
public:
    using Member = typename Species::Member;

    /// Streams below this are the caller's.
    static constexpr std::uint64_t first_stream = std::uint64_t{1} << 32U;

    /// `founders` are scored, and may be fewer than a generation.
    Evolution(Call& call, const Species& species, Objective objective, std::vector<Member> founders)
        : call_(call),
          species_(species),
          objective_(objective),
          size_(call.get(parameter::population)),
          elites_(call.get(parameter::elites)),
          from_elites_(call.get(parameter::parents) == "elites"),
          settled_(call.get(parameter::settle_after), objective, call.data().gene_count()) {
        if (elites_ >= size_) throw BadParameter("elites must be fewer than population");
        admit(std::move(founders));
    }

    /// Returns the fittest network, and reports its `fitness` and the `generations` taken.
    Member run() {
        const std::size_t limit = call_.get(parameter::generations);
        const std::size_t patience = call_.get(parameter::patience);
        const double least_gain = call_.get(parameter::least_gain);
        const double enough = call_.get(parameter::enough);
        double record = ranks_.front().fitness;
        std::size_t generation = 0;
        for (std::size_t stalled = 0; generation < limit && stalled < patience; ++generation) {
            if (record >= enough || !affordable() || call_.progress(generation, limit)) break;
            if (!advance(generation)) break;
            const double before = std::exchange(record, ranks_.front().fitness);
            stalled = record > before + least_gain ? 0 : stalled + 1;
        }
        Member& best = members_[ranks_.front().member];
        call_.add_number("fitness", ranks_.front().fitness);
        call_.add_number("generations", static_cast<double>(generation));
        if (best.truncated) {
            call_.note(
                "some simulations found no cycle in 4096 steps, and were scored on the "
                "256 states that followed");
        }
        return std::move(best);
    }

private:
    struct Rank {
        std::size_t member = 0;
        double fitness = 0;
    };

    [[nodiscard]] bool affordable() const {
        const double next = work_per_child_ * static_cast<double>(size_ - elites_);
        return objective_.effort == 0 || work_ + next <= objective_.effort * 1e9;
    }

    /// False if no parent has a new child.
    bool advance(std::size_t generation) {
        std::vector<double> chances;
        for (const Rank& rank : ranks_) {
            if (from_elites_ && chances.size() == elites_) break;
            chances.push_back(std::max(rank.fitness, 0.0));
        }
        std::vector<std::optional<Member>> births(size_ - elites_);
        call_.parallel_for(births.size(), [&](std::size_t slot) {
            Random random = call_.random(first_stream + generation * size_ + slot);
            // The few parents that a slot tries bound the time spent on an exhausted population.
            constexpr int parents_tried = 4;
            for (int tried = 0; tried < parents_tried && !births[slot]; ++tried) {
                births[slot] = child_of(members_[ranks_[random.weighted(chances)].member], random);
            }
        });
        std::vector<Member> children;
        for (std::optional<Member>& birth : births) {
            if (birth && seen_.insert(birth->network.hash()).second) {
                children.push_back(std::move(*birth));
            }
        }
        if (children.empty()) return false;
        admit(std::move(children));
        return true;
    }

    [[nodiscard]] std::optional<Member> child_of(const Member& parent, Random& random) const {
        const Network& network = parent.network;
        std::vector<GeneIndex> eligible(network.gene_count());
        std::size_t count = 0;
        for (GeneIndex gene = 0; gene < network.gene_count(); ++gene) {
            // Where edges cost, a gene without errors can still gain by losing one.
            const bool can_gain = parent.errors[gene] > 0 ||
                                  (objective_.edge_cost > 0 && !network.rule(gene).empty() &&
                                   !network.rule(gene).back().fixed);
            eligible[count] = gene;
            count += can_gain && !settled_[gene] && species_.can_mutate(network, gene) ? 1 : 0;
        }
        eligible.resize(count);
        constexpr int draws = 100;
        for (int draw = 0; draw < draws && !eligible.empty(); ++draw) {
            const GeneIndex gene = eligible[random.below(eligible.size())];
            // A mutation that does not apply is drawn again, so that all genes stay equally likely.
            constexpr int mutations_tried = 50;
            Layers layers = network.copy_of_rule(gene);
            int tried = 0;
            while (tried < mutations_tried && !species_.mutate(layers, gene, random)) ++tried;
            if (tried == mutations_tried) continue;
            if (seen_.contains(network.hash_with(gene, layers))) continue;
            if (auto child = species_.child(parent, gene, layers)) return child;
        }
        return std::nullopt;
    }

    /// The next generation is the newcomers and the elites. Newcomers win ties, which lets the
    /// search cross plateaus.
    void admit(std::vector<Member> next) {
        double work = 0;
        for (const Member& member : next) {
            seen_.insert(member.network.hash());
            work += static_cast<double>(member.work);
        }
        work_ += work;
        work_per_child_ = work / static_cast<double>(next.size());
        const std::size_t kept = std::min(elites_, ranks_.size());
        for (const Rank& rank : std::span(ranks_).first(kept)) {
            next.push_back(std::move(members_[rank.member]));
        }
        members_ = std::move(next);
        ranks_.clear();
        for (const Member& member : members_) {
            ranks_.push_back({ranks_.size(), objective_.fitness(member)});
        }
        std::ranges::stable_sort(ranks_, std::greater{}, &Rank::fitness);
        settled_.observe(members_[ranks_.front().member]);
    }

    Call& call_;
    const Species& species_;
    Objective objective_;
    std::size_t size_;
    std::size_t elites_;
    bool from_elites_;
    Settling settled_;
    std::vector<Member> members_;
    std::vector<Rank> ranks_;  ///< fittest first
    std::unordered_set<std::uint64_t> seen_;
    double work_ = 0;
    double work_per_child_ = 0;
};

}  // namespace bni::canalysing
