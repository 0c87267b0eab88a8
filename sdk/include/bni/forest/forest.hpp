// Regression forests (Breiman 2001; Geurts, Ernst and Wehenkel 2006) that measure how much each
// feature explains. They keep no trees, so they cannot predict.
#pragma once

#include <bni/forest/splits.hpp>
#include <limits>

namespace bni::forest {

struct Options {
    /// 0 is the square root of the number of candidates, rounded down.
    std::size_t features_per_split = 0;
    std::size_t max_depth = std::numeric_limits<std::size_t>::max();
    /// All rows and random thresholds, in place of a bootstrap sample and the best thresholds.
    bool extra_trees = false;
};

/// The forest of one response. For a 0/1 response the variance is half the Gini impurity, so this
/// is a classification forest too.
class Forest {
public:
    /// `response` has a value per row, and NaN leaves a row out. `features` is borrowed.
    Forest(const Features& features, std::span<const Feature> candidates,
           std::span<const double> response, Options options = {})
        : features_(features),
          options_(options),
          candidates_(candidates.begin(), candidates.end()),
          deck_(candidates_),
          splitter_(features) {
        for (Row row = 0; row < response.size(); ++row) {
            if (!std::isnan(response[row])) rows_.push_back({row, 1, response[row]});
        }
        std::size_t& tried = options_.features_per_split;
        if (tried == 0) tried = static_cast<std::size_t>(std::sqrt(candidates.size()));
        tried = std::min(tried, candidates.size());
        if (!candidates.empty()) removed_.resize(*std::ranges::max_element(candidates) + 1);
    }

    void grow_tree(Random& random) {
        if (rows_.empty() || deck_.empty()) return;
        ++trees_;
        draw_sample(random);
        pending_.push_back(node_of(sample_, 0));
        while (!pending_.empty()) {
            const Node node = pending_.back();
            pending_.pop_back();
            if (node.is_pure || node.depth == options_.max_depth) continue;
            if (const Cut cut = choose_cut(node, random); cut.exists()) divide(node, cut);
        }
    }

    /// Per candidate, the variance of the response that its cuts remove in the average tree.
    [[nodiscard]] std::vector<double> importances() const {
        const auto scale = static_cast<double>(std::max<std::size_t>(1, trees_ * rows_.size()));
        std::vector<double> result;
        for (const Feature feature : candidates_) result.push_back(removed_[feature] / scale);
        return result;
    }

private:
    struct Node {
        std::span<Member> members;
        std::size_t depth = 0;
        std::int32_t copies = 0;
        double mean = 0;
        bool is_pure = true;
    };

    static Node node_of(std::span<Member> members, std::size_t depth) {
        Node node{members, depth};
        for (const Member& member : members) {
            node.copies += member.copies;
            node.mean += member.copies * member.response;
            node.is_pure &= member.response == members[0].response;
        }
        node.mean /= node.copies;
        return node;
    }

    void draw_sample(Random& random) {
        sample_ = rows_;
        if (options_.extra_trees) return;
        for (Member& member : sample_) member.copies = 0;
        for (std::size_t draw = 0; draw < rows_.size(); ++draw) {
            ++sample_[random.below(rows_.size())].copies;
        }
        std::erase_if(sample_, [](const Member& member) { return member.copies == 0; });
    }

    /// Moves random features from the rest of the deck to its places `first` up to `end`.
    std::span<const Feature> deal(std::size_t first, std::size_t end, Random& random) {
        constexpr unsigned half = word_bits / 2;
        Word bits = 0;
        for (std::size_t place = first; place < end; ++place) {
            bits = (place - first) % 2 == 0 ? random.word() : bits >> half;
            const Word offset = ((bits & low_bits(half)) * (deck_.size() - place)) >> half;
            std::swap(deck_[place], deck_[place + offset]);
        }
        return std::span(deck_).subspan(first, end - first);
    }

    Cut choose_cut(const Node& node, Random& random) {
        // Every feature that parts two rows is as good as any other, and a third of nodes have two.
        const bool is_pair = node.members.size() == 2;
        const auto search = [&](std::span<const Feature> tried) {
            return options_.extra_trees ? splitter_.random_cut(tried, random)
                                        : splitter_.best_cut(tried);
        };
        Cut cut;
        std::size_t dealt = 0;
        if (!is_pair) {
            splitter_.enter(node.members, node.copies, node.mean);
            dealt = options_.features_per_split;
            cut = search(deal(0, dealt, random));
        }
        // While all features so far are constant here, the next one gets its turn.
        for (; !cut.exists() && dealt < deck_.size(); ++dealt) {
            const std::span<const Feature> next = deal(dealt, dealt + 1, random);
            cut = is_pair ? part_pair(node.members, next[0]) : search(next);
        }
        return cut;
    }

    [[nodiscard]] Cut part_pair(std::span<const Member> pair, Feature feature) const {
        const Rank one = features_.of_row(pair[0].row)[feature];
        const Rank other = features_.of_row(pair[1].row)[feature];
        return one == other ? Cut{} : Cut{feature, std::max(one, other), 0};
    }

    void divide(const Node& node, const Cut& cut) {
        const Rank* ranks = features_.of_feature(cut.feature);
        // std::partition would branch on a coin toss for every row.
        std::size_t left_size = 0;
        for (Member& member : node.members) {
            const bool goes_left = ranks[member.row] < cut.rank;
            std::swap(member, node.members[left_size]);
            left_size += static_cast<std::size_t>(goes_left);
        }
        const Node left = node_of(node.members.first(left_size), node.depth + 1);
        const Node right = node_of(node.members.subspan(left_size), node.depth + 1);
        const double gap = left.mean - right.mean;
        removed_[cut.feature] += gap * gap * left.copies * right.copies / node.copies;
        pending_.push_back(left);
        pending_.push_back(right);
    }

    const Features& features_;
    Options options_;
    std::vector<Feature> candidates_;
    std::vector<Feature> deck_;  ///< the candidates, as the last draw left them
    Splitter splitter_;
    std::vector<Member> rows_;
    std::vector<Member> sample_;
    std::vector<Node> pending_;
    std::vector<double> removed_;  ///< the sum of squares, by feature
    std::size_t trees_ = 0;
};

}  // namespace bni::forest
