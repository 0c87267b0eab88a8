#include "series_rules.hpp"

#include <bni/transitions.hpp>

#include "../layered_rule.hpp"

namespace bni::bayes {
namespace {

constexpr int free_run_rounds = 5;
/// The weight of the errors with regulators from the free run, against those from the data.
constexpr double free_share = 0.7;
/// The share of the steps that a gene must get right by sustaining itself to be allowed to.
constexpr double sustain_cost = 0.03;

/// Neighbours among very many cells in pseudotime differ by noise alone, so a step may skip some.
std::vector<Step> steps_to_fit(const Data& data) {
    constexpr SampleIndex most_cells = 2000;
    std::vector<Step> steps;
    for (std::uint32_t index = 0; index < data.series.size(); ++index) {
        const Series& series = data.series[index];
        const SampleIndex stride =
            series.kind == BNI_SERIES_PSEUDOTIME ? (series.sample_count - 1) / most_cells + 1 : 1;
        for (SampleIndex t = stride; t < series.sample_count; t += stride)
            steps.push_back({series.first_sample + t - stride, series.first_sample + t, index});
    }
    return steps;
}

struct Steps {
    std::vector<Step> list;
    Transitions data;
    std::vector<Word> firsts;  ///< the steps that start a series

    explicit Steps(const Data& all)
        : list(steps_to_fit(all)), data(all, list), firsts(words_for(list.size())) {
        for (std::size_t i = 0; i < list.size(); ++i) {
            set_bit(firsts, i, i == 0 || list[i].series != list[i - 1].series);
        }
    }
};

/// The wrong predictions of a rule whose other inputs are given and whose own value runs free.
std::size_t count_errors(const LayeredRule& draft, Gene target, const Steps& steps,
                         const BitMatrix& inputs) {
    std::size_t errors = 0;
    Word carry = 0;
    for (std::size_t w = 0; w < steps.firsts.size(); ++w) {
        const auto given = [&](Word own) {
            return draft.output([&](Gene gene) { return gene == target ? own : inputs[gene][w]; });
        };
        // The gene only activates itself, so a step sets it, clears it or passes its value on. That
        // is how a carry runs through an addition.
        Word passes = given(all_ones);
        const Word sets = given(0) | (passes & steps.firsts[w] & steps.data.before[target][w]);
        passes = (passes & ~steps.firsts[w]) | sets;
        const Word after = sets | (passes & ((passes + sets + carry) ^ passes ^ sets));
        carry = after >> (word_bits - 1);
        errors += count_ones((after ^ steps.data.after[target][w]) & steps.data.usable[target][w]);
    }
    return errors;
}

/// Hill climbing over the order and the outputs of the layers, for one target.
class RuleSearch {
public:
    RuleSearch(Gene target, const Steps& steps, const BitMatrix& free_run,
               const Candidates& constraints)
        : target_(target),
          steps_(steps),
          free_run_(free_run),
          may_sustain_(constraints.allows(target, target)),
          must_sustain_(holds(constraints.required(target), target)) {}

    [[nodiscard]] LayeredRule best_for(std::span<const Parent> parents) {
        // Climbs from the AND and from the OR of all parents.
        LayeredRule best;
        double lowest = infinity;
        for (const bool output : {false, true}) {
            current_ = {{}, output};
            for (const Parent& parent : parents) {
                current_.layers.push_back({parent.gene, output == (parent.sign > 0), output});
            }
            if (must_sustain_) current_.layers.push_back({target_, output, output});
            loss_ = loss_of(current_);
            while (improve()) {
            }
            if (loss_ >= lowest) continue;
            lowest = loss_;
            best = current_;
        }
        return best;
    }

private:
    [[nodiscard]] double loss_of(const LayeredRule& draft) const {
        const bool sustains =
            std::ranges::find(draft.layers, target_, &Canalyser::regulator) != draft.layers.end();
        return free_share * static_cast<double>(count_errors(draft, target_, steps_, free_run_)) +
               (1 - free_share) *
                   static_cast<double>(count_errors(draft, target_, steps_, steps_.data.before)) +
               (sustains ? sustain_cost * static_cast<double>(steps_.list.size()) : 0);
    }

    void consider(const LayeredRule& draft) {
        const double loss = loss_of(draft);
        if (loss >= loss_) return;
        loss_ = loss;
        current_ = draft;
    }

    /// Tries one regulator at every place, with either output.
    void move(Gene gene, bool activates) {
        LayeredRule rest = current_;
        std::erase_if(rest.layers, [&](const Canalyser& layer) { return layer.regulator == gene; });
        if (gene == target_ && !must_sustain_) consider(rest);
        for (std::ptrdiff_t place = 0; place <= std::ssize(rest.layers); ++place) {
            for (const bool output : {false, true}) {
                LayeredRule draft = rest;
                draft.layers.insert(draft.layers.begin() + place,
                                    {gene, output == activates, output});
                consider(draft);
            }
        }
    }

    bool improve() {
        const double before = loss_;
        for (const Canalyser& layer : std::vector(current_.layers)) {
            if (layer.regulator != target_) move(layer.regulator, layer.when == layer.output);
        }
        if (may_sustain_) move(target_, true);
        return loss_ < before;
    }

    Gene target_;
    const Steps& steps_;
    const BitMatrix& free_run_;
    bool may_sustain_;
    bool must_sustain_;
    LayeredRule current_;
    double loss_ = infinity;
};

/// Each gene's value before each step, when the network runs on its own from the series' starts.
BitMatrix run_freely(const Data& data, const Steps& steps, std::span<const LayeredRule> drafts) {
    BitMatrix states(drafts.size(), steps.list.size());
    for (std::size_t i = 0; i < steps.list.size(); ++i) {
        for (Gene gene = 0; gene < drafts.size(); ++gene) {
            const bool given =
                bit_at(steps.firsts, i) || (bit_at(data.known[gene], steps.list[i].from) &&
                                            !bit_at(steps.data.usable[gene], i - 1));
            const auto earlier = [&](Gene input) {
                return broadcast(bit_at(states[input], i - 1));
            };
            set_bit(states[gene], i,
                    given ? bit_at(steps.data.before[gene], i) : drafts[gene].output(earlier) != 0);
        }
    }
    return states;
}

}  // namespace

std::vector<Rule> fit_series_rules(const Call& call, const Wiring& wiring,
                                   const Candidates& constraints) {
    const Data& data = call.data();
    const Steps steps(data);
    std::vector<LayeredRule> drafts(wiring.size());
    for (Gene gene = 0; gene < drafts.size(); ++gene) {
        drafts[gene].constant =
            2 * count_ones(steps.data.before[gene]) > count_ones(steps.data.before_known[gene]);
    }
    // All rules change at once, each counting on the others' old runs, so a round may do harm.
    BitMatrix free_run = run_freely(data, steps, drafts);
    std::vector<LayeredRule> best;
    std::size_t fewest_errors = 0;
    for (int round = 0; round < free_run_rounds; ++round) {
        call.parallel_for(data.gene_count(), [&](Gene target) {
            drafts[target] =
                RuleSearch(target, steps, free_run, constraints).best_for(wiring[target]);
        });
        free_run = run_freely(data, steps, drafts);
        std::size_t errors = 0;
        for (Gene gene = 0; gene < drafts.size(); ++gene)
            errors += count_errors(drafts[gene], gene, steps, free_run);
        if (round > 0 && errors >= fewest_errors) continue;
        fewest_errors = errors;
        best = drafts;
    }
    std::vector<Rule> rules;
    for (Gene gene = 0; gene < best.size(); ++gene) rules.push_back(best[gene].rule_of(gene));
    return rules;
}

}  // namespace bni::bayes
