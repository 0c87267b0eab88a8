#include <bni/binarise.hpp>
#include <bni/plugin.hpp>

namespace bni::threshold_binariser {

constexpr auto at = choice_parameter("at", "mean", "mean median quantile fixed",
                                     "Where each gene's threshold lies");
constexpr auto quantile =
    real_parameter("quantile", 0.5, {0, 1}, "For at=quantile: the share of levels that become 0");
constexpr auto value =
    real_parameter("value", 0, {-1e300, 1e300}, "For at=fixed: the threshold of every gene");

void run(Call& call) {
    const std::string_view place = call.get(at);
    const double share = call.get(quantile);
    const double fixed = call.get(value);
    if (place != "quantile" && share != quantile.default_number) {
        throw BadParameter("quantile has an effect only with at=quantile");
    }
    if (place != "fixed" && fixed != value.default_number) {
        throw BadParameter("value has an effect only with at=fixed");
    }
    binarise_genes(call, [&](SortedLevels levels, GeneIndex /*gene*/) {
        if (place == "fixed") return GeneSplit{fixed};
        return GeneSplit{place == "mean" ? mean_of(levels) : quantile_of(levels, share)};
    });
}

BNI_PLUGIN(.id = "threshold", .kind = BNI_KIND_BINARISER,
           .summary = "Splits each gene at its mean, its median, a quantile or a fixed level",
           .yields = BNI_YIELDS_DATA, .parameters = {at, quantile, value}, .run = run)

}  // namespace bni::threshold_binariser
