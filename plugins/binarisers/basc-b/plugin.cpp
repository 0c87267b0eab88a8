#include <bni/plugin.hpp>

#include "votes.hpp"

namespace bni::basc_b {

void run(Call& call) {
    const double tolerance = call.get(basc_tolerance);
    binarise_genes(call, [&](SortedLevels levels, GeneIndex gene) {
        return split_by_votes(levels, strongest_cuts(levels), tolerance, call.random(gene));
    });
}

BNI_PLUGIN(.id = "basc-b", .kind = BNI_KIND_BINARISER,
           .summary =
               "Splits each gene at the step that stays strongest as its levels are smoothed",
           .citation = "Hopfensitz et al., IEEE/ACM TCBB 2012", .yields = BNI_YIELDS_DATA,
           .parameters = {basc_tolerance}, .run = run)

}  // namespace bni::basc_b
