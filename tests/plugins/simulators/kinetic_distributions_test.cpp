#include <cmath>
#include <numbers>
#include <sstream>

#include "kinetic_fixtures.hpp"

namespace bni::kinetic_distributions_test {

using namespace kinetic_fixtures;
using Distribution = std::function<double(double)>;
using Sample = std::vector<double>;

Distribution normal(double mean, double deviation) {
    return [=](double x) { return std::erfc((mean - x) / deviation / std::numbers::sqrt2) / 2; };
}

Distribution truncated(const Distribution& whole, double low, double high) {
    return [=](double x) { return (whole(x) - whole(low)) / (whole(high) - whole(low)); };
}

Distribution uniform(double low, double high) {
    return truncated([](double x) { return x; }, low, high);
}

/// The Kolmogorov-Smirnov test, at a level of 0.001.
testing::AssertionResult follows(Sample sample, const Distribution& distribution) {
    std::ranges::sort(sample);
    const auto count = static_cast<double>(sample.size());
    double distance = 0;
    for (std::size_t i = 0; i < sample.size(); ++i) {
        const double gap = distribution(sample[i]) - (static_cast<double>(i) + 0.5) / count;
        distance = std::max(distance, std::abs(gap) + 0.5 / count);
    }
    if (count >= 500 && distance * std::sqrt(count) < 1.95) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "a distance of " << distance << " in " << count;
}

std::vector<Parameters> draw_targets(GeneIndex inputs, Sign sign) {
    const std::vector<Parameters> genes = drawn_parameters(
        simulate("experiments=wildtype intrinsic_noise=0 interval=1", fan(inputs, 2000, sign)));
    return {genes.begin() + inputs, genes.end()};
}

Sample column(const std::vector<Parameters>& genes, const std::string& id) {
    Sample values;
    for (const Parameters& gene : genes) {
        if (gene.contains(id)) values.push_back(gene.at(id));
    }
    return values;
}

double share_of(const Sample& sample, double value) {
    return static_cast<double>(std::ranges::count(sample, value)) /
           static_cast<double>(sample.size());
}

TEST(KineticDistributions, RatesAndBinding) {
    const std::vector<Parameters> genes = draw_targets(1, BNI_SIGN_POSITIVE);
    for (const char* rate : {"delta", "deltaProtein"}) {
        Sample half_lives = column(genes, rate);
        for (double& value : half_lives) value = std::numbers::ln2 / value;
        EXPECT_TRUE(follows(half_lives, truncated(normal(27.5, 7.5), 5, 50))) << rate;
    }
    EXPECT_EQ(column(genes, "max"), column(genes, "delta"));
    EXPECT_EQ(column(genes, "maxTranslation"), column(genes, "deltaProtein"));
    EXPECT_TRUE(follows(column(genes, "k_1"), uniform(0.01, 1)));
    EXPECT_TRUE(follows(column(genes, "n_1"), truncated(normal(2, 2), 1, 10)));
    EXPECT_TRUE(follows(column(genes, "a_0"), truncated(normal(0, 0.05), 0, 0.25)));
    EXPECT_THAT(column(genes, "a_1"), testing::Each(testing::DoubleNear(1, 1e-12)));
    EXPECT_NEAR(share_of(column(genes, "bindsAsComplex_1"), 1), 0.5, 0.04);
}

TEST(KineticDistributions, ModulesAndLevels) {
    const std::vector<Parameters> genes = draw_targets(3, BNI_SIGN_UNKNOWN);
    // One, two and three modules have the chances 1/4, 7/12 and 1/6.
    EXPECT_NEAR(column(genes, "a_3").size() / 2000.0, 0.75, 0.035);
    EXPECT_NEAR(column(genes, "a_7").size() / 2000.0, 1.0 / 6, 0.03);
    Sample mixed_basal;
    for (const Parameters& gene : genes) {
        EXPECT_GE(gene.at("numActivators_1"), gene.at("numDeactivators_1"));
        const double basal = gene.at("a_0");
        if (basal > 0.25 && basal < 1) mixed_basal.push_back(basal);
    }
    EXPECT_TRUE(follows(mixed_basal, truncated(normal(0.5, 1.0 / 12), 0.25, 0.75)));
}

TEST(KineticDistributions, KnownSignsAreKept) {
    for (const Sign sign : {BNI_SIGN_POSITIVE, BNI_SIGN_NEGATIVE}) {
        Model network = fan(4, 50, sign);
        for (Edge& edge : network.edges) edge.sign = edge.regulator == 0 ? -sign : sign;
        for (const Edge& edge : simulate("experiments=wildtype", network).model.edges) {
            ASSERT_EQ(edge.sign, edge.regulator == 0 ? -sign : sign);
        }
    }
}

Sample numbers_below_header(const Result& result, const char* name) {
    const std::string& table = find_item(result.items, name)->text;
    std::istringstream stream(table.substr(table.find('\n')));
    return {std::istream_iterator<double>(stream), {}};
}

TEST(KineticDistributions, Shifts) {
    const Result result = simulate(
        "experiments=multifactorial,timeseries series=100 points=2 interval=1000", unconnected(50));
    EXPECT_TRUE(
        follows(numbers_below_header(result, "multifactorial_perturbations.tsv"), normal(0, 0.25)));
    Sample shifts = numbers_below_header(result, "perturbations.tsv");
    EXPECT_NEAR(share_of(shifts, 0), 0.67, 0.025);
    std::erase(shifts, 0);
    // A gene without inputs has a basal level of 1.
    EXPECT_TRUE(follows(shifts, uniform(-1, 0)));
}

// A gene without inputs is close to an Ornstein-Uhlenbeck process around 1, with the standard
// deviation c. The Stratonovich form adds c^2 / 4 to its mean, and the fixed step a share of d / 2
// to its variance.
TEST(KineticDistributions, IntrinsicNoise) {
    constexpr double c = 0.05;
    const Model network = unconnected(1000);
    Data design{.genes = network.genes};
    for (int i = 0; i < 8; ++i) design.add_series(BNI_SERIES_TIME, Sample{0, 300, 301});
    for (int i = 0; i < 8; ++i) design.add_steady_state();
    const Result result = test::run_plugin("kinetic noise=0", {.data = &design, .model = &network});
    const std::vector<Parameters> genes = drawn_parameters(result);
    Sample levels;
    Sample steps;
    Sample steady_states;
    for (GeneIndex gene = 0; gene < network.gene_count(); ++gene) {
        const double d = genes[gene].at("delta");
        const auto standard = [&](double x) {
            return (x - 1 - c * c / 4) * std::sqrt(1 - d / 2) / c;
        };
        const auto values = result.data.levels(gene);
        for (std::size_t run = 0; run < 8; ++run) {
            const double x = values[3 * run + 1];
            levels.push_back(standard(x));
            steps.push_back((values[3 * run + 2] - x - d * (1 - x)) / (c * std::sqrt(d * (1 + x))));
            steady_states.push_back(standard(values[24 + run] - c * std::sqrt(2 * d)));
        }
    }
    EXPECT_TRUE(follows(levels, normal(0, 1)));
    EXPECT_TRUE(follows(steps, normal(0, 1)));
    EXPECT_TRUE(follows(steady_states, normal(0, 1)));
}

TEST(KineticDistributions, MeasurementNoise) {
    const Model network = module_of(30);
    const std::string design = "experiments=timeseries normalise=false ";
    const Sample exact = simulate(design + "noise=0", network).data.values;
    const auto errors = [&](const char* settings, double least, auto error) {
        const Sample measured = simulate(design + settings, network).data.values;
        Sample found;
        for (std::size_t i = 0; i < exact.size(); ++i) {
            if (exact[i] > least) found.push_back(error(exact[i], measured[i]));
        }
        return found;
    };
    const auto microarray = [](double x, double y) {
        return std::log(y / x) / std::sqrt(0.001 + 0.689 / (1 + 100 * x));
    };
    const auto decades = [](double x, double y) { return std::log10(y / x); };
    EXPECT_TRUE(follows(errors("", 1e-4, microarray), normal(0, 1)));
    EXPECT_TRUE(follows(errors("noise=2", 1e-4, microarray), normal(0, 2)));
    EXPECT_TRUE(follows(errors("instrument=lognormal", 1e-4, decades), normal(0, 0.075)));
    EXPECT_TRUE(follows(errors("instrument=normal", 0.15, std::minus()), normal(0, 0.025)));
}

}  // namespace bni::kinetic_distributions_test
