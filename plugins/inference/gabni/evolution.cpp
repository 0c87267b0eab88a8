#include "evolution.hpp"

namespace bni::gabni {
namespace {

class Population {
public:
    /// The first `free` of `genes` may come and go; the others are required.
    Population(const Examples& examples, GeneIndex target, const Genes& genes, std::size_t free,
               const Settings& settings, const Random& random)
        : settings_(settings),
          random_(random),
          free_(free),
          error_(examples, target, genes),
          error_cost_(settings.gamma / static_cast<double>(examples.total(target))),
          log_unchanged_(std::log1p(-settings.mutation)),
          members_(settings.population, genes.size()),
          children_(2, genes.size()),
          fitness_(settings.population) {
        std::vector<std::size_t> order(free);
        std::iota(order.begin(), order.end(), 0);
        for (std::size_t member = 0; member < settings.population; ++member) {
            const std::span<Word> set = members_[member];
            for (std::size_t i = free; i < genes.size(); ++i) set_bit(set, i);
            if (member == 0 && !settings.hint.empty()) {
                for (std::size_t i = 0; i < free; ++i)
                    set_bit(set, i, std::ranges::count(settings.hint, genes[i]) != 0);
            } else {
                const std::size_t size =
                    1 + random_.below(std::min(free, settings.largest_founder));
                for (std::size_t i = 0; i < size; ++i) {
                    std::swap(order[i], order[i + random_.below(free - i)]);
                    set_bit(set, order[i]);
                }
            }
            fitness_[member] = fitness_of(set, 0);
        }
        range_ = std::ranges::minmax(fitness_);
        to_mutation_ = gap();
    }

    /// One generation: two parents, and a child in the place of each that it beats.
    void mate() {
        std::array<std::size_t, 2> parents{draw(), draw()};
        while (parents[1] == parents[0]) parents[1] = draw();
        for (std::size_t w = 0; w < children_[0].size(); ++w) {
            const Word exchanged =
                (members_[parents[0]][w] ^ members_[parents[1]][w]) & random_.word();
            for (const std::size_t i : {0, 1})
                children_[i][w] = members_[parents[i]][w] ^ exchanged;
        }
        for (const std::size_t i : {0, 1}) {
            const std::span<Word> child = children_[i];
            for (; to_mutation_ < free_; to_mutation_ += 1 + gap())
                set_bit(child, to_mutation_, !bit_at(child, to_mutation_));
            to_mutation_ -= free_;
            if (std::ranges::equal(child, members_[parents[i]])) continue;
            const double fitness = fitness_of(child, fitness_[parents[i]]);
            if (fitness <= fitness_[parents[i]]) continue;
            std::ranges::copy(child, members_[parents[i]].begin());
            const bool was_worst = std::exchange(fitness_[parents[i]], fitness) == range_.min;
            range_.max = std::max(range_.max, fitness);
            if (was_worst) range_.min = std::ranges::min(fitness_);
        }
    }

    [[nodiscard]] BitColumn fittest() const {
        return members_[static_cast<std::size_t>(std::ranges::max_element(fitness_) -
                                                 fitness_.begin())];
    }

private:
    /// Exact where it exceeds `to_beat`.
    double fitness_of(BitColumn set, double to_beat) {
        const auto size = static_cast<double>(count_ones(set));
        if (size == 0 || size * to_beat >= 1) return 0;
        constexpr double any_error = 1e15;
        const double limit = to_beat > 0 ? (1 / to_beat - size) / error_cost_ + 1 : any_error;
        const Weight error = error_(set, static_cast<Weight>(std::min(limit, any_error)));
        return 1 / (error_cost_ * static_cast<double>(error) + size);
    }

    /// A roulette whose weights rise from 1 to the pressure, drawn by rejection.
    std::size_t draw() {
        const double span = range_.max - range_.min;
        while (true) {
            const std::size_t member = random_.below(fitness_.size());
            const double rank = span > 0 ? (fitness_[member] - range_.min) / span : 1;
            if (random_.uniform(0, settings_.pressure) < 1 + (settings_.pressure - 1) * rank)
                return member;
        }
    }

    /// The bits that pass before the next mutation.
    std::size_t gap() {
        constexpr double never = 1e18;
        if (settings_.mutation == 0) return static_cast<std::size_t>(never);
        return static_cast<std::size_t>(
            std::min(never, std::log(1 - random_.uniform()) / log_unchanged_));
    }

    const Settings& settings_;
    Random random_;
    std::size_t free_;
    TableError error_;
    double error_cost_;
    double log_unchanged_;
    BitMatrix members_;
    BitMatrix children_;
    std::vector<double> fitness_;
    std::ranges::minmax_result<double> range_{};
    std::size_t to_mutation_ = 0;
};

}  // namespace

Genes evolve(const Call& call, const Examples& examples, GeneIndex target, const Genes& candidates,
             const Settings& settings) {
    Genes genes = candidates;
    std::ranges::copy(examples.required(target), std::back_inserter(genes));
    Population population(examples, target, genes, candidates.size(), settings,
                          call.random(target));
    for (std::size_t generation = 0; generation < settings.generations; ++generation) {
        if (generation % 256 == 0) call.throw_if_stopped();
        population.mate();
    }
    Genes chosen;
    const BitColumn fittest = population.fittest();
    for (std::size_t i = 0; i < genes.size(); ++i) {
        if (bit_at(fittest, i)) chosen.push_back(genes[i]);
    }
    return chosen;
}

}  // namespace bni::gabni
