#include "activity.hpp"

namespace bni::bayes {
namespace {

/// The prior deviation of an edge's weight, as a share of the size of the changes seen.
constexpr double weight_per_effect_size = 0.8;
/// The misfit of the curve where the experiment sets the regulator.
constexpr double imposed_misfit = 0.3;
/// A gene below this share of its highest level is partly off already.
constexpr double off_share = 0.12;
/// Its highest level is at least this many times its noise, even if it never gets there.
constexpr double least_top_in_noise = 10;
/// Weaker activities are left out, which keeps the columns sparse.
constexpr double least_activity = 0.02;

/// A regulator's levels as amounts of transcript.
class Amounts {
public:
    Amounts(const GeneResponses& responses, const LevelScale& scale)
        : scale_(scale),
          noise_(responses.noise),
          floor_(scale.is_logarithmic ? 0 : scale.amount(noise_)),
          top_(scale.is_logarithmic ? 0 : scale.amount(least_top_in_noise * noise_)) {
        for (const Response& response : responses.in) {
            if (response.replicates == 0) continue;
            top_ = std::max(top_, scale.amount(response.baseline +
                                               response.changed * response.deviation * noise_));
        }
    }

    /// The measured amount over the wild type's, after adding `margin` times the noise.
    [[nodiscard]] double fold_change(const Response& response, double margin = 0) const {
        const double before = scale_.amount(response.baseline);
        const double after = scale_.amount(response.level + margin * noise_);
        if (after < before) return after / before;
        return after > before ? (after + floor_) / (before + floor_) : 1;
    }

    [[nodiscard]] double effect(const DoseCurve& curve, const Response& response,
                                double fold_change) const {
        if (fold_change >= 1) return curve.rise * std::pow(1 - 1 / fold_change, curve.steepness);
        const double expressed =
            std::min(1.0, scale_.amount(response.baseline) / (off_share * top_));
        return -expressed * std::pow(1 - fold_change, curve.steepness);
    }

    [[nodiscard]] double imposed_effect(const DoseCurve& curve, const Response& response,
                                        const Perturbation& applied) const {
        if (applied.kind == BNI_OVEREXPRESSION) return 1;
        if (applied.kind == BNI_KNOCKOUT) return effect(curve, response, 0);
        if (applied.kind == BNI_SHIFT) return effect(curve, response, fold_change(response));
        // A knockdown may go clearly deeper than its nominal level.
        return effect(curve, response, std::min(applied.level, fold_change(response, 3)));
    }

private:
    const LevelScale& scale_;
    double noise_;
    double floor_;
    double top_;
};

}  // namespace

Activities activities_of(GeneIndex regulator, const Design& design, const Responses& responses) {
    const std::vector<Response>& own = responses.of[regulator].in;
    const Amounts amounts(responses.of[regulator], responses.scale);
    const double weight = weight_per_effect_size * responses.effect_size;
    Activities activities;
    for (std::size_t shape = 0; shape < dose_curves.size(); ++shape) {
        const DoseCurve& curve = dose_curves[shape];
        std::vector<Activity>& entries = activities[shape].entries;
        const auto add = [&](std::size_t condition, double chance, double effect, double misfit) {
            // The cube root leaves room for a strong response to a slight change.
            const double mean = chance * effect * curve.strength;
            const double variance =
                chance * misfit * misfit * std::cbrt(std::abs(effect * curve.strength));
            if (std::abs(mean) < least_activity && std::sqrt(variance) < 2 * least_activity) return;
            entries.push_back({static_cast<std::uint32_t>(condition),
                               static_cast<float>(weight * mean),
                               static_cast<float>(weight * weight * variance)});
        };
        for (const std::size_t c : design.perturbing[regulator]) {
            const Perturbation& applied = *std::ranges::find(design.conditions[c].perturbations,
                                                             regulator, &Perturbation::gene);
            add(c, 1, amounts.imposed_effect(curve, own[c], applied), imposed_misfit);
        }
        activities[shape].imposed = entries.size();
        for (std::size_t c = 0; c < own.size(); ++c) {
            if (own[c].changed < least_activity) continue;
            add(c, own[c].changed, amounts.effect(curve, own[c], amounts.fold_change(own[c])),
                curve.misfit);
        }
    }
    return activities;
}

}  // namespace bni::bayes
