#include "perturbation_evidence.hpp"

#include "../stateless_evidence.hpp"
#include "response_fit.hpp"
#include "untested_genes.hpp"

namespace bni::bayes {
namespace {

/// Log odds against an edge that closes a feedback loop.
constexpr double loop_cost = 1;

class PerturbationEvidence final : public StatelessEvidence {
public:
    PerturbationEvidence(const Call& call, Design design)
        : design_(std::move(design)),
          responses_(measure_responses(call, design_)),
          activities_(responses_.of.size()),
          untested_cost_(untested_cost(call.data())) {
        call.parallel_for(call.data().gene_count(), [&](Gene gene) {
            activities_[gene] = activities_of(gene, design_, responses_);
        });
    }

    [[nodiscard]] Traits traits() const override { return {}; }

    [[nodiscard]] bool directs(Gene regulator) const override {
        return !design_.perturbing[regulator].empty();
    }

    // A gene that was never perturbed cannot be told from the target's fellow targets, so these
    // data never speak for it. Once other data do, it is in the base and explains what it can.
    void add_gains(Gene target, Genes base, Genes candidates,
                   std::span<float> gains) const override {
        ResponseFit fit = fit_of(target, base);
        for (std::size_t c = 0; c < candidates.size(); ++c) {
            const Gene candidate = candidates[c];
            if (!directs(candidate)) {
                gains[c] -= untested_cost_;
                continue;
            }
            const double downstream = chance_downstream(candidate, target);
            double gain = log_of_zero;
            for (std::size_t curve = 0; curve < dose_curves.size(); ++curve) {
                gain = log_sum(gain,
                               log_priors_[curve] + fit.gain(column(candidate, curve, downstream)));
            }
            gains[c] += static_cast<float>(gain - loop_cost * downstream);
        }
    }

    void add_effects(Gene target, Genes parents, std::span<double> effects) const override {
        for (std::size_t k = 0; k < parents.size(); ++k) {
            if (!directs(parents[k])) continue;
            ResponseFit fit = fit_of(target, all_but(parents, k));
            effects[k] += fit.effect(best_column(fit, parents[k], target));
        }
    }

    void report(Call& call) const override {
        const LevelScale& scale = responses_.scale;
        call.add_label("steady_state_scale", scale.is_logarithmic ? "logarithms" : "amounts");
        call.add_number("steady_state_power", scale.power);
        call.add_number("effect_size_over_noise", responses_.effect_size);
        note_untested_genes(call, *this);
    }

private:
    using Column = std::span<const Activity>;

    /// The probability that the strongest kind of perturbation of `source` changes `gene`.
    [[nodiscard]] double chance_downstream(Gene gene, Gene source) const {
        double changes = 0;
        double trials = 0;
        for (const std::size_t condition : design_.perturbing[source]) {
            constexpr double knockdown_weight = 0.1;
            const auto& applied = design_.conditions[condition].perturbations;
            const double weight = applied.front().kind == BNI_KNOCKDOWN ? knockdown_weight : 1;
            changes += weight * responses_.of[gene].in[condition].changed;
            trials += weight;
        }
        return trials > 0 ? changes / trials : 0;
    }

    /// The changes of a gene downstream of the target may be the effect of the target's own, so
    /// only its perturbations count.
    [[nodiscard]] Column column(Gene regulator, std::size_t curve, double downstream) const {
        const ActivityColumn& all = activities_[regulator][curve];
        return downstream > 0.5 ? Column(all.entries).first(all.imposed) : Column(all.entries);
    }

    [[nodiscard]] Column best_column(ResponseFit& fit, Gene regulator, Gene target) const {
        const double downstream = chance_downstream(regulator, target);
        Column best;
        double best_gain = log_of_zero;
        for (std::size_t curve = 0; curve < dose_curves.size(); ++curve) {
            const Column trial = column(regulator, curve, downstream);
            const double gain = log_priors_[curve] + fit.gain(trial);
            if (gain <= best_gain) continue;
            best_gain = gain;
            best = trial;
        }
        return best;
    }

    /// Summing over the curves of all parents at once would cost 2^k fits, so each parent of the
    /// base takes the curve that suits it best beside the others.
    [[nodiscard]] ResponseFit fit_of(Gene target, Genes base) const {
        ResponseFit fit(responses_.of[target].in);
        std::vector<Column> columns;
        for (const Gene parent : base) {
            columns.push_back(column(parent, 0, chance_downstream(parent, target)));
        }
        for (std::size_t k = 0; k < base.size(); ++k) {
            fit.clear();
            for (std::size_t other = 0; other < base.size(); ++other) {
                if (other != k) fit.add(columns[other]);
            }
            columns[k] = best_column(fit, base[k], target);
        }
        if (!base.empty()) fit.add(columns.back());
        return fit;
    }

    Design design_;
    Responses responses_;
    std::vector<Activities> activities_;
    float untested_cost_;
    std::array<double, dose_curves.size()> log_priors_{std::log(dose_curves[0].prior),
                                                       std::log(dose_curves[1].prior)};
};

}  // namespace

std::unique_ptr<Evidence> perturbation_evidence(const Call& call) {
    if (call.data().was_binary) return nullptr;
    Design design = perturbation_design(call.data());
    if (design.conditions.empty()) return nullptr;
    return std::make_unique<PerturbationEvidence>(call, std::move(design));
}

}  // namespace bni::bayes
