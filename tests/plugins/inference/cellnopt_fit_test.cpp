// CellNOptR's score of a choice of gates, against a plain simulation of one condition at a time.
#include <cmath>

#include "plugins/inference/cellnopt/fit.hpp"
#include "support/harness.hpp"

namespace bni::cellnopt_fit_test {

using namespace cellnopt;

struct Case {
    Scaffold scaffold;
    Design design;
    std::vector<double> levels;
};

Case random_case(GeneIndex genes, SampleIndex conditions, Random& random) {
    Case drawn{.scaffold = {std::vector<std::vector<Gate>>(genes), std::vector<bool>(genes, true)},
               .design = {.stimulated = BitMatrix(genes, conditions),
                          .inhibited = BitMatrix(genes, conditions),
                          .measured = std::vector<bool>(genes, true)}};
    for (SampleIndex c = 0; c < conditions; ++c) drawn.design.conditions.push_back({c});
    // The upper half of the genes regulates nothing.
    const auto input = [&] { return Literal{random.below((genes + 1) / 2), random.coin()}; };
    for (GeneIndex gene = 0; gene < genes; ++gene) {
        drawn.scaffold.gates[gene] = {Gate{{input()}}, Gate{{input(), input()}}};
        for (SampleIndex c = 0; c < conditions; ++c) {
            set_bit(drawn.design.stimulated[gene], c, gene % 3 == 0 && random.chance(0.3));
            set_bit(drawn.design.inhibited[gene], c, random.chance(0.1));
            drawn.levels.push_back(random.uniform());
        }
    }
    return drawn;
}

std::vector<bool> plain_step(const Design& design, std::span<const SelectedGate> gates,
                             std::size_t condition, const std::vector<bool>& before, bool first) {
    std::vector<bool> state(before.size());
    const auto inhibited = [&](GeneIndex gene) {
        return bit_at(design.inhibited[gene], condition);
    };
    const auto holds = [&](const Literal& input) {
        const bool known =
            !first || count_ones(design.stimulated[input.gene]) > 0 || inhibited(input.gene);
        return known && before[input.gene] == input.positive;
    };
    for (const SelectedGate& gate : gates) {
        if (std::ranges::all_of(gate.inputs, holds)) state[gate.target] = true;
    }
    for (GeneIndex gene = 0; gene < state.size(); ++gene) {
        state[gene] =
            (state[gene] || bit_at(design.stimulated[gene], condition)) && !inhibited(gene);
    }
    return state;
}

double plain_score(const Case& given, std::span<const SelectedGate> gates) {
    const std::size_t genes = given.scaffold.gates.size();
    const std::size_t conditions = given.design.conditions.size();
    const auto steps = static_cast<std::size_t>(std::ceil(1.2 * static_cast<double>(genes)));
    double cost = 0;
    for (std::size_t c = 0; c < conditions; ++c) {
        std::vector<bool> before(genes);
        std::vector<bool> state = plain_step(given.design, {}, c, before, false);
        for (std::size_t step = 0; step < steps; ++step) {
            before = state;
            state = plain_step(given.design, gates, c, before, step == 0);
        }
        for (std::size_t gene = 0; gene < genes; ++gene) {
            const double error = (state[gene] ? 1 : 0) - given.levels[gene * conditions + c];
            cost += state[gene] == before[gene] ? error * error : 1;
        }
    }
    return cost / static_cast<double>(genes * conditions);
}

TEST(CellNOptFit, EqualsAPlainSimulationWithLoops) {
    Random random = test::seeded_random(1);
    for (const GeneIndex genes : {1, 2, 3, 8, 21}) {
        for (const SampleIndex conditions : {1, 5, 64, 70}) {
            const Case given = random_case(genes, conditions, random);
            const Fit fit(given.scaffold, given.design, given.levels, 0);
            for (int trial = 0; trial < 5; ++trial) {
                Selection selection(fit.length());
                for (std::uint8_t& bit : selection) bit = random.coin() ? 1 : 0;
                EXPECT_NEAR(fit(selection), plain_score(given, fit.gates(selection)), 1e-6)
                    << genes << " genes, " << conditions << " conditions";
            }
        }
    }
}

}  // namespace bni::cellnopt_fit_test
