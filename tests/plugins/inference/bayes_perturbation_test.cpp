#include "bayes_recovery.hpp"

namespace bni::bayes_perturbation_test {

using namespace bayes_recovery;
using testing::Contains;
using testing::HasSubstr;

constexpr GeneIndex regulators = 6;

/// A tree: gene g follows gene (g - 1) / 2 among the regulators, and gene g % 6 beyond them.
/// Every third gene beyond them is repressed.
class Experiment {
public:
    explicit Experiment(GeneIndex genes = 40, GeneIndex bystanders = 0)
        : genes_(genes), bystanders_(bystanders) {}

    [[nodiscard]] Truth truth() const {
        Truth truth;
        for (GeneIndex gene = 1; gene < genes_; ++gene) {
            truth[{parent_of(gene), gene}] = is_repressed(gene) ? -1 : 1;
        }
        return truth;
    }

    /// `medium` scales each gene by its own factor, as another growth condition would.
    std::uint32_t add(const std::vector<Perturbation>& applied = {}, std::uint32_t base = BNI_NONE,
                      double medium = 0) {
        std::vector<double> state(genes_ + bystanders_, 0.8);
        for (GeneIndex gene = 0; gene < genes_; ++gene) {
            if (gene > 0) {
                const double bound = std::pow(state[parent_of(gene)] / 0.3, 3);
                state[gene] = 0.05 + 0.8 * (is_repressed(gene) ? 1 : bound) / (1 + bound);
            }
            for (const Perturbation& one : applied) {
                if (one.gene == gene) state[gene] *= one.level;
            }
        }
        for (GeneIndex gene = 0; gene < genes_; ++gene) state[gene] *= 1 + medium * std::sin(gene);
        states_.push_back(state);
        return design_.add_steady_state(applied, base);
    }

    Experiment& knock_out_first(GeneIndex count, double medium = 0) {
        const std::uint32_t wild_type = add({}, BNI_NONE, medium);
        for (GeneIndex gene = 0; gene < count; ++gene) {
            add({lasting_perturbation(gene, BNI_KNOCKOUT)}, wild_type, medium);
        }
        return *this;
    }

    /// `read(level, gene, sample)` sees the level with 8% noise.
    template <class Read>
    [[nodiscard]] Data measured(double threshold, Read&& read) const {
        Random random = test::seeded_random(1);
        Data data = design_;
        fill_levels(data, genes_ + bystanders_, threshold, [&](GeneIndex gene, SampleIndex sample) {
            return read(states_[sample][gene] * std::exp(0.08 * random.normal()), gene, sample);
        });
        return data;
    }
    [[nodiscard]] Data measured() const {
        return measured(0.4, [](double level, GeneIndex, SampleIndex) { return level; });
    }

    void expect_recovered(const Data& data, double least = 0.85) const {
        const Recovery found =
            recovery_of(test::run_plugin("bayes", {.data = &data}).model, truth());
        EXPECT_GT(found.precision, least);
        EXPECT_GT(found.recall, least);
    }

private:
    static GeneIndex parent_of(GeneIndex gene) {
        return gene < regulators ? (gene - 1) / 2 : gene % regulators;
    }
    static bool is_repressed(GeneIndex gene) {
        return gene >= regulators && gene / regulators % 3 == 0;
    }

    GeneIndex genes_;
    GeneIndex bystanders_;
    Data design_;
    std::vector<std::vector<double>> states_;
};

TEST(BayesPerturbations, TellsDirectFromIndirectEffects) {
    const Experiment experiment = Experiment().knock_out_first(40);
    experiment.expect_recovered(experiment.measured(), 0.9);
}

TEST(BayesPerturbations, NeedsOnlyTheRegulatorsKnockedOut) {
    const Experiment experiment = Experiment().knock_out_first(regulators);
    const Data data = experiment.measured();
    experiment.expect_recovered(data);
    EXPECT_THAT(test::run_plugin("bayes", {.data = &data}).notes,
                Contains(HasSubstr("Only 6 of the 40 genes were perturbed")));
}

TEST(BayesPerturbations, ComparesEachMutantWithItsOwnWildType) {
    const Experiment experiment =
        Experiment().knock_out_first(regulators).knock_out_first(regulators, 0.6);
    experiment.expect_recovered(experiment.measured());
}

TEST(BayesPerturbations, ReadsLogarithms) {
    const Experiment experiment = Experiment().knock_out_first(12);
    experiment.expect_recovered(
        experiment.measured(7, [](double level, GeneIndex gene, SampleIndex) {
            return 7 + gene % 5 + std::log2(level + 0.02);
        }));
}

TEST(BayesPerturbations, ReadsCountsOfUnequalDepth) {
    const Experiment experiment = Experiment(40, 80).knock_out_first(12);
    experiment.expect_recovered(
        experiment.measured(300,
                            [](double level, GeneIndex gene, SampleIndex sample) {
                                return std::round(level * 300 * std::pow(3, gene % 5) *
                                                  (1 + sample % 3));
                            }),
        0.8);
}

TEST(BayesPerturbations, SkipsMissingValues) {
    const Experiment experiment = Experiment().knock_out_first(40);
    experiment.expect_recovered(
        experiment.measured(0.4,
                            [](double level, GeneIndex gene, SampleIndex sample) {
                                return (7 * gene + 3 * sample) % 23 == 5 || gene == 39 ? missing
                                                                                       : level;
                            }),
        0.75);
}

TEST(BayesPerturbations, SeparatesTheGenesOfDoubleMutants) {
    Experiment experiment(40, 60);
    const std::uint32_t wild_type = experiment.add();
    // Each regulator is deleted with four others in turn, and never alone.
    for (GeneIndex first = 0; first < regulators; ++first) {
        for (const GeneIndex second : {(first + 1) % regulators, (first + 2) % regulators}) {
            experiment.add({lasting_perturbation(first, BNI_KNOCKOUT),
                            lasting_perturbation(second, BNI_KNOCKOUT)},
                           wild_type);
        }
    }
    experiment.expect_recovered(experiment.measured(), 0.7);
}

TEST(BayesPerturbations, SignsTheTargetsOfOneOverexpressedGeneInTriplicate) {
    Data data;
    for (int replicate = 0; replicate < 3; ++replicate) {
        data.add_steady_state();
        data.add_steady_state({{lasting_perturbation(0, BNI_OVEREXPRESSION)}});
    }
    Random random = test::seeded_random(2);
    const std::vector<double> changes{3, 2, -2, 1.5};
    fill_levels(data, 50, 9, [&](GeneIndex gene, SampleIndex sample) {
        return 8 + 0.2 * random.normal() + (sample % 2 == 1 && gene < 4 ? changes[gene] : 0);
    });
    const Recovery found = recovery_of(test::run_plugin("bayes", {.data = &data}).model,
                                       {{{0, 1}, 1}, {{0, 2}, -1}, {{0, 3}, 1}});
    EXPECT_EQ(found.recall, 1);
    EXPECT_EQ(found.precision, 1);
}

TEST(BayesPerturbations, ScreensManyGenes) {
    const Experiment experiment = Experiment(300).knock_out_first(20);
    experiment.expect_recovered(experiment.measured());
}

TEST(BayesPerturbations, FindsLittleInNoiseAndSaysSo) {
    Random random = test::seeded_random(3);
    const Data data = Experiment().knock_out_first(40).measured(
        0.5, [&](double, GeneIndex, SampleIndex) { return 0.5 + 0.05 * random.normal(); });
    const Result result = test::run_plugin("bayes", {.data = &data});
    EXPECT_LE(recovery_of(result.model, {}).selected, 2);
    EXPECT_THAT(result.notes, Contains(HasSubstr("few edges")));
}

TEST(BayesPerturbations, GivesProbabilitiesOnDegenerateData) {
    const Experiment experiment = Experiment(8).knock_out_first(1);
    for (const double unit : {0.0, 1e-300, -1.0, 1e300, missing}) {
        const Data data = experiment.measured(
            0, [&](double level, GeneIndex, SampleIndex) { return level * unit; });
        const Model model = test::run_plugin("bayes", {.data = &data}).model;
        EXPECT_EQ(model.rules.size(), 8U);
        for (const Edge& edge : model.edges)
            EXPECT_TRUE(edge.score >= 0 && edge.score <= 1) << unit;
    }
}

TEST(BayesPerturbations, IsTheSameOnAnyNumberOfThreads) {
    expect_same_on_four_threads(Experiment().knock_out_first(10).measured());
}

Data unordered_cells(SampleIndex cells) {
    Data data;
    for (SampleIndex cell = 0; cell < cells; ++cell) data.add_steady_state();
    return data;
}

TEST(BayesUnperturbed, LinksNoGenesThatMerelyShareTheirFewSamples) {
    Data data = unordered_cells(100);
    for (const double elsewhere : {0.0, missing}) {
        // Two genes at a time are seen in the same one or two samples.
        fill_levels(data, 60, 1.5, [&](GeneIndex gene, SampleIndex cell) {
            if (cell == gene / 2) return 2.0;
            return cell == 50 + gene / 2 && std::isnan(elsewhere) ? 1 : elsewhere;
        });
        EXPECT_EQ(recovery_of(test::run_plugin("bayes", {.data = &data}).model, {}).selected, 0);
    }
}

TEST(BayesUnperturbed, TakesNoLinksFromTheDepthOfSamples) {
    Data data = unordered_cells(300);
    Random random = test::seeded_random(5);
    fill_levels(data, 60, 100, [&](GeneIndex gene, SampleIndex cell) {
        // Gene 1 follows gene 0.
        const double usual = gene == 1 ? data.levels(0)[cell] : 30 * (1 + cell % 7);
        return std::round(usual * std::exp(0.3 * random.normal()));
    });
    const Recovery found =
        recovery_of(test::run_plugin("bayes", {.data = &data}).model, {{{0, 1}, 1}, {{1, 0}, 1}});
    EXPECT_EQ(found.recall, 1);
    // Among 3540 pairs, a few pass by chance.
    EXPECT_LE(found.selected, 15);
}

TEST(BayesUnperturbed, FindsLinksAndDisclaimsTheirDirection) {
    Data data = unordered_cells(400);
    // Gene 0 represses gene 1, which activates gene 2.
    Random random = test::seeded_random(4);
    fill_levels(data, 10, 0, [&](GeneIndex gene, SampleIndex cell) {
        if (gene != 1 && gene != 2) return random.normal();
        return 0.7 * random.normal() + (gene == 1 ? -1 : 1) * data.levels(gene - 1)[cell];
    });
    const Result result = test::run_plugin("bayes", {.data = &data});
    const Recovery found =
        recovery_of(result.model, {{{0, 1}, -1}, {{1, 0}, -1}, {{1, 2}, 1}, {{2, 1}, 1}});
    EXPECT_EQ(found.recall, 1);
    EXPECT_EQ(found.precision, 1);
    EXPECT_NEAR(probability_of(result.model, 0, 1), 0.5, 0.01);
    EXPECT_THAT(result.notes, Contains(HasSubstr("Direction is weakly determined")));
}

}  // namespace bni::bayes_perturbation_test
