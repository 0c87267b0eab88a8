#include <bni/mixture.hpp>
#include <bni/plugin.hpp>

namespace bni::gaussian_mixture {

constexpr auto tied_variances = boolean_parameter(
    "tied_variances", false, "Give both components one variance, and so the gene one threshold");
constexpr auto confidence =
    real_parameter("confidence", 0.5, {0.5, 0.999999},
                   "A level becomes missing unless one component's posterior reaches this");

void run(Call& call) {
    const bool tied = call.get(tied_variances);
    const double needed = call.get(confidence);
    binarise_genes(call, [&](SortedLevels levels, GeneIndex /*gene*/) {
        return Mixture(levels, tied).split(levels, needed);
    });
}

BNI_PLUGIN(.id = "gaussian-mixture", .kind = BNI_KIND_BINARISER,
           .summary = "Fits two normal distributions to each gene, and can leave doubt as missing",
           .yields = BNI_YIELDS_DATA, .parameters = {tied_variances, confidence}, .run = run)

}  // namespace bni::gaussian_mixture
