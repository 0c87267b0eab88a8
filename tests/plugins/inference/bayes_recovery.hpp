// How much of a known network the bayes method finds.
#pragma once

#include <bni/signs.hpp>
#include <map>

#include "../../support/harness.hpp"

namespace bni::bayes_recovery {

/// The sign of each true (regulator, target).
using Truth = std::map<std::pair<GeneIndex, GeneIndex>, Sign>;

struct Recovery {
    double selected = 0;
    double precision = 0;  ///< an edge with the wrong sign counts as false
    double recall = 0;
};

/// Also checks that each regulator of a rule can change its output, and only in one direction.
inline Recovery recovery_of(const Model& model, const Truth& truth) {
    double selected = 0;
    double right = 0;
    for (const Rule& rule : model.rules) {
        const std::vector<Sign> signs = derive_signs(rule);
        for (std::size_t k = 0; k < signs.size(); ++k) {
            EXPECT_THAT(signs[k], testing::AnyOf(BNI_SIGN_POSITIVE, BNI_SIGN_NEGATIVE));
            if (rule.regulators[k] == rule.target) continue;
            ++selected;
            const auto edge = truth.find({rule.regulators[k], rule.target});
            if (edge != truth.end() && edge->second == signs[k]) ++right;
        }
    }
    return {selected, right / std::max(selected, 1.0),
            right / std::max(static_cast<double>(truth.size()), 1.0)};
}

inline double probability_of(const Model& model, GeneIndex regulator, GeneIndex target) {
    for (const Edge& edge : model.edges) {
        if (edge.regulator == regulator && edge.target == target) return edge.score;
    }
    return 0;
}

/// Gives a design its genes and its values, `level(gene, sample)`, with bits above `threshold`.
template <class Level>
void fill_levels(Data& data, GeneIndex genes, double threshold, Level&& level) {
    data.values.resize(std::size_t{genes} * data.sample_count());
    data.bits = BitMatrix(genes, data.sample_count());
    data.known = data.bits;
    data.genes.clear();
    for (GeneIndex gene = 0; gene < genes; ++gene) {
        data.genes.push_back("G" + std::to_string(gene));
        for (SampleIndex sample = 0; sample < data.sample_count(); ++sample) {
            const double value = level(gene, sample);
            data.levels(gene)[sample] = value;
            set_bit(data.bits[gene], sample, value > threshold);
            set_bit(data.known[gene], sample, !std::isnan(value));
        }
    }
}

inline void expect_same_on_four_threads(const Data& data) {
    const Model one = test::run_plugin("bayes", {.data = &data}).model;
    const Model four = test::run_plugin("bayes", {.data = &data}, {.threads = 4}).model;
    ASSERT_EQ(one.edges.size(), four.edges.size());
    for (std::size_t i = 0; i < one.edges.size(); ++i) {
        ASSERT_EQ(one.edges[i].score, four.edges[i].score);
        ASSERT_EQ(one.edges[i].flags, four.edges[i].flags);
    }
}

}  // namespace bni::bayes_recovery
