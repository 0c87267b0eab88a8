#include "score.hpp"

#include <cmath>
#include <numeric>

namespace bni::btr {
namespace {

/// The Manhattan distance of each pattern of some genes from each sample.
std::vector<float> distance_table(std::span<const double> levels, std::size_t samples) {
    const std::size_t genes = levels.size() / samples;
    std::vector<float> table(samples << genes);
    for (GeneSet pattern = 0; pattern < only(genes); ++pattern) {
        for (std::size_t gene = 0; gene < genes; ++gene) {
            const double value = (pattern >> gene) & 1U;
            for (std::size_t sample = 0; sample < samples; ++sample) {
                const double gap = std::abs(levels[gene * samples + sample] - value);
                if (!std::isnan(gap)) table[pattern * samples + sample] += static_cast<float>(gap);
            }
        }
    }
    return table;
}

/// Near 1 if the states have as many zeros as ones, as the whole state space has.
double balance_penalty(std::span<const GeneSet> states, std::size_t genes) {
    double ones = 0;
    for (const GeneSet state : states) ones += std::popcount(state);
    const double share = ones / static_cast<double>(states.size() * genes);
    if (share == 0 || share == 1) return 0;
    return std::exp(-(0.5 - share) * (0.5 - share) / (share * (1 - share)));
}

}  // namespace

Scorer::Scorer(std::span<const double> levels, std::size_t genes, ScoreSettings settings)
    : genes_(genes),
      samples_(levels.size() / genes),
      settings_(settings),
      low_genes_(genes / 2),
      halves_{distance_table(levels.first(low_genes_ * samples_), samples_),
              distance_table(levels.subspan(low_genes_ * samples_), samples_)},
      nearest_(only(genes)) {}

std::vector<GeneSet> Scorer::reachable(const Logic& logic, GeneSet initial) const {
    const Update update(logic, settings_.basal);
    std::vector<GeneSet> states{initial};
    std::vector<Word> seen(words_for(only(genes_)));
    set_bit(seen, initial);
    std::size_t found = 1;
    for (std::size_t i = 0; i < found; ++i) {
        if (states.size() < found + genes_) states.resize(2 * (found + genes_));
        const GeneSet state = states[i];
        // Whether a successor is new is hard to predict, so each is written and few are kept.
        for_each_one((update(state) ^ state) & ~settings_.held, [&](std::size_t gene) {
            const GeneSet next = state ^ only(gene);
            states[found] = next;
            found += bit_at(seen, next) ? 0 : 1;
            set_bit(seen, next);
        });
    }
    states.resize(found);
    return states;
}

std::array<const float*, 2> Scorer::distances_of(GeneSet state) const {
    return {&halves_[0][(state & low_bits(low_genes_)) * samples_],
            &halves_[1][(state >> low_genes_) * samples_]};
}

float Scorer::distance(GeneSet state, std::size_t sample) const {
    const auto [low, high] = distances_of(state);
    return low[sample] + high[sample];
}

void Scorer::rank_samples(GeneSet state) const {
    Nearest& entry = nearest_[state];
    if (entry.ready.load(std::memory_order_acquire)) return;
    std::call_once(entry.sorted, [&] {
        entry.samples.resize(samples_);
        std::iota(entry.samples.begin(), entry.samples.end(), 0);
        std::ranges::stable_sort(entry.samples, {},
                                 [&](std::uint32_t sample) { return distance(state, sample); });
        entry.ready.store(true, std::memory_order_release);
    });
}

double Scorer::assigned_distance(std::vector<GeneSet> states, std::size_t& work) const {
    for (const GeneSet state : states) rank_samples(state);
    std::vector<std::uint8_t> taken(samples_);
    std::size_t free = samples_;
    double total = 0;
    for (std::size_t round = 0; free > 0 && !states.empty(); ++round) {
        work += states.size();
        std::size_t waiting = 0;
        for (const GeneSet state : states) {
            const std::uint32_t sample = nearest_[state].samples[round];
            if (std::exchange(taken[sample], 1) != 0) {
                states[waiting++] = state;
                continue;
            }
            total += distance(state, sample);
            --free;
        }
        states.resize(waiting);
    }
    for (const GeneSet state : states) total += distance(state, nearest_[state].samples[0]);
    return total;
}

double Scorer::uncovered_distance(std::span<const GeneSet> states) const {
    std::vector<float> least(samples_, std::numeric_limits<float>::infinity());
    for (const GeneSet state : states) {
        const auto [low, high] = distances_of(state);
        for (std::size_t i = 0; i < samples_; ++i) least[i] = std::min(least[i], low[i] + high[i]);
    }
    return std::accumulate(least.begin(), least.end(), 0.0);
}

Score Scorer::operator()(const Logic& logic, GeneSet initial) const {
    const std::vector<GeneSet> states = reachable(logic, initial);
    Score score{.work = states.size() * genes_ + samples_};
    double per_gene = assigned_distance(states, score.work) / static_cast<double>(states.size());
    if (settings_.coverage > 0) {
        per_gene += settings_.coverage * uncovered_distance(states) / static_cast<double>(samples_);
        constexpr std::size_t samples_per_operation = 8;
        score.work += states.size() * samples_ / samples_per_operation;
    }
    const auto limit = static_cast<double>(settings_.max_inputs);
    for (const Terms& terms : logic) {
        const double inputs = std::popcount(genes_in(terms));
        per_gene += std::max(0.0, inputs - limit) / limit + settings_.input_cost * inputs;
    }
    score.value = per_gene / static_cast<double>(genes_) +
                  settings_.balance * balance_penalty(states, genes_);
    return score;
}

}  // namespace bni::btr
