#include "annealing.hpp"

namespace bni::aten {
namespace {

/// Cuts several small draws from one random word, which is all that a step needs.
class Draws {
public:
    explicit Draws(Word word) : rest_(word) {}

    std::size_t below(std::size_t bound) {
        __extension__ using Wide = unsigned __int128;
        const Wide product = Wide{rest_} * bound;
        rest_ = static_cast<Word>(product);
        return static_cast<std::size_t>(product >> word_bits);
    }

private:
    Word rest_;
};

// A tree at these limits counts as full, like one with too many literals.
constexpr std::size_t max_terms = 32;
constexpr std::size_t max_term_size = 15;

struct Term {
    std::uint32_t size = 0;
    std::array<std::uint32_t, max_term_size> features{};

    [[nodiscard]] std::span<const std::uint32_t> members() const { return {features.data(), size}; }
};

enum class Move { delete_term, add_term, replace_feature, delete_feature, add_feature };

/// Each move as often as its share in twenty.
constexpr auto twenty_moves = [] {
    std::array<Move, 20> moves{};
    moves.fill(Move::replace_feature);
    moves[0] = Move::delete_term;
    for (std::size_t i = 1; i <= 3; ++i) {
        moves[i] = Move::add_term;
        moves[i + 3] = Move::delete_feature;
        moves[i + 6] = Move::add_feature;
    }
    return moves;
}();

class Tree {
public:
    Tree(const Features& features, BitColumn wanted, const Weights& weights,
         std::size_t max_literals, std::size_t first)
        : features_(features),
          weights_(weights),
          max_literals_(max_literals),
          wanted_(wanted.begin(), wanted.end()),
          wrong_(features.rows.stride()) {
        wanted_.resize(wrong_.size());
        Literal highest = 0;
        for (const Product& product : features.products)
            highest = std::max(highest, product.back());
        uses_.resize(highest + 1);
        terms_[0] = {1, {static_cast<std::uint32_t>(first)}};
        count_uses(terms_[0].features[0], 1);
    }

    /// Changes one term, which undo() restores and commit() settles. False if nothing changed.
    bool propose(Draws& draws) {
        const Move move = draw_move(draws);
        place_ = move == Move::add_term ? term_count_ : draws.below(term_count_);
        Term& term = terms_[place_];
        saved_ = term;
        removed_ = {};
        added_ = BNI_NONE;
        if (move == Move::delete_term) {
            removed_ = saved_.members();
            term.size = 0;
            return true;
        }
        if (move == Move::replace_feature || move == Move::delete_feature) {
            const std::size_t position = draws.below(term.size);
            removed_ = saved_.members().subspan(position, 1);
            term.features[position] = term.features[--term.size];
            if (move == Move::delete_feature) return true;
        }
        added_ = static_cast<std::uint32_t>(draws.below(features_.products.size()));
        bool refused = term.size == max_term_size;
        for (const std::uint32_t member : term.members())
            refused |= features_.clash(member, added_);
        if (refused) {
            undo();
        } else {
            term.features[term.size++] = added_;
        }
        return !refused;
    }

    void undo() { terms_[place_] = saved_; }

    void commit() {
        for (const std::uint32_t feature : removed_) count_uses(feature, -1);
        if (added_ != BNI_NONE) count_uses(added_, 1);
        term_count_ += place_ == term_count_ ? 1 : 0;
        if (terms_[place_].size == 0) {
            terms_[place_] = terms_[--term_count_];
            terms_[term_count_].size = 0;
        }
    }

    /// With any proposed change.
    [[nodiscard]] Weight error() {
        constexpr std::size_t line = 8;
        using Line = Word __attribute__((vector_size(line * sizeof(Word))));
        const auto line_at = [](const Word* words) { return reinterpret_cast<const Line*>(words); };
        const std::size_t stride = wrong_.size();
        const std::size_t terms = std::max(term_count_, place_ + 1);
        for (std::size_t first = 0; first < stride; first += line) {
            const Word* rows = &features_.rows.words[first];
            Line any{};
            for (const Term& term : std::span(terms_).first(terms)) {
                Line all = Line{} + broadcast(term.size != 0);
                for (const std::uint32_t feature : term.members())
                    all &= *line_at(rows + feature * stride);
                any |= all;
            }
            *reinterpret_cast<Line*>(&wrong_[first]) = any ^ *line_at(&wanted_[first]);
        }
        return weights_.of(wrong_);
    }

    [[nodiscard]] std::size_t literals() const { return literals_; }

    [[nodiscard]] std::vector<Product> products() const {
        std::vector<Product> products(term_count_);
        for (std::size_t i = 0; i < term_count_; ++i) {
            Product& product = products[i];
            for (const std::uint32_t feature : terms_[i].members()) {
                std::ranges::copy(features_.products[feature], std::back_inserter(product));
            }
            std::ranges::sort(product);
            product.erase(std::unique(product.begin(), product.end()), product.end());
        }
        return products;
    }

private:
    Move draw_move(Draws& draws) const {
        Move move = twenty_moves[draws.below(twenty_moves.size())];
        const bool coin = draws.below(2) != 0;
        const bool is_full = literals_ >= max_literals_ || term_count_ == max_terms;
        const bool has_one_term = term_count_ == 1;
        const Move shrinking = coin && !has_one_term ? Move::delete_term : Move::delete_feature;
        move = has_one_term && move == Move::delete_term ? Move::add_term : move;
        move = is_full ? shrinking : move;
        if (has_one_term && terms_[0].size == 1 && move != Move::add_term) {
            return coin ? Move::replace_feature : Move::add_feature;
        }
        return move;
    }

    void count_uses(std::uint32_t feature, int change) {
        for (const Literal literal : features_.products[feature]) {
            literals_ -= uses_[literal] != 0 ? 1 : 0;
            uses_[literal] += change;
            literals_ += uses_[literal] != 0 ? 1 : 0;
        }
    }

    const Features& features_;
    const Weights& weights_;
    std::size_t max_literals_;
    AlignedVector<Word> wanted_;
    AlignedVector<Word> wrong_;
    std::array<Term, max_terms> terms_{};  ///< empty from `term_count_` on
    std::size_t term_count_ = 1;
    std::vector<int> uses_;  ///< per literal
    std::size_t literals_ = 0;

    std::size_t place_ = 0;  ///< of the proposed change
    Term saved_;
    std::span<const std::uint32_t> removed_;
    std::uint32_t added_ = BNI_NONE;
};

}  // namespace

std::vector<Word> rows_of(const Examples& examples, const Product& product) {
    std::vector<Word> rows(examples.words(), all_ones);
    for (const Literal literal : product) {
        const BitColumn side = examples.before(literal / 2, literal % 2 == 0);
        for (std::size_t w = 0; w < rows.size(); ++w) rows[w] &= side[w];
    }
    return rows;
}

Features::Features(const Examples& examples, const fitting::Genes& genes) {
    for (const GeneIndex gene : genes) {
        products.push_back({2 * gene});
        products.push_back({2 * gene + 1});
    }
    fill_rows(examples);
}

Features::Features(const Examples& examples, std::vector<Product> given)
    : products(std::move(given)), clashes_(products.size(), products.size()) {
    for (std::size_t a = 0; a < products.size(); ++a) {
        for (std::size_t b = 0; b < products.size(); ++b) {
            const auto is_opposed = [&](Literal literal) {
                return std::ranges::binary_search(products[b], literal ^ 1U);
            };
            set_bit(clashes_[a], b, a == b || std::ranges::any_of(products[a], is_opposed));
        }
    }
    fill_rows(examples);
}

void Features::fill_rows(const Examples& examples) {
    rows = BitMatrix(products.size(), examples.rows());
    for (std::size_t i = 0; i < products.size(); ++i)
        std::ranges::copy(rows_of(examples, products[i]), rows[i].begin());
}

std::vector<Product> anneal(const Features& features, BitColumn wanted, const Weights& weights,
                            const Schedule& schedule, Random& random) {
    Tree tree(features, wanted, weights, schedule.max_literals,
              random.below(features.products.size()));
    const auto total = static_cast<double>(weights.sum([](std::size_t) { return all_ones; }));
    constexpr Weight not_counted = -1;
    Weight error = tree.error();
    std::pair best_score(error, tree.literals());
    std::vector<Product> best = tree.products();

    const auto stages =
        static_cast<std::size_t>(std::max<std::int64_t>(1, schedule.hottest - schedule.coldest));
    std::size_t step = 0;
    for (std::size_t stage = 0; stage < stages; ++stage) {
        const double temperature =
            std::pow(10.0, static_cast<double>(schedule.hottest) - static_cast<double>(stage));
        // An error rises by at most 1, so a draw below this accepts any move, and nothing is
        // counted.
        const double sure = schedule.keeps_best ? 0 : std::exp(-1 / temperature);
        const double per_error = 1 / (total * temperature);
        for (; step * stages < (stage + 1) * schedule.steps; ++step) {
            Draws draws(random.word());
            const double chance = static_cast<double>(draws.below(1U << 24U)) * 0x1p-24;
            if (chance >= sure && error == not_counted) error = tree.error();
            if (!tree.propose(draws)) continue;
            const Weight changed = chance < sure ? not_counted : tree.error();
            const double rise = static_cast<double>(changed - error) * per_error;
            // 1 - x <= exp(-x) <= 1 / (1 + x) settles most cases.
            if (chance >= sure && chance >= 1 - rise &&
                (chance * (1 + rise) >= 1 || chance >= std::exp(-rise))) {
                tree.undo();
                continue;
            }
            tree.commit();
            error = changed;
            if (schedule.keeps_best && std::pair(error, tree.literals()) < best_score) {
                best_score = {error, tree.literals()};
                best = tree.products();
            }
        }
    }
    return schedule.keeps_best ? best : tree.products();
}

}  // namespace bni::aten
