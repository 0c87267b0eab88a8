// ATEN (Shi et al. 2020): ensembles of annealed AND/OR trees, whose most important terms become
// the features of the next round.
#include <bni/plugin.hpp>

#include "annealing.hpp"

namespace bni::aten {
namespace {

constexpr auto self = fitting::self_parameter(true);
constexpr auto trees = count_parameter("trees", 10, {1, 1000}, "Trees in the first round");
constexpr auto later_trees =
    count_parameter("later_trees", 5, {1, 1000}, "Trees in each later round");
constexpr auto rounds = count_parameter("rounds", 10, {1, 1000}, "The most rounds");
constexpr auto steps = count_parameter("steps", 5000, {1, 1e7}, "Annealing steps per tree");
constexpr auto hottest =
    integer_parameter("hottest", -1, {-9, 9}, "The first temperature, as a power of ten");
constexpr auto coldest = integer_parameter(
    "coldest", -4, {-10, 9}, "Cooling, by factors of ten, stops short of this power of ten");
constexpr auto max_literals = count_parameter(
    "max_literals", 5, {2, 64}, "A tree with this many distinct literals must shrink");
constexpr auto drop_rate = real_parameter("drop_rate", 0.2, {0, 1},
                                          "The share of the important terms that each round drops");
constexpr auto keep = choice_parameter(
    "keep", "best", "best last",
    "Take the best tree of a walk and prune the rule, or take the last tree as it is");

/// Sorted, without repeats and without the products that contain another.
std::vector<Product> absorbed(std::vector<Product> products) {
    std::ranges::sort(products);
    products.erase(std::unique(products.begin(), products.end()), products.end());
    std::vector<Product> kept;
    for (const Product& product : products) {
        const auto is_within = [&](const Product& other) {
            return &other != &product && std::ranges::includes(product, other);
        };
        if (std::ranges::none_of(products, is_within)) kept.push_back(product);
    }
    return kept;
}

class Search {
public:
    Search(const Call& call, const Examples& examples, GeneIndex target)
        : call_(call),
          examples_(examples),
          target_(target),
          random_(call.random(target)),
          schedule_{call.get(steps), call.get(hottest), call.get(coldest), call.get(max_literals),
                    call.get(keep) == "best"},
          all_(weighed(std::vector<Weight>(examples.rows(), 1))) {
        for (std::size_t row = 0; row < examples.rows(); ++row) {
            if (all_[row] > 0) usable_.push_back(row);
        }
    }

    /// The terms of the rule.
    std::vector<Product> run(const fitting::Genes& genes) {
        Features features(examples_, genes);
        for (std::size_t round = 0; round < call_.get(rounds); ++round) {
            std::vector<Ranked> ranked =
                rank_terms(features, call_.get(round == 0 ? trees : later_trees));
            if (ranked.empty()) break;
            const double kept =
                std::ceil((1 - call_.get(drop_rate)) * static_cast<double>(ranked.size()) - 1e-9);
            ranked.resize(std::max<std::size_t>(1, static_cast<std::size_t>(std::max(kept, 0.0))));
            Weight total = 0;
            bool any_new = round == 0;
            std::vector<Product> products;
            for (const Ranked& term : ranked) {
                total += term.importance;
                any_new |= std::ranges::count(features.products, term.product) == 0;
                products.push_back(term.product);
            }
            // One term with over 95% of the importance is the rule. The best tree can only improve
            // on it.
            if (!schedule_.keeps_best && 20 * ranked[0].importance > 19 * total)
                return {ranked[0].product};
            features = Features(examples_, std::move(products));
            if (ranked.size() <= 4 || !any_new) break;
        }
        std::vector<Product> terms = grow(features, all_);
        if (schedule_.keeps_best) {
            consider(terms);
            terms = pruned(best_);
        }
        return absorbed(std::move(terms));
    }

private:
    struct Ranked {
        Product product;
        Weight importance = 0;
    };

    /// The weights of the rows that can train the target, each taken so many times.
    [[nodiscard]] Weights weighed(std::vector<Weight> times) const {
        for (std::size_t row = 0; row < times.size(); ++row) {
            const bool usable = bit_at(examples_.after.on[target_], row) ||
                                bit_at(examples_.after.off[target_], row);
            times[row] *= usable ? examples_.weights[row] : 0;
        }
        return Weights(std::move(times));
    }

    std::vector<Product> grow(const Features& features, const Weights& weights) {
        call_.throw_if_stopped();
        return anneal(features, examples_.after.on[target_], weights, schedule_, random_);
    }

    [[nodiscard]] Weight error_of(std::span<const Product> terms, const Weights& weights) const {
        std::vector<Word> any(examples_.words());
        for (const Product& term : terms) {
            const std::vector<Word> rows = rows_of(examples_, term);
            for (std::size_t w = 0; w < any.size(); ++w) any[w] |= rows[w];
        }
        return weights.sum([&](std::size_t w) { return any[w] ^ examples_.after.on[target_][w]; });
    }

    /// One round: the terms whose removal from their trees adds errors out of the bag, best first.
    std::vector<Ranked> rank_terms(const Features& features, std::size_t tree_count) {
        std::vector<Weight> drawn(examples_.rows());
        for (std::size_t i = 0; i < usable_.size(); ++i)
            ++drawn[usable_[random_.below(usable_.size())]];
        const Weights bag = weighed(drawn);
        for (Weight& times : drawn) times = times == 0 ? 1 : 0;
        const Weights left_out = weighed(drawn);
        const Weights& test = left_out.digits().empty() ? all_ : left_out;

        std::vector<Ranked> ranked;
        for (std::size_t tree = 0; tree < tree_count; ++tree) {
            const std::vector<Product> terms = grow(features, bag);
            if (schedule_.keeps_best) consider(terms);
            const Weight error = error_of(terms, test);
            for (auto term = terms.begin(); term != terms.end(); ++term) {
                if (std::find(terms.begin(), term, *term) != term) continue;
                std::vector<Product> others = terms;
                std::erase(others, *term);
                auto entry = std::ranges::find(ranked, *term, &Ranked::product);
                if (entry == ranked.end()) entry = ranked.insert(entry, {*term});
                entry->importance += error_of(others, test) - error;
            }
        }
        std::erase_if(ranked, [](const Ranked& term) { return term.importance <= 0; });
        std::ranges::stable_sort(ranked, std::greater(), &Ranked::importance);
        return ranked;
    }

    /// A rule without errors is not lost because its terms were dropped in a later round.
    void consider(const std::vector<Product>& terms) {
        const Weight error = error_of(terms, all_);
        if (error >= least_) return;
        least_ = error;
        best_ = terms;
    }

    /// Without the terms and literals that save no error.
    [[nodiscard]] std::vector<Product> pruned(std::vector<Product> terms) const {
        const Weight error = error_of(terms, all_);
        for (std::size_t t = 0; t < terms.size(); ++t) {
            // The place after the last literal stands for the whole term.
            for (std::size_t place = terms[t].size() + 1; place-- > 0;) {
                std::vector<Product> smaller = terms;
                if (place == terms[t].size()) {
                    smaller.erase(smaller.begin() + static_cast<std::ptrdiff_t>(t));
                } else {
                    smaller[t].erase(smaller[t].begin() + static_cast<std::ptrdiff_t>(place));
                }
                if (error_of(smaller, all_) <= error) return pruned(std::move(smaller));
            }
        }
        return terms;
    }

    const Call& call_;
    const Examples& examples_;
    GeneIndex target_;
    Random random_;
    Schedule schedule_;
    Weights all_;
    std::vector<std::size_t> usable_;
    std::vector<Product> best_;
    Weight least_ = std::numeric_limits<Weight>::max();
};

Rule fit(const Call& call, const Examples& examples, GeneIndex target) {
    RuleBuilder rule(target);
    fitting::Genes genes = examples.required(target);
    // A required regulator is declared even if no term needs it.
    rule.inputs(genes);
    std::ranges::copy(examples.optional(target), std::back_inserter(genes));
    if (genes.empty() || examples.constant_error(target) == 0)
        return rule.finish(rule.constant(examples.majority(target)));
    std::vector<Operand> terms;
    for (const Product& product : Search(call, examples, target).run(genes)) {
        std::vector<Operand> literals;
        for (const Literal literal : product)
            literals.push_back(rule.input(literal / 2).equals(literal % 2 == 0));
        terms.push_back(rule.all_of(literals));
    }
    return rule.finish(rule.any_of(terms));
}

void run(Call& call) {
    if (call.get(coldest) > call.get(hottest))
        throw BadParameter("coldest must not exceed hottest");
    const Examples examples(call.inputs(), call.get(self));
    fit_each_gene(call, examples, [&](GeneIndex target) { return fit(call, examples, target); });
}

}  // namespace

BNI_PLUGIN(.id = "aten", .summary = "ATEN: ensembles of AND/OR trees, grown by simulated annealing",
           .citation = "Shi, Zhu, Tang, Parker and He (2020), Bioinformatics 36(2):578-585",
           .needs = BNI_NEEDS_BINARY, .uses = BNI_NEEDS_PRIOR | BNI_NEEDS_STRUCTURE,
           .yields = BNI_YIELDS_RULES,
           .parameters = {self, trees, later_trees, rounds, steps, hottest, coldest, max_literals,
                          drop_rate, keep},
           .presets = {{"review",
                        "The defaults of the ATEN package, for the study of Pušnik et al. (2022)",
                        "hottest=2 coldest=-2 keep=last"}},
           .run = run)

}  // namespace bni::aten
