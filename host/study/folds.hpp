// Splits data into a part to train on and a part to test on.
#pragma once

#include <bni/data.hpp>

namespace bni {

struct Validation {
    bool holds_out = false;
    std::size_t folds = 0;  ///< 0 for as many as there are series
};

/// Series by index. Without validation both parts are all of them.
struct Fold {
    std::vector<std::uint32_t> training;
    std::vector<std::uint32_t> test;
};

/// Time series are held out if there are any, and else steady states; replicates go together. A
/// wild type is in every part that has a mutant of it. Throws InputError if there are too few.
class Folds {
public:
    Folds(const Data& data, const Validation& validation);

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] Fold operator[](std::size_t fold) const;

private:
    std::vector<Series> series_;
    std::vector<std::uint32_t> fold_of_;  ///< BNI_NONE for a series that is never held out
    std::size_t count_ = 1;
};

/// A bit for each sample of the given series.
[[nodiscard]] std::vector<Word> sample_mask(const Data& data,
                                            std::span<const std::uint32_t> series);

/// Runs neighbouring unperturbed time series together, false junctions and all, as the review of
/// Pušnik et al. (2022) did.
void join_series(Data& data);

}  // namespace bni
