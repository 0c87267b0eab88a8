// The best regulator sets that a search has found for one target.
#pragma once

#include <bni/fitting/examples.hpp>
#include <functional>
#include <set>

namespace bni::fitting {

/// How to choose among sets with the same error and size.
struct Ties {
    std::size_t kept = 1;
    bool random = false;  ///< else the lexicographically first
    /// A set that this refuses is not listed, but still rules out worse and larger ones.
    std::function<bool(GeneIndex target, const Genes& set)> admits = {};
};

/// The outcome does not depend on the order in which sets of one size are offered.
class Leaders {
public:
    Leaders(GeneIndex target, const Ties& ties, Word salt)
        : target_(target), ties_(&ties), salt_(salt) {}

    /// The errors that the leading sets save over the best constant rule.
    [[nodiscard]] Weight gain() const { return gain_; }
    /// The least gain with which a set of this size counts.
    [[nodiscard]] Weight needed(std::size_t size) const { return gain_ + (size > size_ ? 1 : 0); }
    /// How many admitted sets tie, listed or not.
    [[nodiscard]] std::size_t tied() const { return tied_; }

    /// Sizes must not fall from one call to the next.
    void offer(Genes set, Weight gain) {
        if (gain < needed(set.size())) return;
        if (gain > gain_) {
            sets_.clear();
            tied_ = 0;
        }
        gain_ = gain;
        size_ = set.size();
        std::ranges::sort(set);
        if (ties_->admits && !ties_->admits(target_, set)) return;
        ++tied_;
        const Word rank = ties_->random ? lot(set) : 0;
        sets_.emplace(rank, std::move(set));
        if (sets_.size() > ties_->kept) sets_.erase(std::prev(sets_.end()));
    }

    /// The chosen one first.
    [[nodiscard]] std::vector<Genes> sets() const {
        std::vector<Genes> sets;
        for (const auto& ranked : sets_) sets.push_back(ranked.second);
        return sets;
    }

private:
    /// A hash in the manner of SplitMix64 stands in for a draw, which would depend on the order.
    [[nodiscard]] Word lot(const Genes& set) const {
        Word hash = salt_;
        for (const GeneIndex gene : set) {
            hash = (hash ^ gene) * 0xBF58476D1CE4E5B9U;
            hash = (hash ^ (hash >> 27U)) * 0x94D049BB133111EBU;
            hash ^= hash >> 31U;
        }
        return hash;
    }

    GeneIndex target_;
    const Ties* ties_;
    Word salt_;
    Weight gain_ = -1;
    std::size_t size_ = 0;
    std::size_t tied_ = 0;
    std::set<std::pair<Word, Genes>> sets_;
};

}  // namespace bni::fitting
