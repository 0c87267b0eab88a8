#include "explanation.hpp"

namespace bni::bayes::series {

namespace {

/// The weights of a fit's last columns, scaled to length 1 and turned to rise with the middle
/// curve.
Blend blend_of(const Fit& fit) {
    const std::vector<std::uint32_t>& columns = fit.choice().columns;
    const std::size_t first = columns.size() - curve_count;
    const Fit::Vector weights = fit.weights();
    const float* middle = fit.moments().row(columns[first + curve_count / 2]);
    double squares = 0;
    double rise = 0;
    for (std::size_t i = first; i < columns.size(); ++i) {
        squares += weights[i] * weights[i];
        rise += weights[i] * middle[columns[i]];
    }
    Blend blend{};
    for (std::size_t i = 0; i < curve_count; ++i) {
        blend[i] = static_cast<float>(weights[first + i] /
                                      std::copysign(std::sqrt(squares) + 1e-30, rise));
    }
    return blend;
}

}  // namespace

Explained explain(const Filter& filter, std::span<const float* const> curves,
                  std::span<const float* const> extra) {
    std::vector<const float*> inputs(common_columns);
    Explained explained{{}, bare_choice(), 0};
    for (const float* curve : curves) {
        explained.choice.columns.push_back(static_cast<std::uint32_t>(inputs.size()));
        inputs.push_back(curve);
    }
    const std::size_t leading = inputs.size();
    inputs.resize(padded(leading));
    inputs.insert(inputs.end(), extra.begin(), extra.end());
    explained.moments = make_moments(filter, inputs, leading);
    explained.log_evidence = settle_hidden(explained.moments, explained.choice);
    return explained;
}

std::vector<const float*> curves_of(std::span<const Link> links,
                                    std::span<const Responses> responses) {
    std::vector<const float*> curves;
    for (const Link& link : links) curves.push_back(responses[link.parent].curve(link.curve));
    return curves;
}

void choose_curves(const Filter& filter, std::span<const Responses> responses,
                   std::span<Link> links) {
    if (links.empty()) return;
    std::vector<const float*> inputs(common_columns);
    Choice choice = bare_choice();
    const std::size_t first = choice.columns.size();
    const auto column = [&](std::size_t link, std::size_t curve) {
        return static_cast<std::uint32_t>(common_columns + link * curve_count + curve);
    };
    for (std::size_t i = 0; i < links.size(); ++i) {
        for (std::size_t curve = 0; curve < curve_count; ++curve) {
            inputs.push_back(responses[links[i].parent].curve(curve));
        }
        choice.columns.push_back(column(i, links[i].curve));
    }
    const Moments moments = make_moments(filter, inputs, inputs.size());
    settle_hidden(moments, choice);
    for (std::size_t i = 0; i < links.size(); ++i) {
        double best = -infinity;
        for (std::size_t curve = 0; curve < curve_count; ++curve) {
            choice.columns[first + i] = column(i, curve);
            const double evidence = Fit(moments, choice).log_evidence();
            if (evidence <= best) continue;
            best = evidence;
            links[i].curve = curve;
        }
        choice.columns[first + i] = column(i, links[i].curve);
        if (choice.columns.size() + curve_count > max_model_columns) continue;
        Choice all = choice;
        all.columns.erase(all.columns.begin() + static_cast<std::ptrdiff_t>(first + i));
        for (std::size_t curve = 0; curve < curve_count; ++curve)
            all.columns.push_back(column(i, curve));
        const Fit fit(moments, all);
        links[i].blend = fit.log_evidence() > best ? std::optional(blend_of(fit)) : std::nullopt;
    }
}

}  // namespace bni::bayes::series
