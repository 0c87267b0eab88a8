#include <bni/binarise.hpp>
#include <bni/plugin.hpp>

namespace bni::scan_statistic {

constexpr auto window = real_parameter("window", 0.25, {0.001, 0.999},
                                       "The window's width, as a share of the gene's range");
constexpr auto significance = real_parameter(
    "significance", 0.1, {1e-300, 1}, "A gene is flagged unless some window's p is at most this");

/// The logarithm of p for each number of levels in a window, and infinity where it is too few to
/// count. The fullest windows of a large sample have a p far below the smallest double.
std::vector<double> log_p_values(std::size_t size, double width) {
    const auto n = static_cast<double>(size);
    std::vector<double> log_p(size + 1, infinity);
    // With X binomial: log P(X = k), and P(X >= k) / P(X = k).
    double log_mass = n * std::log(width);
    double tail = 1;
    for (std::size_t count = size; count > 2 && static_cast<double>(count) >= n * width - 1;
         --count) {
        const auto k = static_cast<double>(count);
        const double factor = k / width - n - 1 + 2 * tail;
        if (factor > 0) log_p[count] = log_mass + std::log(factor);
        if (factor > 0 && log_p[count] > 0) log_p[count] = std::log(0.99);
        const double ratio = (n - k + 1) / k * width / (1 - width);
        log_mass -= std::log(ratio);
        tail = 1 + tail * ratio;
    }
    return log_p;
}

struct Interval {
    double low = 0;
    double high = -infinity;
    double log_p = infinity;
};

/// The window that starts at each level.
std::vector<Interval> windows_of(SortedLevels levels, double width) {
    const std::vector<double> log_p = log_p_values(levels.size(), width);
    const double length = (levels.back() - levels.front()) * width;
    std::vector<Interval> windows;
    for (std::size_t first = 0, last = 0; first < levels.size(); ++first) {
        if (first > 0 && levels[first] == levels[first - 1]) continue;
        while (last < levels.size() && levels[last] <= levels[first] + length) ++last;
        windows.push_back({levels[first], levels[first] + length, log_p[last - first]});
    }
    return windows;
}

/// Joins the significant windows that overlap, and returns the first of those with the least p.
Interval densest_cluster(std::span<const Interval> windows, double level) {
    const double log_level = std::log(level);
    Interval best;
    Interval current;
    for (const Interval& next : windows) {
        if (next.log_p > log_level) continue;
        if (next.low > current.high) current = next;
        current.high = next.high;
        current.log_p = std::min(current.log_p, next.log_p);
        if (current.log_p < best.log_p || current.low == best.low) best = current;
    }
    return best;
}

GeneSplit split_beside_cluster(SortedLevels levels, double width, double level) {
    constexpr double relaxation = 0.05;
    const std::vector<Interval> windows = windows_of(levels, width);
    Interval cluster = densest_cluster(windows, level);
    const bool rejected = cluster.log_p == infinity;
    while (cluster.log_p == infinity) {
        if (level > 1) return {};
        level += relaxation;
        cluster = densest_cluster(windows, level);
    }
    const auto below = std::lower_bound(levels.begin(), levels.end(), cluster.low) - levels.begin();
    const auto above = levels.end() - std::upper_bound(levels.begin(), levels.end(), cluster.high);
    const auto cut = static_cast<std::size_t>(above > below ? std::ssize(levels) - above : below);
    return {cut == 0 ? std::nextafter(levels[0], -infinity) : threshold_after(levels, cut),
            rejected};
}

void run(Call& call) {
    const double width = call.get(window);
    const double level = call.get(significance);
    binarise_genes(call, [&](SortedLevels levels, GeneIndex /*gene*/) {
        return split_beside_cluster(levels, width, level);
    });
}

BNI_PLUGIN(.id = "scan-statistic", .kind = BNI_KIND_BINARISER,
           .summary = "Splits each gene beside its most significant cluster of levels",
           .citation = "Müssel, Hopfensitz and Kestler, Bioinformatics 2010",
           .yields = BNI_YIELDS_DATA, .parameters = {window, significance}, .run = run)

}  // namespace bni::scan_statistic
