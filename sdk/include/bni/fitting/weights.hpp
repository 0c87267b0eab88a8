// Weights of transitions as whole numbers, so that sums are exact and ties are real ties.
#pragma once

#include <algorithm>
#include <bni/bits.hpp>
#include <cmath>
#include <numeric>

namespace bni::fitting {

using Weight = std::int64_t;

/// One bit column per binary digit of the weights, which turns a weighted sum into bit counts.
class Weights {
public:
    struct Digit {
        Weight value = 1;
        std::vector<Word> rows;
    };

    explicit Weights(std::vector<Weight> of_rows) : of_rows_(std::move(of_rows)) {
        Word digits = 0;
        for (const Weight weight : of_rows_) digits |= static_cast<Word>(weight);
        for_each_one(digits, [&](std::size_t place) {
            Digit digit{Weight{1} << place, std::vector<Word>(words_for(of_rows_.size()))};
            for (std::size_t row = 0; row < of_rows_.size(); ++row) {
                set_bit(digit.rows, row, (of_rows_[row] & digit.value) != 0);
            }
            digits_.push_back(std::move(digit));
        });
    }

    [[nodiscard]] Weight operator[](std::size_t row) const { return of_rows_[row]; }
    [[nodiscard]] std::span<const Digit> digits() const { return digits_; }

    /// The weight of the rows in the column whose words `word_at(index)` gives.
    template <class WordAt>
    [[nodiscard]] Weight sum(WordAt&& word_at) const {
        Weight total = 0;
        for (const Digit& digit : digits_) {
            std::size_t count = 0;
            for (std::size_t w = 0; w < digit.rows.size(); ++w) {
                count += count_ones(word_at(w) & digit.rows[w]);
            }
            total += digit.value * static_cast<Weight>(count);
        }
        return total;
    }
    [[nodiscard]] Weight of(BitColumn rows) const {
        return sum([&](std::size_t w) { return rows[w]; });
    }
    [[nodiscard]] Weight of_both(BitColumn a, BitColumn b) const {
        return sum([&](std::size_t w) { return a[w] & b[w]; });
    }

private:
    std::vector<Weight> of_rows_;
    std::vector<Digit> digits_;
};

/// Whole numbers in the same proportions; all 1 if `weights` is empty. Their sum fits the 32-bit
/// lanes of the counting kernel, so a weight is rounded to about 4e-9 of the total.
[[nodiscard]] inline Weights whole_weights(std::span<const double> weights, std::size_t rows) {
    constexpr int sum_bits = 28;
    std::vector<Weight> whole(rows, 1);
    int exponent = 0;
    std::frexp(std::accumulate(weights.begin(), weights.end(), 0.0), &exponent);
    Weight divisor = 0;
    for (std::size_t row = 0; row < weights.size(); ++row) {
        whole[row] = std::llround(std::ldexp(weights[row], sum_bits - exponent));
        divisor = std::gcd(divisor, whole[row]);
    }
    for (Weight& weight : whole) weight /= std::max<Weight>(divisor, 1);
    return Weights(std::move(whole));
}

}  // namespace bni::fitting
