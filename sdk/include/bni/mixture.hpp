// A mixture of two normal distributions, fitted to one gene.
#pragma once

#include <bni/clusters.hpp>

namespace bni {

class Mixture {
public:
    /// On the gene's UnitScale.
    struct Component {
        double share = 0;
        double mean = 0;
        double variance = 0;
    };

    /// Expectation-maximisation from the exact two-means split, so it needs no random start.
    Mixture(SortedLevels levels, bool tied_variances) : unit_(levels), tied_(tied_variances) {
        constexpr int most_rounds = 500;
        constexpr double least_gain = 1e-8;
        std::vector<double> values(levels.size());
        std::transform(levels.begin(), levels.end(), values.begin(), unit_);
        const std::size_t low_count = lower_cluster_size(distinct_levels(levels));
        Moments high_part;
        for (std::size_t i = 0; i < values.size(); ++i) {
            all_.add(values[i], 1);
            high_part.add(values[i], i < low_count ? 0 : 1);
        }
        maximise(high_part);
        double last = -infinity;
        for (int round = 0; round < most_rounds; ++round) {
            const double likelihood = expect(values, high_part);
            if (likelihood - last < least_gain || !maximise(high_part)) break;
            last = likelihood;
        }
        if (low.mean > high.mean) std::swap(low, high);
    }

    /// A level is 1 or 0 if the posterior of that component passes 0.5 and reaches `confidence`.
    /// There is a threshold unless the wider component also takes the far side of the other.
    [[nodiscard]] GeneSplit split(SortedLevels levels, double confidence) const {
        const auto odds = [unit = unit_, of_high = LogDensity(high), of_low = LogDensity(low)](
                              double level) { return of_high(unit(level)) - of_low(unit(level)); };
        const auto is_low = [&](double level) { return !(odds(level) > 0); };
        GeneSplit result;
        if (is_low(levels.front()) && !is_low(levels.back())) {
            double above = levels.back();
            result.threshold = levels.front();
            for (int halving = 0; halving < std::numeric_limits<double>::digits; ++halving) {
                const double middle = std::midpoint(result.threshold, above);
                (is_low(middle) ? result.threshold : above) = middle;
            }
        }
        const double needed = std::log(confidence / (1 - confidence));
        if (needed > 0 || std::isnan(result.threshold)) {
            result.label = [odds, needed](double level) {
                const double evidence = odds(level);
                return std::abs(evidence) < needed ? std::nullopt : std::optional(evidence > 0);
            };
        }
        return result;
    }

    Component low;
    Component high;

private:
    struct Moments {
        double weight = 0;
        double sum = 0;
        double squares = 0;

        void add(double value, double its_weight) {
            weight += its_weight;
            sum += its_weight * value;
            squares += its_weight * value * value;
        }
        [[nodiscard]] double variance() const {
            return std::max(0.0, (squares - sum * sum / weight) / weight);
        }
    };

    /// Of a value and its component together, but for a constant.
    struct LogDensity {
        double mean;
        double peak;
        double curvature;

        explicit LogDensity(const Component& of)
            : mean(of.mean),
              peak(std::log(of.share) - std::log(of.variance) / 2),
              curvature(0.5 / of.variance) {}
        double operator()(double value) const {
            return peak - curvature * (value - mean) * (value - mean);
        }
    };

    /// Shares the values out, and returns their mean log-likelihood.
    double expect(std::span<const double> values, Moments& high_part) const {
        const LogDensity of_low(low);
        const LogDensity of_high(high);
        high_part = {};
        double likelihood = 0;
        // Factors from 1 to 2 are multiplied up, which saves nearly all the logarithms.
        constexpr double largest_product = 1e300;
        double product = 1;
        for (const double value : values) {
            const double as_low = of_low(value);
            const double as_high = of_high(value);
            const double lesser = std::exp(-std::abs(as_high - as_low));
            high_part.add(value, (as_high > as_low ? 1 : lesser) / (1 + lesser));
            likelihood += std::max(as_low, as_high);
            product *= 1 + lesser;
            if (product > largest_product) likelihood += std::log(std::exchange(product, 1));
        }
        return (likelihood + std::log(product)) / all_.weight;
    }

    /// False, and no change, if a component has lost all its values.
    bool maximise(const Moments& high_part) {
        const Moments low_part{all_.weight - high_part.weight, all_.sum - high_part.sum,
                               all_.squares - high_part.squares};
        constexpr double least_weight = 1e-6;
        if (std::min(low_part.weight, high_part.weight) < least_weight) return false;
        // A component on equal values would otherwise have an infinite density.
        const double floor = 1e-6 * all_.variance();
        const auto component = [&](const Moments& part) {
            return Component{part.weight / all_.weight, part.sum / part.weight,
                             part.variance() + floor};
        };
        low = component(low_part);
        high = component(high_part);
        if (tied_)
            low.variance = high.variance = std::lerp(low.variance, high.variance, high.share);
        return true;
    }

    UnitScale unit_;
    bool tied_;
    Moments all_;
};

}  // namespace bni
