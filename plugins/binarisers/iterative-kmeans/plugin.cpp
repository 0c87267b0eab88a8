#include <bni/clusters.hpp>
#include <bni/plugin.hpp>

namespace bni::iterative_kmeans {

constexpr auto depth =
    count_parameter("depth", 3, {1, 8}, "The first round has 2^depth clusters; 1 is plain k-means");

void run(Call& call) {
    const std::size_t first_count = std::size_t{1} << call.get(depth);
    binarise_genes(call, [&](SortedLevels levels, GeneIndex /*gene*/) {
        WeightedValues values = distinct_levels(levels);
        for (std::size_t count = first_count; count > 2; count /= 2) {
            values = cluster_means(values, count);
        }
        return GeneSplit{threshold_after(levels, lower_cluster_size(values))};
    });
}

BNI_PLUGIN(.id = "iterative-kmeans", .kind = BNI_KIND_BINARISER,
           .summary = "Merges each gene's levels into 8, 4 and then 2 clusters",
           .citation = "Berestovsky and Nakhleh, PLoS ONE 2013", .yields = BNI_YIELDS_DATA,
           .parameters = {depth}, .run = run)

}  // namespace bni::iterative_kmeans
