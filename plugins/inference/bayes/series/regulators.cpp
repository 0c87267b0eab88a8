#include "regulators.hpp"

namespace bni::bayes::series {

Regulators::Regulators(const Call& call, const Courses& courses, const Kinetics& kinetics)
    : courses_(&courses),
      kinetics_(kinetics),
      proteins_(courses.genes.size()),
      responses_(proteins_.size()),
      records_(proteins_.size()),
      witnesses_(proteins_.size()) {
    call.parallel_for(proteins_.size(), [&](std::size_t gene) {
        if (!courses.genes[gene].informative()) return;
        proteins_[gene] = Protein(courses.timeline, courses.genes[gene], kinetics);
        responses_[gene] = Responses(proteins_[gene].levels);
    });
}

void Regulators::Record::add(const Witness& witness, float direction) {
    const float weight = direction * witness.link.probability;
    testimony.add(witness.testimony, weight);
    targets += weight;
    signs += weight * witness.sign;
}

std::vector<Regulators::Witness> Regulators::question(Gene target,
                                                      const Explanation& explanation) const {
    const Timeline& timeline = courses_->timeline;
    const Course& course = courses_->genes[target];
    const Filter filter = make_filter(timeline, course, kinetics_, explanation.volatility);
    const std::vector<const float*> curves = curves_of(explanation.links, responses_);
    const Explained explained = explain(filter, curves);
    const Fit fit(explained.moments, explained.choice);
    const Fit::Vector weights = fit.weights();

    const std::size_t first = explained.choice.columns.size() - curves.size();
    std::vector<float> input(timeline.size());
    for (std::size_t k = 0; k < curves.size(); ++k) {
        const auto weight = static_cast<float>(weights[first + k]);
        for (std::size_t i = 0; i < input.size(); ++i) input[i] += weight * curves[k][i];
    }
    const std::vector<float> gradient =
        input_gradient(filter, input, weights[0], weights[1], fit.hidden_weights());

    const auto precision = static_cast<float>(1 / fit.noise_variance());
    const auto volatility = static_cast<float>(explanation.volatility);
    std::vector<Witness> witnesses;
    for (std::size_t k = 0; k < curves.size(); ++k) {
        const Link& link = explanation.links[k];
        const auto weight = static_cast<float>(weights[first + k]);
        Testimony testimony{std::vector<float>(input.size()), std::vector<float>(input.size())};
        for (std::size_t i = 0; i < input.size(); ++i) {
            const FilterStep& step = filter.steps[i];
            if (step.intake == 0) continue;
            const float slope =
                weight * response_slope(link.curve, proteins_[link.parent].levels[i]);
            const float reach = step.intake / (1 - step.retained);
            // The noise that a slow change of the input is seen against.
            const float noise =
                std::min(course.variances[i], 4 * course.activity[i]) +
                course.activity[i] * volatility * (1 + step.retained) / (1 - step.retained);
            testimony.slopes[i] = precision * slope * gradient[i];
            testimony.curvatures[i] = precision * slope * slope * reach * reach / noise;
        }
        witnesses.push_back({link, weight < 0 ? -1.0F : 1.0F, std::move(testimony)});
    }
    return witnesses;
}

Responses Regulators::responses_given(Gene gene, const Record& record) const {
    return Responses(proteins_[gene].corrected(courses_->timeline, courses_->genes[gene], kinetics_,
                                               record.testimony));
}

void Regulators::hear(const Call& call, std::span<const Explanation> explanations) {
    const auto genes = static_cast<Gene>(explanations.size());
    call.parallel_for(genes, [&](Gene target) {
        if (explanations[target].links.empty()) return;
        witnesses_[target] = question(target, explanations[target]);
    });
    for (const std::vector<Witness>& witnesses : witnesses_) {
        for (const Witness& witness : witnesses) records_[witness.link.parent].add(witness, 1);
    }
    call.parallel_for(genes, [&](Gene gene) {
        if (records_[gene].targets > 0) responses_[gene] = responses_given(gene, records_[gene]);
    });
}

Regulators::Offer Regulators::offer(Gene target, Genes candidates) const {
    const CandidateLayout layout{0, padded(candidates.size())};
    Offer offer{std::vector<const float*>(layout.width()), std::vector<float>(layout.stride), {}};
    const auto place = [&](std::size_t slot, const Responses& responses, const Record& record) {
        for (std::size_t curve = 0; curve < curve_count; ++curve) {
            offer.inputs[layout.column(slot, curve)] = responses.curve(curve);
        }
        // Most regulators mainly activate or mainly repress: a Beta(1.5, 1.5) prior on the share.
        offer.activator_bias[slot] = record.signs / (record.targets + 3);
    };
    for (std::size_t slot = 0; slot < candidates.size(); ++slot) {
        place(slot, responses_[candidates[slot]], records_[candidates[slot]]);
    }
    for (const Witness& witness : witnesses_[target]) {
        if (!holds(candidates, witness.link.parent)) continue;
        Record others = records_[witness.link.parent];
        others.add(witness, -1);
        offer.private_responses.push_back(responses_given(witness.link.parent, others));
        if (witness.link.blend)
            offer.private_responses.back().blend(witness.link.curve, *witness.link.blend);
        place(position_of(candidates, witness.link.parent), offer.private_responses.back(), others);
    }
    return offer;
}

void Regulators::add_gains(Gene target, const Filter& filter, std::span<const Link> links,
                           Genes candidates, std::span<float> gains) const {
    // Few enough candidates at a time that their filtered columns stay in the cache.
    constexpr std::size_t batch = 64;
    const std::vector<const float*> curves = curves_of(links, responses_);
    for (std::size_t first = 0; first < candidates.size(); first += batch) {
        const std::size_t count = std::min(batch, candidates.size() - first);
        const Offer offered = offer(target, candidates.subspan(first, count));
        const Explained explained = explain(filter, curves, offered.inputs);
        add_candidate_gains(Fit(explained.moments, explained.choice),
                            {padded(common_columns + curves.size()), padded(count)},
                            offered.activator_bias, gains.subspan(first, count));
    }
}

}  // namespace bni::bayes::series
