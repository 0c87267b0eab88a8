// Random streams. The distributions are the SDK's own, because the standard library's differ
// between implementations and a seed must mean the same everywhere.
#pragma once

#include <bni/plugin.h>

#include <array>
#include <bni/bits.hpp>
#include <cmath>
#include <utility>

namespace bni {

/// One stream of the host's counter-based generator. Get it from Call::random().
class Random {
public:
    using Source = decltype(bni_host::random);

    Random(Source source, bni_call* call, std::uint64_t stream)
        : source_(source), call_(call), stream_(stream) {}

    /// 64 fair bits.
    Word word() {
        if (position_ % buffer_.size() == 0) {
            source_(call_, stream_, position_, buffer_.data(), buffer_.size());
        }
        return buffer_[position_++ % buffer_.size()];
    }

    /// In [0, 1).
    double uniform() { return static_cast<double>(word() >> 11U) * 0x1p-53; }
    double uniform(double low, double high) { return low + (high - low) * uniform(); }
    bool chance(double probability) { return uniform() < probability; }
    bool coin() { return (word() & 1U) != 0; }

    /// In 0..bound-1. The bias is below bound / 2^64, so no draw is rejected.
    template <class Integer>
    Integer below(Integer bound) {
        __extension__ using Wide = unsigned __int128;
        return static_cast<Integer>((Wide{word()} * static_cast<Word>(bound)) >> word_bits);
    }

    /// Standard normal, by Marsaglia's polar method, which gives two at a time.
    double normal() {
        if (std::exchange(has_spare_, false)) return spare_;
        double x = 0;
        double square = 0;
        do {
            x = uniform(-1, 1);
            spare_ = uniform(-1, 1);
            square = x * x + spare_ * spare_;
        } while (square >= 1 || square == 0);
        const double scale = std::sqrt(-2 * std::log(square) / square);
        spare_ *= scale;
        has_spare_ = true;
        return x * scale;
    }

    /// An index with probability in proportion to its weight; uniform if all weights are 0.
    std::size_t weighted(std::span<const double> weights) {
        double total = 0;
        for (const double weight : weights) total += weight;
        if (!(total > 0)) return below(weights.size());
        double rest = uniform() * total;
        std::size_t chosen = 0;
        for (std::size_t i = 0; i < weights.size() && rest >= 0; ++i) {
            if (weights[i] > 0) chosen = i;
            rest -= weights[i];
        }
        return chosen;
    }

    template <class Range>
    void shuffle(Range&& items) {
        for (std::size_t i = std::size(items); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
    }

private:
    Source source_;
    bni_call* call_;
    std::uint64_t stream_;
    std::uint64_t position_ = 0;
    std::array<Word, 32> buffer_{};
    double spare_ = 0;
    bool has_spare_ = false;
};

}  // namespace bni
