#include "hidden_states.hpp"

namespace bni::bayes {
namespace {

/// Below 1, the prior favours patterns that always give the same output.
constexpr float rate_concentration = 0.3F;
constexpr double most_misreading = 0.2;

std::size_t slot(bool value) { return value ? 1 : 0; }

/// A table that errs more often on a value left out may fit mere chance. Correcting values by it
/// would manufacture evidence for its inputs.
bool is_predictive(std::span<const std::array<float, 2>> rates) {
    constexpr float most_errors = 0.25F;
    float errors = 0;
    float total = 0;
    for (const auto& [zeros, ones] : rates) {
        const float count = zeros + ones - 2 * rate_concentration;
        const bool has_majority = std::abs(zeros - ones) > 1.5F;
        errors += has_majority ? std::min(zeros, ones) - rate_concentration : count / 2;
        total += count;
    }
    return errors < most_errors * total;
}

}  // namespace

// The last sample has no step after it; an extra row of cells, which follow no rule, stands in.
HiddenStates::HiddenStates(const Data& data, const Graph& inputs, const BitMatrix& start)
    : data_(data),
      children_(data.gene_count()),
      cells_((std::size_t{data.sample_count()} + 1) * data.gene_count()) {
    const std::vector<Step> steps = time_steps(data);
    for (const Step& step : steps) {
        if (samples_.empty() || samples_.back() != step.from) samples_.push_back(step.from);
        samples_.push_back(step.to);
    }
    for (Gene gene = 0; gene < data.gene_count(); ++gene) {
        rates_.emplace_back(std::size_t{1} << inputs[gene].size(),
                            std::array{rate_concentration, rate_concentration});
        for (const SampleIndex sample : samples_)
            cell(gene, sample).value = bit_at(start[gene], sample);
        for (std::size_t k = 0; k < inputs[gene].size(); ++k) {
            const auto input_bit = static_cast<std::uint8_t>(1U << k);
            children_[inputs[gene][k]].push_back({gene, input_bit});
            for (const Step& step : steps) {
                if (bit_at(start[inputs[gene][k]], step.from))
                    cell(gene, step.to).pattern |= input_bit;
            }
        }
        for (const Step& step : steps) {
            Cell& output = cell(gene, step.to);
            output.follows_rule = std::ranges::none_of(
                data.perturbations_of(data.series[step.series]), [&](const Perturbation& applied) {
                    return applied.gene == gene && acts_at(applied, data.times[step.to]);
                });
            count(gene, output, 1);
        }
        if (is_predictive(rates_[gene])) continue;
        for (const Step& step : steps) cell(gene, step.to).follows_rule = false;
    }
}

void HiddenStates::count(Gene gene, const Cell& cell, float weight) {
    if (cell.follows_rule) rates_[gene][cell.pattern][slot(cell.value)] += weight;
}

double HiddenStates::odds_of_flip(Gene gene, SampleIndex sample) const {
    const Cell& own = cell(gene, sample);
    double odds = 1;
    if (bit_at(data_.known[gene], sample)) {
        const double against = misreading_ / (1 - misreading_);
        odds = own.value == bit_at(data_.bits[gene], sample) ? against : 1 / against;
    }
    if (own.follows_rule) {
        const auto& rates = rates_[gene][own.pattern];
        odds *= rates[slot(!own.value)] / (rates[slot(own.value)] - 1);
    }
    for (const Child& child : children_[gene]) {
        const Cell& next = cell(child.gene, sample + 1);
        if (!next.follows_rule) continue;
        const auto& now = rates_[child.gene][next.pattern];
        const auto& flipped = rates_[child.gene][next.pattern ^ child.input_bit];
        odds *= flipped[slot(next.value)] * (now[0] + now[1] - 1) /
                ((now[slot(next.value)] - 1) * (flipped[0] + flipped[1]));
    }
    return odds;
}

void HiddenStates::flip(Gene gene, SampleIndex sample) {
    Cell& own = cell(gene, sample);
    count(gene, own, -1);
    own.value = !own.value;
    count(gene, own, 1);
    for (const Child& child : children_[gene]) {
        Cell& next = cell(child.gene, sample + 1);
        count(child.gene, next, -1);
        next.pattern ^= child.input_bit;
        count(child.gene, next, 1);
    }
}

void HiddenStates::sweep(Random& random) {
    double read = 1;
    double misread = 0.01;
    for (const SampleIndex sample : samples_) {
        for (Gene gene = 0; gene < data_.gene_count(); ++gene) {
            if (random.uniform() > 1 / (1 + odds_of_flip(gene, sample))) flip(gene, sample);
            if (!bit_at(data_.known[gene], sample)) continue;
            ++read;
            if (value(gene, sample) != bit_at(data_.bits[gene], sample)) ++misread;
        }
    }
    misreading_ = std::min(misread / read, most_misreading);
}

}  // namespace bni::bayes
