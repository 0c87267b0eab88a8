#include <bni/binarise.hpp>
#include <bni/plugin.hpp>

namespace bni::edge_detector {

constexpr auto edge =
    choice_parameter("edge", "firstEdge", "firstEdge maxEdge",
                     "Split at the first gap that is wider than the mean gap, or at the widest");
constexpr auto scaling =
    real_parameter("scaling", 1, {0, 1e9}, "For firstEdge: how many mean gaps the gap must exceed");

void run(Call& call) {
    const bool first = call.get(edge) == "firstEdge";
    const double mean_gaps = call.get(scaling);
    binarise_genes(call, [&](SortedLevels levels, GeneIndex /*gene*/) {
        const double mean_gap =
            (levels.back() - levels.front()) / static_cast<double>(levels.size() - 1);
        double to_exceed = first ? mean_gaps * mean_gap : 0;
        GeneSplit split;
        for (std::size_t cut = 1; cut < levels.size(); ++cut) {
            const double gap = levels[cut] - levels[cut - 1];
            if (gap <= to_exceed) continue;
            split.threshold = threshold_after(levels, cut);
            if (first) break;
            to_exceed = gap;
        }
        return split;
    });
}

BNI_PLUGIN(.id = "edge-detector", .kind = BNI_KIND_BINARISER,
           .summary = "Splits each gene at a wide gap between its sorted levels",
           .citation = "Shmulevich and Zhang, Bioinformatics 2002", .yields = BNI_YIELDS_DATA,
           .parameters = {edge, scaling}, .run = run)

}  // namespace bni::edge_detector
