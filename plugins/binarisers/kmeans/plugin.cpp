#include <bni/clusters.hpp>
#include <bni/plugin.hpp>

namespace bni::kmeans {

constexpr auto starts = count_parameter(
    "starts", 0, {0, 1e6},
    "0 finds the best two clusters exactly; N keeps the best of N random starts of Lloyd's method");

/// The number of distinct values in the lower cluster once Lloyd's rounds have settled.
std::size_t settle(const WeightedValues& values, Random& random) {
    constexpr int most_rounds = 1000;
    const std::size_t size = values.size();
    const std::size_t first = random.below(size);
    const std::size_t second = (first + 1 + random.below(size - 1)) % size;
    const auto value = [&](std::size_t i) { return values.mean(i, i + 1); };
    double boundary = std::midpoint(value(first), value(second));
    std::size_t cut = std::min(first, second) + 1;
    for (int round = 0; round < most_rounds; ++round) {
        const std::size_t before = cut;
        while (cut + 1 < size && value(cut) <= boundary) ++cut;
        while (cut > 1 && value(cut - 1) > boundary) --cut;
        if (round > 0 && cut == before) break;
        boundary = std::midpoint(values.mean(0, cut), values.mean(cut, size));
    }
    return cut;
}

std::size_t best_of_starts(const WeightedValues& values, std::size_t count, Random random,
                           const Call& call) {
    std::size_t best = 0;
    double most = -infinity;
    for (std::size_t start = 0; start < count; ++start) {
        call.throw_if_stopped();
        const std::size_t cut = settle(values, random);
        const double gain = values.explained(0, cut) + values.explained(cut, values.size());
        if (gain > most || (gain == most && cut < best)) {
            most = gain;
            best = cut;
        }
    }
    return static_cast<std::size_t>(values.weight(0, best));
}

void run(Call& call) {
    const std::size_t start_count = call.get(starts);
    binarise_genes(call, [&](SortedLevels levels, GeneIndex gene) {
        const WeightedValues values = distinct_levels(levels);
        const std::size_t low = start_count == 0
                                    ? lower_cluster_size(values)
                                    : best_of_starts(values, start_count, call.random(gene), call);
        const double middle =
            std::midpoint(mean_of(levels.first(low)), mean_of(levels.subspan(low)));
        // Rounding must not move a level to the other cluster.
        const bool between = levels[low - 1] <= middle && middle < levels[low];
        return GeneSplit{between ? middle : threshold_after(levels, low)};
    });
}

BNI_PLUGIN(.id = "kmeans", .kind = BNI_KIND_BINARISER,
           .summary = "Splits each gene into the two clusters with the least squared error",
           .yields = BNI_YIELDS_DATA, .parameters = {starts}, .run = run)

}  // namespace bni::kmeans
