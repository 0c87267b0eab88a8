#include "two_levels.hpp"

#include <array>
#include <bni/transitions.hpp>

#include "levels.hpp"

namespace bni::bayes {
namespace {

/// The share of a gene's variance that its bits explain: 0.64 for normal noise.
double explained_by_bits(const Data& data, GeneIndex gene) {
    std::array<double, 2> counts{};
    std::array<double, 2> means{};
    const auto each_sample = [&](auto visit) {
        for (SampleIndex i = 0; i < data.sample_count(); ++i) {
            if (bit_at(data.known[gene], i))
                visit(data.levels(gene)[i], bit_at(data.bits[gene], i));
        }
    };
    each_sample(
        [&](double level, bool bit) { means[bit] += (level - means[bit]) / ++counts[bit]; });
    double within = 0;
    each_sample(
        [&](double level, bool bit) { within += (level - means[bit]) * (level - means[bit]); });
    const double gap = means[1] - means[0];
    const double between = gap * gap * counts[0] * counts[1] / std::max(counts[0] + counts[1], 1.0);
    return between > 0 ? between / (between + within) : 0;
}

}  // namespace

bool has_two_level_series(const Data& data) {
    // A few samples fall into two groups by chance, and a gene that is pushed to another level for
    // a while has two levels but seldom switches.
    constexpr std::size_t fewest_steps = 30;
    constexpr double clear_split = 0.85;
    constexpr double frequent_switching = 0.15;
    if (data.was_binary) return true;
    const std::vector<Step> steps = time_steps(data);
    if (steps.size() < fewest_steps || has_cells_in_pseudotime(data)) return false;

    double varying = 0;
    double clear = 0;
    double switches = 0;
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        if (varies(data.levels(gene))) varying += 1;
        if (!(explained_by_bits(data, gene) >= clear_split)) continue;
        clear += 1;
        for (const Step& step : steps) {
            const bool known =
                bit_at(data.known[gene], step.from) && bit_at(data.known[gene], step.to);
            if (known && bit_at(data.bits[gene], step.from) != bit_at(data.bits[gene], step.to))
                switches += 1;
        }
    }
    return 2 * clear > varying &&
           switches >= frequent_switching * clear * static_cast<double>(steps.size());
}

}  // namespace bni::bayes
