#include "boolean_evidence.hpp"
#include "hidden_states.hpp"
#include "rule_evidence.hpp"

namespace bni::bayes {
namespace {

/// A misread regulator looks like proof that it does not act. So between rounds the values are
/// replaced by the likeliest true ones under the networks sampled so far.
class BooleanSeriesEvidence final : public RuleEvidence {
public:
    BooleanSeriesEvidence(const Call& call, std::vector<Step> steps)
        : RuleEvidence(call, Observations(call.data(), completed_bits(call.data()), steps), {}),
          steps_(std::move(steps)) {}

    [[nodiscard]] Traits traits() const override {
        return {.rounds = 3,
                .sweeps = 30,
                .pilot_sweeps = 12,
                .max_parents = max_parents,
                .shape = {.hub_concentration = 2, .mean_parents = 2, .co_regulation = 0}};
    }

    void refit(const Posterior& posterior) override {
        set_observations(Observations(call().data(), likeliest_states(posterior), steps_));
        RuleEvidence::refit(posterior);
    }

private:
    static constexpr std::size_t networks = 8;
    static constexpr int discarded_sweeps = 6;
    static constexpr int counted_sweeps = 9;
    static constexpr std::uint64_t first_stream = std::uint64_t{1} << 40U;

    /// Per gene and sample, in how many sweeps the state was 1.
    [[nodiscard]] std::vector<std::uint8_t> count_states(Graph inputs, const BitMatrix& start,
                                                         Random random) const {
        const Data& data = call().data();
        for (Gene gene = 0; gene < data.gene_count(); ++gene) {
            inputs[gene].resize(rule_inputs(inputs[gene]).size());
            if (remembers(gene, inputs[gene])) insert_gene(inputs[gene], gene);
        }
        HiddenStates states(data, inputs, start);
        std::vector<std::uint8_t> ones(std::size_t{data.gene_count()} * data.sample_count());
        for (int sweep = -discarded_sweeps; sweep < counted_sweeps; ++sweep) {
            call().throw_if_stopped();
            states.sweep(random);
            if (sweep < 0) continue;
            auto count = ones.begin();
            for (SampleIndex sample = 0; sample < data.sample_count(); ++sample) {
                for (Gene gene = 0; gene < data.gene_count(); ++gene, ++count) {
                    if (states.value(gene, sample)) ++*count;
                }
            }
        }
        return ones;
    }

    [[nodiscard]] BitMatrix likeliest_states(const Posterior& posterior) {
        const Data& data = call().data();
        BitMatrix bits = completed_bits(data);
        const std::vector<const Graph*> graphs = spread_samples(posterior, networks);
        std::vector<std::vector<std::uint8_t>> ones(graphs.size());
        call().parallel_for(graphs.size(), [&](std::size_t g) {
            ones[g] = count_states(*graphs[g], bits, call().random(next_stream_ + g));
        });
        next_stream_ += networks;
        std::size_t cell = 0;
        for (SampleIndex sample = 0; sample < data.sample_count(); ++sample) {
            for (Gene gene = 0; gene < data.gene_count(); ++gene, ++cell) {
                std::size_t votes = 0;
                for (const auto& counts : ones) votes += counts[cell];
                set_bit(bits[gene], sample, 2 * votes > graphs.size() * counted_sweeps);
            }
        }
        return bits;
    }

    std::vector<Step> steps_;
    std::uint64_t next_stream_ = first_stream;
};

}  // namespace

std::unique_ptr<Evidence> boolean_series_evidence(const Call& call) {
    std::vector<Step> steps = time_steps(call.data());
    if (steps.empty()) return nullptr;
    return std::make_unique<BooleanSeriesEvidence>(call, std::move(steps));
}

}  // namespace bni::bayes
