#include <bni/plugin.hpp>

#include "votes.hpp"

namespace bni::basc_a {

constexpr auto max_levels = count_parameter("max_levels", 5000, {3, 20'000},
                                            "A gene with more levels is fitted on this many of "
                                            "even rank; time and memory go as its square");

std::vector<double> evenly_ranked(SortedLevels levels, std::size_t count) {
    std::vector<double> kept;
    for (std::size_t i = 0; i < count; ++i) {
        kept.push_back(levels[i * (levels.size() - 1) / (count - 1)]);
    }
    return kept;
}

void run(Call& call) {
    const std::size_t most = call.get(max_levels);
    const double tolerance = call.get(basc_tolerance);
    std::atomic<bool> thinned = false;
    binarise_genes(call, [&](SortedLevels all, GeneIndex gene) {
        if (all.size() > most) thinned = true;
        const std::vector<double> levels = evenly_ranked(all, std::min(most, all.size()));
        return split_by_votes(levels, strongest_cuts(levels), tolerance, call.random(gene));
    });
    if (thinned) {
        call.note("thresholds were fitted on " + std::to_string(most) +
                  " evenly ranked levels per gene; max_levels changes that");
    }
}

BNI_PLUGIN(.id = "basc-a", .kind = BNI_KIND_BINARISER,
           .summary = "Splits each gene at the step that is strongest over all step functions",
           .citation = "Hopfensitz et al., IEEE/ACM TCBB 2012", .yields = BNI_YIELDS_DATA,
           .parameters = {basc_tolerance, max_levels}, .run = run)

}  // namespace bni::basc_a
