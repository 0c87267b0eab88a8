// Scores a model by how well its simulation matches 0/1 data, beside two trivial predictions.
#include <bni/dynamics.hpp>
#include <bni/plugin.hpp>
#include <bni/transitions.hpp>

namespace bni::dynamics_metric {
namespace {

constexpr auto simulator = plugin_parameter("simulator", "synchronous", BNI_KIND_SIMULATOR,
                                            "The update scheme that makes the predictions");

/// The weighted share of values that a prediction gets right.
struct Agreement {
    double right = 0;
    double total = 0;

    void add(double share_on, bool observed, double weight) {
        right += weight * (observed ? share_on : 1 - share_on);
        total += weight;
    }
    [[nodiscard]] double share() const { return total > 0 ? right / total : missing; }
};

struct Score {
    Agreement model;
    Agreement no_change;
    Agreement majority;

    void report(Call& call, const std::string& name) const {
        call.add_number(name, model.share());
        call.add_number(name + "_no_change", no_change.share());
        call.add_number(name + "_majority", majority.share());
    }
};

std::vector<bool> majority_values(const Data& data) {
    std::vector<bool> values;
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        values.push_back(majority_value(data, gene));
    }
    return values;
}

class Scorer {
public:
    explicit Scorer(const Call& call)
        : call_(call),
          data_(call.data()),
          majority_(
              majority_values(call.inputs().training != nullptr ? *call.inputs().training : data_)),
          filled_(data_.bits) {
        for (GeneIndex gene = 0; gene < data_.gene_count(); ++gene) {
            if (!majority_[gene]) continue;
            for (std::size_t w = 0; w < filled_[gene].size(); ++w) {
                filled_[gene][w] |=
                    ~data_.known[gene][w] & low_bits(filled_.length - w * word_bits);
            }
        }
    }

    /// Runs every series from its start: time series into `free`, steady states into `steady`.
    void score_free_runs(Score& free, Score& steady) const {
        const Data predicted = simulate({.genes = data_.genes,
                                         .series = data_.series,
                                         .perturbations = data_.perturbations,
                                         .times = data_.times,
                                         .bits = filled_},
                                        0);
        for (const Series& series : data_.series) {
            std::vector<bool> unchanged = state_at(start_sample(data_, series));
            for (SampleIndex t = 0; t < series.sample_count; ++t) {
                const SampleIndex sample = series.first_sample + t;
                hold(series, sample, unchanged);
                if (t == 0 && !is_steady(series)) continue;
                std::vector<bool> commonest = majority_;
                hold(series, sample, commonest);
                Score& score = is_steady(series) ? steady : free;
                for (GeneIndex gene = 0; gene < data_.gene_count(); ++gene) {
                    compare(score.model, predicted.levels(gene)[sample], gene, sample);
                    compare(score.no_change, unchanged[gene], gene, sample);
                    compare(score.majority, commonest[gene], gene, sample);
                }
            }
        }
    }

    /// Predicts each sample from the one before it. A prediction that would read a missing value
    /// is left out.
    void score_steps(std::span<const Step> steps, std::uint64_t stream, Score& score) const {
        const Data predicted = simulate(design_of(steps), stream);
        const BitMatrix informed = informed_steps(steps);
        for (std::size_t i = 0; i < steps.size(); ++i) {
            const auto [from, to, series] = steps[i];
            std::vector<bool> unchanged = state_at(from);
            std::vector<bool> commonest = majority_;
            hold(data_.series[series], to, unchanged);
            hold(data_.series[series], to, commonest);
            for (GeneIndex gene = 0; gene < data_.gene_count(); ++gene) {
                if (bit_at(informed[gene], i)) {
                    compare(score.model, predicted.levels(gene)[2 * i + 1], gene, to);
                }
                if (bit_at(data_.known[gene], from)) {
                    compare(score.no_change, unchanged[gene], gene, to);
                }
                compare(score.majority, commonest[gene], gene, to);
            }
        }
    }

private:
    void compare(Agreement& agreement, double share_on, GeneIndex gene, SampleIndex sample) const {
        if (!bit_at(data_.known[gene], sample)) return;
        agreement.add(share_on, bit_at(data_.bits[gene], sample),
                      data_.weights.empty() ? 1 : data_.weights[sample]);
    }

    [[nodiscard]] std::vector<bool> state_at(SampleIndex sample) const {
        std::vector<bool> state(data_.gene_count());
        for (GeneIndex gene = 0; gene < state.size(); ++gene) {
            state[gene] = bit_at(filled_[gene], sample);
        }
        return state;
    }

    /// The baselines know the clamps, as the model does.
    void hold(const Series& series, SampleIndex sample, std::vector<bool>& state) const {
        for (const Perturbation& applied : data_.perturbations_of(series)) {
            const std::optional<bool> value = clamp_value(data_, applied, sample);
            if (value && acts_at(applied, data_.times[sample])) state[applied.gene] = *value;
        }
    }

    /// Each step as a series of two points.
    [[nodiscard]] Data design_of(std::span<const Step> steps) const {
        Data design{.genes = data_.genes};
        std::vector<SampleIndex> samples;
        for (const Step& step : steps) {
            design.add_series(BNI_SERIES_TIME, std::span(data_.times).subspan(step.from, 2),
                              data_.perturbations_of(data_.series[step.series]));
            samples.insert(samples.end(), {step.from, step.to});
        }
        design.bits = gather_bits(filled_, samples);
        return design;
    }

    /// For each gene, the steps at whose start all of its regulators are known.
    [[nodiscard]] BitMatrix informed_steps(std::span<const Step> steps) const {
        std::vector<SampleIndex> starts;
        for (const Step& step : steps) starts.push_back(step.from);
        const BitMatrix known = gather_bits(data_.known, starts);
        BitMatrix informed(known.columns, known.length);
        const std::vector<const Rule*> rules = main_rules(call_.model());
        for (GeneIndex gene = 0; gene < rules.size(); ++gene) {
            for (std::size_t w = 0; w < informed[gene].size(); ++w) {
                Word word = low_bits(known.length - w * word_bits);
                if (rules[gene] != nullptr) {
                    for (const GeneIndex input : rules[gene]->regulators) word &= known[input][w];
                }
                informed[gene][w] = word;
            }
        }
        return informed;
    }

    [[nodiscard]] Data simulate(Data design, std::uint64_t stream) const {
        design.known = design.bits;
        for (GeneIndex gene = 0; gene < design.gene_count(); ++gene) {
            for (std::size_t w = 0; w < design.known[gene].size(); ++w) {
                design.known[gene][w] = low_bits(design.known.length - w * word_bits);
            }
        }
        Result result = call_.invoke(simulator, {.data = &design, .model = &call_.model()}, stream);
        if (result.data.values.size() != design.genes.size() * design.times.size()) {
            throw std::runtime_error("the simulator gave no value for some genes or samples");
        }
        if (const double truncated = result.number("truncated"); truncated > 0) {
            call_.note("no attractor was reached from " +
                       std::to_string(static_cast<std::size_t>(truncated)) +
                       " of the steady states; their last states stand in for it");
        }
        return std::move(result.data);
    }

    const Call& call_;
    const Data& data_;
    std::vector<bool> majority_;
    BitMatrix filled_;  ///< a run has to start somewhere, so a gap holds the majority value
};

void run(Call& call) {
    // Bounds the memory of the one-step design, which holds every sample twice.
    constexpr std::size_t steps_at_once = 512;
    const std::vector<Step> steps = time_steps(call.data());
    Score free;
    Score one_step;
    Score steady;
    const Scorer scorer(call);
    scorer.score_free_runs(free, steady);
    for (std::size_t first = 0; first < steps.size(); first += steps_at_once) {
        const std::size_t count = std::min(steps_at_once, steps.size() - first);
        scorer.score_steps(std::span(steps).subspan(first, count), first + 1, one_step);
    }
    (steps.empty() ? steady : free).report(call, "dynamic_accuracy");
    one_step.report(call, "one_step_accuracy");
    steady.report(call, "attractor_similarity");
}

}  // namespace

BNI_PLUGIN(.id = "dynamics", .kind = BNI_KIND_METRIC,
           .summary = "How well a model's simulation matches the data, beside trivial baselines",
           .needs = BNI_NEEDS_BINARY | BNI_NEEDS_RULES, .yields = BNI_YIELDS_VALUES,
           .parameters = {simulator}, .run = run)

}  // namespace bni::dynamics_metric
