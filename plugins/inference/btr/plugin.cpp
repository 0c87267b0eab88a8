// BTR: a swarm of models climbs towards rules whose asynchronous state space matches the samples.
#include <bni/activities.hpp>
#include <bni/candidates.hpp>
#include <bni/plugin.hpp>
#include <map>

#include "score.hpp"

namespace bni::btr {
namespace {

constexpr auto max_genes = count_parameter(
    "max_genes", 16, {1, 22}, "Refuse more genes than this; each one doubles the state space");
constexpr auto max_inputs =
    count_parameter("max_inputs", 6, {1, 22}, "Inputs of a rule beyond these are penalised");
constexpr auto self_loops = boolean_parameter("self_loops", false, "A gene may regulate itself");
constexpr auto basal = boolean_parameter(
    "basal", true, "A gene with inhibitors alone is on without them, and a constant one is held");
constexpr auto initial_source = choice_parameter(
    "initial", "first", "first random", "The initial state: the first sample, or a random one");
constexpr auto balance = real_parameter(
    "balance", 0, {0, 100}, "Weight of the penalty for states with as many zeros as ones");
constexpr auto coverage = real_parameter(
    "coverage", 1, {0, 100}, "Weight of the distance from each sample to the nearest state");
constexpr auto input_cost = real_parameter("input_cost", 0.001, {0, 1}, "The price of an input");
constexpr auto restarts = count_parameter("restarts", 100, {1, 1e5}, "Independent climbs");
constexpr auto steps = count_parameter("steps", 100, {1, 1e5}, "The most steps of a climb");
constexpr auto neighbours =
    count_parameter("neighbours", 1000, {1, 1e7}, "The most models that one step scores");
constexpr auto consensus = real_parameter(
    "consensus", 0, {0, 1},
    "Keep the terms found in more than this share of the best models; 0 keeps one best model");
constexpr auto effort = real_parameter(
    "effort", 0.5, {0, 1e6}, "Stop after about this many billion operations; 0 is no limit");

void check_size(const Call& call) {
    constexpr std::size_t most_pairs = std::size_t{1} << 28U;
    const std::size_t genes = call.data().gene_count();
    const std::size_t samples = call.data().sample_count();
    const std::string space = "it cannot hold the state space: " + std::to_string(genes) +
                              " genes have up to 2^" + std::to_string(genes) + " states";
    if (genes > call.get(max_genes)) {
        throw UnsupportedInput(space + ", and max_genes is " + std::to_string(call.get(max_genes)) +
                               ". Pick fewer genes, or a method such as bayes");
    }
    if (samples << genes > most_pairs) {
        throw UnsupportedInput(space + ", each to be ranked against " + std::to_string(samples) +
                               " samples. Pick fewer genes or samples");
    }
}

/// Models that tie for the least score.
struct Swarm {
    std::vector<Logic> models;
    double score = infinity;
    std::size_t work = 0;

    void offer(const Logic& logic, double value) {
        constexpr double tie = 1e-9;
        if (value < score - tie) {
            models.clear();
            score = value;
        }
        if (value <= score + tie) models.push_back(logic);
    }

    void drop_repeats() {
        std::ranges::sort(models);
        models.erase(std::unique(models.begin(), models.end()), models.end());
    }
};

class Climber {
public:
    Climber(const Call& call, const Candidates& candidates)
        : call_(call),
          genes_(call.data().gene_count()),
          settings_(score_settings(call, candidates)),
          scorer_(activities(call), genes_, settings_),
          allowed_(genes_),
          required_(genes_) {
        for (GeneIndex gene = 0; gene < genes_; ++gene) {
            if (is_held(gene)) continue;
            for (const GeneIndex input : candidates.of(gene, call.get(self_loops))) {
                allowed_[gene] |= only(input);
            }
            for (const GeneIndex input : candidates.required(gene)) required_[gene] |= only(input);
        }
    }

    [[nodiscard]] bool is_held(GeneIndex gene) const { return (settings_.held & only(gene)) != 0; }

    /// The first climb starts from the prior's edges, if there are any.
    [[nodiscard]] Swarm climb(std::size_t index, double budget) const {
        Random random = call_.random(index);
        const GeneSet state = initial_state(random);
        const Logic first = first_model(index == 0, random);
        Swarm swarm;
        swarm.offer(first, scorer_(first, state).value);
        constexpr double least_gain = 1e-6;
        for (std::size_t step = 0; step < call_.get(steps) && swarm.score > 0; ++step) {
            const double before = swarm.score;
            advance(swarm, state, budget, random);
            if (before - swarm.score < least_gain * before) break;
        }
        return swarm;
    }

private:
    struct Move {
        std::size_t model = 0;
        GeneIndex gene = 0;
        Terms terms;
    };

    static ScoreSettings score_settings(const Call& call, const Candidates& candidates) {
        ScoreSettings settings{.basal = call.get(basal),
                               .max_inputs = call.get(max_inputs),
                               .balance = call.get(balance),
                               .coverage = call.get(coverage),
                               .input_cost = call.get(input_cost)};
        for (GeneIndex gene = 0; settings.basal && gene < call.data().gene_count(); ++gene) {
            if (!varies(call.data().levels(gene)) && candidates.required(gene).empty()) {
                settings.held |= only(gene);
            }
        }
        return settings;
    }

    GeneSet initial_state(Random& random) const {
        const bool from_data = call_.get(initial_source) == "first";
        const double share = random.uniform(0.1, 0.9);
        GeneSet state = 0;
        for (GeneIndex gene = 0; gene < genes_; ++gene) {
            const BitColumn bits = call_.data().bits[gene];
            const bool drawn = from_data ? bit_at(bits, 0) : random.chance(share);
            if (is_held(gene) ? count_ones(bits) > 0 : drawn) state |= only(gene);
        }
        return state;
    }

    Logic first_model(bool from_prior, Random& random) const {
        Logic logic(genes_);
        const auto add = [&](GeneIndex gene, GeneIndex input, bool inhibits) {
            if ((allowed_[gene] & ~genes_in(logic[gene]) & only(input)) == 0) return;
            logic[gene].push_back({only(input), inhibits});
        };
        if (const Model* prior = call_.inputs().prior) {
            for (const Edge& edge : prior->edges) {
                if (!from_prior && (edge.flags & BNI_EDGE_REQUIRED) == 0) continue;
                add(edge.target, edge.regulator, edge.sign == BNI_SIGN_NEGATIVE);
            }
        }
        for (GeneIndex gene = 0; gene < genes_; ++gene) {
            std::vector<GeneIndex> inputs;
            for_each_one(allowed_[gene], [&](std::size_t input) { inputs.push_back(input); });
            if (logic[gene].empty() && !inputs.empty()) {
                const auto add_any = [&](bool inhibits) {
                    add(gene, inputs[random.below(inputs.size())], inhibits);
                };
                add_any(settings_.basal && random.coin());
                if (random.coin()) add_any(random.coin());
            }
            std::ranges::sort(logic[gene]);
        }
        return logic;
    }

    /// All neighbours of the swarm in random order, or a sample of them.
    std::vector<Move> moves_from(std::vector<Logic>& models, Random& random) const {
        const std::size_t limit = call_.get(neighbours);
        random.shuffle(models);
        std::vector<Move> moves;
        for (std::size_t model = 0; model < models.size() && moves.size() < limit; ++model) {
            for (GeneIndex gene = 0; gene < genes_; ++gene) {
                for (Terms& terms :
                     neighbours_of(models[model][gene], allowed_[gene], required_[gene])) {
                    moves.push_back({model, gene, std::move(terms)});
                }
            }
        }
        random.shuffle(moves);
        moves.resize(std::min(moves.size(), limit));
        return moves;
    }

    void advance(Swarm& swarm, GeneSet state, double budget, Random& random) const {
        std::vector<Logic> models = swarm.models;
        const std::vector<Move> moves = moves_from(models, random);
        // Work is counted between chunks, so that the threads have no say in where a run ends.
        constexpr std::size_t chunk = 64;
        std::vector<Logic> trials(chunk);
        std::vector<Score> scores(chunk);
        for (std::size_t first = 0; first < moves.size(); first += chunk) {
            if (static_cast<double>(swarm.work) > budget || call_.should_stop()) break;
            const std::size_t count = std::min(chunk, moves.size() - first);
            call_.parallel_for(count, [&](std::size_t i) {
                const Move& move = moves[first + i];
                trials[i] = models[move.model];
                trials[i][move.gene] = move.terms;
                scores[i] = scorer_(trials[i], state);
            });
            for (std::size_t i = 0; i < count; ++i) {
                swarm.offer(trials[i], scores[i].value);
                swarm.work += scores[i].work;
            }
        }
        swarm.drop_repeats();
    }

    const Call& call_;
    GeneIndex genes_;
    ScoreSettings settings_;
    Scorer scorer_;
    std::vector<GeneSet> allowed_;
    std::vector<GeneSet> required_;
};

Swarm best_of_climbs(const Call& call, const Climber& climber) {
    constexpr std::size_t climbs_at_once = 4;
    const std::size_t count = call.get(restarts);
    const double budget = call.get(effort) > 0 ? call.get(effort) * 1e9 : infinity;
    Swarm best;
    for (std::size_t first = 0; first < count; first += climbs_at_once) {
        std::vector<Swarm> swarms(std::min(climbs_at_once, count - first));
        const double share =
            (budget - static_cast<double>(best.work)) / static_cast<double>(swarms.size());
        call.parallel_for(swarms.size(),
                          [&](std::size_t i) { swarms[i] = climber.climb(first + i, share); });
        for (const Swarm& swarm : swarms) {
            for (const Logic& logic : swarm.models) best.offer(logic, swarm.score);
            best.work += swarm.work;
        }
        if (static_cast<double>(best.work) > budget) {
            call.note("the search ended at its limit of effort; a higher one may fit better");
            break;
        }
        if (call.progress(first + swarms.size(), count)) break;
    }
    best.drop_repeats();
    return best;
}

void run(Call& call) {
    check_size(call);
    const Climber climber(call, Candidates(call.inputs()));
    const Swarm best = best_of_climbs(call, climber);
    const double share = 1 / static_cast<double>(best.models.size());
    std::vector<Edge> edges;
    for (GeneIndex gene = 0; gene < call.data().gene_count(); ++gene) {
        std::map<Term, double> terms;
        std::map<GeneIndex, double> inputs;
        for (const Logic& logic : best.models) {
            for (const Term& term : logic[gene]) terms[term] += share;
            for_each_one(genes_in(logic[gene]), [&](std::size_t input) { inputs[input] += share; });
        }
        for (const auto& [input, score] : inputs) {
            edges.push_back({input, gene, std::min(score, 1.0), BNI_SIGN_UNKNOWN, 0});
        }
        Terms kept;
        for (const auto& [term, found] : terms) {
            if (found > call.get(consensus)) kept.push_back(term);
        }
        if (call.get(consensus) == 0) kept = best.models.front()[gene];
        call.add_rule(climber.is_held(gene)
                          ? constant_rule(gene, count_ones(call.data().bits[gene]) > 0)
                          : to_rule(gene, kept, call.get(basal)));
    }
    call.add_edges(edges);
    call.add_number("score", best.score);
}

}  // namespace

BNI_PLUGIN(.id = "btr",
           .summary = "Fits a small model's asynchronous state space to unordered samples or cells",
           .citation = "Lim et al. (2016), BMC Bioinformatics 17:355", .needs = BNI_NEEDS_BINARY,
           .uses = BNI_NEEDS_PRIOR | BNI_NEEDS_STRUCTURE,
           .yields = BNI_YIELDS_RULES | BNI_YIELDS_EDGE_SCORES,
           .parameters = {max_genes, max_inputs, self_loops, basal, initial_source, balance,
                          coverage, input_cost, restarts, steps, neighbours, consensus, effort,
                          binarised_parameter},
           .presets = {{"reference", "The score and the single climb of the R package BTR 1.2.4",
                        "basal=false initial=random balance=1 coverage=0 input_cost=0 restarts=1 "
                        "neighbours=1000000 consensus=0.3 effort=0"}},
           .run = run)

}  // namespace bni::btr
