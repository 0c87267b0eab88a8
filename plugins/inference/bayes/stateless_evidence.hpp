// The base of terms that keep nothing per chain.
#pragma once

#include <cmath>

#include "evidence.hpp"

namespace bni::bayes {

/// Answers the questions of ChainEvidence itself, for all chains.
class StatelessEvidence : public Evidence {
public:
    virtual void add_gains(Gene target, Genes base, Genes candidates,
                           std::span<float> gains) const = 0;
    virtual void add_graph_gains(Gene /*target*/, const Graph& /*graph*/, Genes /*candidates*/,
                                 std::span<float> /*gains*/) const {}

    [[nodiscard]] std::unique_ptr<ChainEvidence> start_chain() const final {
        return std::make_unique<Forwarder>(*this);
    }

private:
    class Forwarder final : public ChainEvidence {
    public:
        explicit Forwarder(const StatelessEvidence& term) : term_(term) {}
        void add_gains(Gene target, Genes base, Genes candidates, std::span<float> gains) override {
            term_.add_gains(target, base, candidates, gains);
        }
        void add_graph_gains(Gene target, const Graph& graph, Genes candidates,
                             std::span<float> gains) override {
            term_.add_graph_gains(target, graph, candidates, gains);
        }

    private:
        const StatelessEvidence& term_;
    };
};

inline constexpr double log_of_zero = -1e300;

/// log(exp(a) + exp(b))
[[nodiscard]] inline double log_sum(double a, double b) {
    constexpr double negligible = 20;
    const double distance = std::abs(a - b);
    return std::max(a, b) + (distance > negligible ? 0 : std::log(1 + std::exp(-distance)));
}

/// The set without its member at `position`.
[[nodiscard]] inline std::vector<Gene> all_but(Genes genes, std::size_t position) {
    std::vector<Gene> others(genes.begin(), genes.end());
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(position));
    return others;
}

}  // namespace bni::bayes
