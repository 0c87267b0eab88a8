#include "responses.hpp"

#include "noise_pooling.hpp"

namespace bni::bayes {
namespace {

/// What is believed, in units of noise, until the data show enough changes of their own.
constexpr double usual_effect_size = 6;
constexpr double least_effect_size = 4;
/// Noise-free data get this share of their range as noise.
constexpr double least_noise_share = 0.004;
/// Keeps a context's baseline defined when all its conditions look changed.
constexpr double least_weight = 1e-6;

/// The weight of a condition in its context's baseline.
double undisturbed_weight(const Response& response) {
    return response.replicates * (1 - response.changed + least_weight);
}

/// Most mutants may respond, so this is the median of the levels nearest to the wild type.
double first_baseline(std::vector<double> levels, double wild_type) {
    if (!std::isnan(wild_type)) {
        std::ranges::sort(levels, {}, [&](double level) {
            return std::pair(std::abs(level - wild_type), level);
        });
        levels.resize((levels.size() + 3) / 4);
    }
    return median_of(std::move(levels));
}

class ResponseMixture {
public:
    ResponseMixture(const Call& call, const Design& design, const LevelScale& scale,
                    std::span<const double> depths)
        : call_(call),
          design_(design),
          genes_(call.data().gene_count()),
          replicates_(genes_),
          scatter_(genes_),
          change_rates_(design.conditions.size(), 0.05),
          context_variances_(design.contexts, 1),
          responses_{scale, std::vector<GeneResponses>(genes_), usual_effect_size} {
        call.parallel_for(genes_, [&](GeneIndex gene) {
            average_replicates(gene, depths);
            start_baselines(gene);
        });
        start_noise();
    }

    void improve(int iterations) {
        for (int iteration = 0; iteration < iterations; ++iteration) {
            call_.throw_if_stopped();
            call_.parallel_for(genes_, [&](GeneIndex gene) {
                classify(responses_.of[gene]);
                fit_baselines(gene);
            });
            fit_shared_parameters();
            set_noise(pooled_noise(scatter_));
        }
    }

    void allow_for_restless_genes() {
        call_.parallel_for(genes_, [&](GeneIndex gene) {
            for (const auto& context : measured_by_context(responses_.of[gene])) {
                widen_if_restless(context, responses_.of[gene].noise);
            }
            classify(responses_.of[gene]);
        });
    }

    [[nodiscard]] std::span<const Scatter> scatter() const { return scatter_; }
    [[nodiscard]] Responses take() { return std::move(responses_); }

private:
    [[nodiscard]] std::size_t context_of(std::size_t condition) const {
        return design_.conditions[condition].context;
    }
    [[nodiscard]] bool is_mutant(std::size_t condition) const {
        return !design_.conditions[condition].perturbations.empty();
    }

    void average_replicates(GeneIndex gene, std::span<const double> depths) {
        const LevelScale& scale = responses_.scale;
        const auto levels = call_.data().levels(gene);
        const std::vector<double>& weights = call_.data().weights;
        const std::vector<std::size_t>& perturbing = design_.perturbing[gene];
        std::vector<Response>& responses = responses_.of[gene].in;
        responses.reserve(design_.conditions.size());
        for (const Condition& condition : design_.conditions) {
            double count = 0;
            double total = 0;
            double mean = 0;
            double squares = 0;
            for (const SampleIndex sample : condition.samples) {
                const double weight = weights.empty() ? 1 : weights[sample];
                if (std::isnan(levels[sample]) || weight == 0) continue;
                const double level =
                    scale.stabilised(scale.is_logarithmic ? levels[sample] - depths[sample]
                                                          : levels[sample] / depths[sample]);
                const double step = level - mean;
                ++count;
                total += weight;
                mean += weight * step / total;
                squares += weight * step * (level - mean);
            }
            const bool counts =
                count > 0 && !std::ranges::binary_search(perturbing, responses.size());
            responses.push_back({.level = static_cast<float>(count > 0 ? mean : missing),
                                 .replicates = static_cast<float>(counts ? total : 0)});
            if (!counts) continue;
            replicates_[gene].squares += squares;
            replicates_[gene].freedom += count - 1;
        }
    }

    void start_baselines(GeneIndex gene) {
        const std::vector<Response>& responses = responses_.of[gene].in;
        for (const std::vector<Response*>& context : measured_by_context(responses_.of[gene])) {
            std::vector<double> levels;
            double wild_type = missing;
            for (const Response* response : context) {
                levels.push_back(response->level);
                if (!is_mutant(static_cast<std::size_t>(response - responses.data())))
                    wild_type = response->level;
            }
            const auto baseline = static_cast<float>(first_baseline(std::move(levels), wild_type));
            for (Response* response : context) {
                response->deviation = response->level - baseline;
                response->variance =
                    1 / response->replicates + 1 / static_cast<float>(context.size());
            }
        }
    }

    [[nodiscard]] std::vector<std::vector<Response*>> measured_by_context(
        GeneResponses& responses) const {
        std::vector<std::vector<Response*>> contexts(design_.contexts);
        for (std::size_t c = 0; c < responses.in.size(); ++c) {
            if (responses.in[c].replicates > 0) contexts[context_of(c)].push_back(&responses.in[c]);
        }
        return contexts;
    }

    /// One noise level for all genes, from the smaller steps between conditions of a context, which
    /// need no baseline and hold no real change.
    void start_noise() {
        constexpr double deviation_per_lower_quartile = 3.14;
        constexpr std::size_t steps_per_context = 32;
        Extent extent;
        std::vector<double> steps;
        for (GeneResponses& responses : responses_.of) {
            for (const Response& response : responses.in) extent.include(response.level);
            for (const std::vector<Response*>& context : measured_by_context(responses)) {
                for (std::size_t i = 1; i < std::min(context.size(), steps_per_context); ++i) {
                    const Response& before = *context[i - 1];
                    const double step =
                        std::abs(context[i]->level - before.level) /
                        std::sqrt(1 / context[i]->replicates + 1 / before.replicates);
                    if (step > 0) steps.push_back(step);
                }
            }
        }
        least_noise_ = extent.range() > 0 ? least_noise_share * extent.range() : 1;
        set_noise(std::vector(genes_, deviation_per_lower_quartile * lower_quartile_of(steps)));
    }

    /// Also takes the deviations from the stabilised scale to units of the new noise.
    void set_noise(const std::vector<double>& noise) {
        for (GeneIndex gene = 0; gene < genes_; ++gene) {
            GeneResponses& responses = responses_.of[gene];
            responses.noise = std::max(noise[gene], least_noise_);
            const auto unit = static_cast<float>(responses.noise);
            for (Response& response : responses.in) response.deviation /= unit;
        }
    }

    void classify(GeneResponses& responses) const {
        for (std::size_t c = 0; c < responses.in.size(); ++c) {
            Response& response = responses.in[c];
            if (response.variance == 0 || !is_mutant(c)) continue;
            const double noise = response.variance;
            const double wide = noise + square(responses_.effect_size);
            const double odds_against =
                (1 / change_rates_[c] - 1) * std::sqrt(wide / noise) *
                std::exp(square(response.deviation) * (1 / wide - 1 / noise) / 2);
            response.changed = static_cast<float>(1 / (1 + odds_against));
        }
    }

    /// A mutant is compared with the undisturbed conditions other than itself.
    void fit_baselines(GeneIndex gene) {
        GeneResponses& responses = responses_.of[gene];
        std::vector<double> weights(design_.contexts);
        std::vector<double> sums(design_.contexts);
        for (std::size_t c = 0; c < responses.in.size(); ++c) {
            const Response& response = responses.in[c];
            if (response.replicates == 0) continue;
            weights[context_of(c)] += undisturbed_weight(response);
            sums[context_of(c)] += undisturbed_weight(response) * response.level;
        }
        Scatter scatter = replicates_[gene];
        double measured = least_weight;
        for (std::size_t c = 0; c < responses.in.size(); ++c) {
            Response& response = responses.in[c];
            const std::size_t context = context_of(c);
            const double baseline =
                weights[context] > 0 ? sums[context] / weights[context] : missing;
            response.baseline = static_cast<float>(baseline);
            response.deviation = 0;
            response.variance = 0;
            if (response.replicates == 0) continue;
            const double weight = undisturbed_weight(response);
            const double others = weights[context] - weight;
            scatter.level += (baseline - scatter.level) / ++measured;
            if (others < least_weight / 2) continue;
            scatter.squares +=
                weight * square(response.level - baseline) / context_variances_[context];
            scatter.freedom += weight / response.replicates * others / weights[context];
            response.deviation =
                static_cast<float>((response.level - baseline) * weights[context] / others);
            response.variance = static_cast<float>(context_variances_[context] *
                                                   (1 / response.replicates + 1 / others));
        }
        const LevelScale& scale = responses_.scale;
        scatter.is_clipped = !scale.is_logarithmic && scatter.level < 2.5 * responses.noise;
        scatter_[gene] = scatter;
    }

    /// Each condition's share of changed genes, the size of changes, and each context's noise
    /// relative to the others. The added constants are weak priors.
    void fit_shared_parameters() {
        constexpr double prior_changes = 5;
        constexpr double prior_freedom = 20;
        std::vector<double> changes(change_rates_.size(), 0.1);
        std::vector<double> measured(change_rates_.size(), 1);
        std::vector<Scatter> contexts(design_.contexts);
        Scatter all{least_weight, least_weight};
        Scatter effects{prior_changes * square(usual_effect_size), prior_changes};
        for (const GeneResponses& responses : responses_.of) {
            for (std::size_t c = 0; c < responses.in.size(); ++c) {
                const Response& response = responses.in[c];
                if (response.variance == 0) continue;
                const double squared = square(response.deviation / responses.noise);
                changes[c] += response.changed;
                ++measured[c];
                effects.squares += response.changed * squared;
                effects.freedom += response.changed;
                for (Scatter* noise : {&contexts[context_of(c)], &all}) {
                    noise->squares += (1 - response.changed) * squared / response.variance *
                                      context_variances_[context_of(c)];
                    noise->freedom += 1 - response.changed;
                }
            }
        }
        for (std::size_t c = 0; c < changes.size(); ++c)
            change_rates_[c] = changes[c] / measured[c];
        responses_.effect_size =
            std::max(least_effect_size, std::sqrt(effects.squares / effects.freedom));
        for (std::size_t context = 0; context < contexts.size(); ++context) {
            context_variances_[context] =
                (contexts[context].squares * all.freedom / all.squares + prior_freedom) /
                (contexts[context].freedom + prior_freedom);
        }
    }

    const Call& call_;
    const Design& design_;
    GeneIndex genes_;
    std::vector<Scatter> replicates_;  ///< within conditions
    std::vector<Scatter> scatter_;     ///< within and between undisturbed conditions
    std::vector<double> change_rates_;
    std::vector<double> context_variances_;
    double least_noise_ = 0;
    Responses responses_;
};

}  // namespace

Responses measure_responses(const Call& call, const Design& design) {
    constexpr double least_power = 0.1;
    constexpr int pilot_iterations = 6;
    constexpr int final_iterations = 12;
    LevelScale scale = guess_scale(call.data(), design);
    const std::vector<double> depths = sample_depths(call, design, scale);
    if (!scale.is_logarithmic) {
        ResponseMixture pilot(call, design, scale, depths);
        pilot.improve(pilot_iterations);
        // Noise that grows as level^g is constant in level^(1 - g).
        scale.power =
            std::clamp(scale.power * (1 - noise_growth(pilot.scatter())), least_power, 1.0);
    }
    ResponseMixture mixture(call, design, scale, depths);
    mixture.improve(final_iterations);
    // A lone context sets the noise of each gene by itself.
    if (design.contexts > 1) mixture.allow_for_restless_genes();
    return mixture.take();
}

}  // namespace bni::bayes
