// Mutual information between the levels of two genes, computed when it is asked for, so that no
// table of all pairs exists.
#pragma once

#include <array>
#include <bni/data.hpp>
#include <bni/dispatch.hpp>
#include <bni/parameters.hpp>
#include <bni/ranks.hpp>
#include <bni/spread.hpp>
#include <bni/table_information.hpp>
#include <cstring>

namespace bni::association {

inline constexpr auto estimator =
    choice_parameter("estimator", "pearson", "pearson spearman binned",
                     "Mutual information from a correlation, or from counts in bins");

/// Profiles are padded with zeros to a multiple of this.
inline constexpr std::size_t product_step = 16;

BNI_ALSO_FOR_AVX2 static double inner_product(const double* a, const double* b,
                                              std::size_t length) {
    constexpr std::size_t width = 4;
    using Reals = double __attribute__((vector_size(width * sizeof(double))));
    Reals sums[product_step / width] = {};
    for (std::size_t first = 0; first < length; first += product_step) {
        for (std::size_t i = 0; i < std::size(sums); ++i) {
            Reals x;
            Reals y;
            std::memcpy(&x, a + first + i * width, sizeof x);
            std::memcpy(&y, b + first + i * width, sizeof y);
            sums[i] += x * y;
        }
    }
    const Reals sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

/// Each gene's levels, in the form that the estimator compares.
class Profiles {
public:
    /// `kind` is a choice of `estimator`, and `level(gene, sample)` may be NaN.
    template <class Level>
    Profiles(std::string_view kind, GeneIndex genes, SampleIndex samples, Level&& level)
        : samples_(samples),
          stride_((samples + product_step - 1) / product_step * product_step),
          binned_(kind == "binned"),
          values_(genes * stride_),
          scales_(genes),
          bins_(genes) {
        for (GeneIndex gene = 0; gene < genes; ++gene) {
            const std::span<double> own(values_.data() + gene * stride_, samples);
            for (SampleIndex sample = 0; sample < samples; ++sample) {
                own[sample] = level(gene, sample);
            }
            if (binned_) {
                bins_[gene] = to_bins(own);
            } else {
                if (kind == "spearman") {
                    to_centred_ranks(own);
                } else {
                    standardise(own);
                }
                const double squares = inner_product(of(gene), of(gene), stride_);
                scales_[gene] = squares > 0 ? 1 / squares : 0;
            }
        }
    }

    /// Rises with the mutual information and is cheaper. It is exactly symmetric.
    [[nodiscard]] double strength(GeneIndex a, GeneIndex b) const {
        if (binned_) return binned_information(std::min(a, b), std::max(a, b));
        constexpr double nearly_one = 0.999999;  // keeps the information finite
        const double product = inner_product(of(a), of(b), stride_);
        return std::min(nearly_one, product * product * (scales_[a] * scales_[b]));
    }

    /// In nats. A squared correlation gives the information of two normal variables.
    [[nodiscard]] double information(double strength) const {
        return binned_ ? strength : -std::log1p(-strength) / 2;
    }

private:
    static constexpr std::size_t max_bins = 64;

    [[nodiscard]] const double* of(GeneIndex gene) const { return values_.data() + gene * stride_; }

    /// A missing level takes the mean, and so adds nothing to a product.
    static void standardise(std::span<double> levels) {
        const Spread spread(levels);
        const double scale = spread.squares > 0 ? 1 / std::sqrt(spread.squares) : 0;
        for (double& level : levels) level = std::isnan(level) ? 0 : (level - spread.mean) * scale;
    }

    /// Returns the number of bins. They hold equal shares, unless each level can have its own.
    static std::size_t to_bins(std::span<double> levels) {
        const std::size_t most = std::clamp<std::size_t>(
            static_cast<std::size_t>(std::sqrt(levels.size())), 2, max_bins);
        const std::vector<double> sorted = sorted_known(levels);
        std::vector<double> tops = sorted;
        tops.erase(std::unique(tops.begin(), tops.end()), tops.end());
        if (tops.size() > most) {
            tops.resize(most);
            for (std::size_t bin = 0; bin < most; ++bin) {
                tops[bin] = sorted[(bin + 1) * sorted.size() / most - 1];
            }
        }
        for (double& level : levels) {
            const auto bin = std::lower_bound(tops.begin(), tops.end(), level) - tops.begin();
            level = std::isnan(level) ? -1 : static_cast<double>(bin);
        }
        return tops.size();
    }

    /// Scaled by the share of samples in which both genes are known.
    [[nodiscard]] double binned_information(GeneIndex a, GeneIndex b) const {
        const std::size_t width = bins_[b];
        std::array<double, max_bins * max_bins> cells;
        std::array<double, max_bins> columns;
        const std::span<double> joint(cells.data(), bins_[a] * width);
        std::ranges::fill(joint, 0);
        for (SampleIndex sample = 0; sample < samples_; ++sample) {
            const auto row = static_cast<int>(of(a)[sample]);
            const auto column = static_cast<int>(of(b)[sample]);
            if (row >= 0 && column >= 0) ++joint[row * width + column];
        }
        return summed_information(joint, {columns.data(), width}) / samples_;
    }

    SampleIndex samples_;
    std::size_t stride_;
    bool binned_;
    AlignedVector<double> values_;
    std::vector<double> scales_;     ///< 1 over a gene's sum of squares, or 0 if it is constant
    std::vector<std::size_t> bins_;  ///< per gene
};

}  // namespace bni::association
