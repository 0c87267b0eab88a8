// Time series of a small kinetic model with known edges.
#pragma once

#include "support/harness.hpp"

namespace bni::bayes {

/// The first `regulators` genes have no inputs. Each of the others follows one of them through its
/// protein, and every second one is repressed. For the first half of each series, some regulators
/// are pushed to another level.
struct Experiment {
    GeneIndex genes = 12;
    GeneIndex regulators = 3;
    std::size_t series = 8;
    std::size_t points = 21;
    bool irregular = false;  ///< series of different lengths, with unequal steps
    double protein_rate = 0.5;

    [[nodiscard]] GeneIndex parent(GeneIndex gene) const { return gene % regulators; }
    [[nodiscard]] static Sign sign(GeneIndex gene) { return gene % 2 == 0 ? 1 : -1; }

    [[nodiscard]] Data run() const {
        Random random = test::seeded_random(3);
        std::vector<std::vector<double>> levels(genes);
        Data design;
        for (std::size_t index = 0; index < series; ++index) {
            std::vector<double> times{0};
            while (times.size() < points - (irregular ? index : 0)) {
                times.push_back(times.back() + (irregular ? 0.5 * (1 + random.below(4)) : 1));
            }
            design.add_series(BNI_SERIES_TIME, times);
            simulate(times, random, levels);
        }
        Data data = test::level_series(levels);
        data.series = design.series;
        data.times = design.times;
        return data;
    }

private:
    [[nodiscard]] static double response(GeneIndex gene, double protein) {
        const double bound = protein * protein / (protein * protein + 0.16);
        return sign(gene) > 0 ? bound : 1 - bound;
    }

    void simulate(std::span<const double> times, Random& random,
                  std::span<std::vector<double>> levels) const {
        constexpr double tick = 0.25;
        constexpr double rest = 0.4;
        std::vector<double> pushed(regulators);
        for (double& level : pushed) level = random.coin() ? random.uniform() : rest;
        std::vector<double> proteins(regulators, rest);
        std::vector<double> state(genes, response(0, rest));
        std::fill_n(state.begin(), regulators, rest);
        double now = 0;
        for (const double time : times) {
            for (; now < time; now += tick) {
                for (GeneIndex gene = 0; gene < genes; ++gene) {
                    double goal = response(gene, proteins[parent(gene)]);
                    if (gene < regulators) {
                        goal = 2 * now < static_cast<double>(points - 1) ? pushed[gene] : rest;
                        proteins[gene] += tick * protein_rate * (state[gene] - proteins[gene]);
                    }
                    state[gene] += tick * 0.5 * (goal - state[gene]);
                }
            }
            for (GeneIndex gene = 0; gene < genes; ++gene) {
                levels[gene].push_back(
                    std::abs(state[gene] + 0.04 * std::sqrt(state[gene]) * random.normal()));
            }
        }
    }
};

}  // namespace bni::bayes
