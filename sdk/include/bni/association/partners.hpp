// Finds each gene's most informative regulators.
#pragma once

#include <bni/association/profiles.hpp>
#include <bni/call.hpp>
#include <bni/candidates.hpp>

namespace bni::association {

/// Targets are searched in groups, so that one read of a regulator's profile serves a whole group.
inline constexpr GeneIndex group_size = 16;

[[nodiscard]] inline GeneIndex group_count(const Data& data) {
    return (data.gene_count() + group_size - 1) / group_size;
}

/// The best edges so far into one target.
class Shortlist {
public:
    explicit Shortlist(std::size_t length) : length_(length) {}

    /// Offer regulators in rising order: among equal scores the first stays.
    [[nodiscard]] bool admits(double score) const { return score > bar_; }

    void add(const Edge& edge) {
        edges_.push_back(edge);
        if (edges_.size() < 2 * length_) return;
        keep_best(edges_, length_);
        bar_ = std::ranges::min(edges_, {}, &Edge::score).score;
    }

    /// Best first.
    [[nodiscard]] std::vector<Edge> take() {
        keep_best(edges_, length_);
        sort_by_rank(edges_);
        return std::move(edges_);
    }

private:
    std::size_t length_;
    double bar_ = 0;
    std::vector<Edge> edges_;
};

/// Calls visit(target, edges) for each target of a group, with the `count` allowed edges of highest
/// positive strength, best first and scored by it.
template <class Visit>
void strongest_partners(const Call& call, const Profiles& profiles, const Candidates& candidates,
                        GeneIndex group, std::size_t count, Visit&& visit) {
    call.throw_if_stopped();
    const GeneIndex first = group * group_size;
    const GeneIndex end = std::min(first + group_size, call.data().gene_count());
    std::vector<Shortlist> lists(end - first, Shortlist(count));
    const auto offer = [&](GeneIndex regulator, GeneIndex target) {
        const double strength = profiles.strength(regulator, target);
        Shortlist& list = lists[target - first];
        if (list.admits(strength) && regulator != target && candidates.allows(regulator, target)) {
            list.add({regulator, target, strength, BNI_SIGN_UNKNOWN, 0});
        }
    };
    for (const GeneIndex regulator : candidates.regulators()) {
        for (GeneIndex target = first; target < end; ++target) offer(regulator, target);
    }
    for (GeneIndex target = first; target < end; ++target) {
        visit(target, lists[target - first].take());
    }
}

}  // namespace bni::association
