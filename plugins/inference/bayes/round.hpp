// What all chains of one round share.
#pragma once

#include <map>
#include <mutex>

#include "hub_prior.hpp"
#include "knowledge.hpp"

namespace bni::bayes {

/// Remembers the gains of the stateless terms, as chains come back to the same bases all the time.
class GainMemory {
public:
    explicit GainMemory(std::size_t genes)
        : shelves_(genes), floats_per_target_(max_floats / genes) {}

    /// Copies the gains if they are known.
    [[nodiscard]] bool recall(Gene target, const std::vector<Gene>& base, std::span<float> gains) {
        Shelf& shelf = shelves_[target];
        const std::scoped_lock lock(shelf.mutex);
        const auto found = shelf.gains.find(base);
        if (found == shelf.gains.end()) return false;
        std::ranges::copy(found->second, gains.begin());
        return true;
    }

    void keep(Gene target, const std::vector<Gene>& base, std::span<const float> gains) {
        Shelf& shelf = shelves_[target];
        const std::scoped_lock lock(shelf.mutex);
        if (shelf.gains.size() * (gains.size() + overhead) > floats_per_target_)
            shelf.gains.clear();
        shelf.gains.try_emplace(base, gains.begin(), gains.end());
    }

private:
    static constexpr std::size_t max_floats = std::size_t{1} << 26U;
    static constexpr std::size_t overhead = 36;  ///< of an entry, in floats

    struct Shelf {
        std::mutex mutex;
        std::map<std::vector<Gene>, std::vector<float>> gains;
    };
    std::vector<Shelf> shelves_;
    std::size_t floats_per_target_;
};

struct Round {
    const Terms& terms;
    const Knowledge& knowledge;
    const HubPrior& prior;
    const Graph& candidates;
    std::vector<std::vector<float>> support;  ///< Knowledge::support() of each candidate
    GainMemory memory;
    std::size_t max_parents = 0;
    double initial_heat = 1;
    std::size_t sweeps = 0;
};

}  // namespace bni::bayes
