#include "filter.hpp"

namespace bni::bayes::series {
namespace {

constexpr double stated_log_odds = 20;

/// Gives each series in which the target may be perturbed a column: a step for as long as the
/// design says or, where it is silent, for the common window.
void add_hidden_columns(Filter& filter, const Timeline& timeline, const Course& course,
                        const Kinetics& kinetics) {
    // The prior standard deviation of a perturbation's effect, in units of the noise.
    constexpr float size = 6;
    const double log_odds = std::log(kinetics.hidden_rate / (1 - kinetics.hidden_rate));
    for (std::size_t series = 0; series < timeline.series_count(); ++series) {
        const std::size_t first = timeline.starts[series];
        const std::size_t end = timeline.starts[series + 1];
        const auto treatments = std::span(course.treatments).subspan(first, end - first);
        const bool stated = std::ranges::find(treatments, Treatment::pushed) != treatments.end();
        if (!stated && kinetics.window == 0) continue;
        const auto row = static_cast<std::uint32_t>(filter.hidden_log_odds.size());
        filter.hidden_log_odds.push_back(stated ? stated_log_odds : log_odds);
        float state = 0;
        for (std::size_t i = first + 1; i < end; ++i) {
            // A step that starts just before the end of the window, by rounding, is outside it.
            const bool acts = stated ? course.treatments[i] == Treatment::pushed
                                     : timeline.points[i - 1].elapsed < 0.999 * kinetics.window;
            FilterStep& step = filter.steps[i];
            const float prediction = step.retained * state + (acts ? step.intake * size : 0);
            step.hidden = prediction * step.scale;
            step.hidden_row = row;
            state = prediction > 1e-6F ? prediction * step.carried : 0;
        }
    }
}

}  // namespace

Filter make_filter(const Timeline& timeline, const Course& course, const Kinetics& kinetics,
                   double volatility) {
    Filter filter;
    filter.steps.resize(timeline.size());
    const float unit = 1 / course.noise;
    // Prior standard deviations of the two weights: the data all but decide them.
    constexpr float baseline_size = 100;
    constexpr float own_size = 1;
    // The effects of inputs have priors in units of the noise. A gene with little noise for its
    // range can be moved by more of those units.
    constexpr float usual_noise = 0.06F;
    const float reach = std::sqrt(usual_noise * unit);
    float last_step = 0;
    float retained = 0;
    float level = 0;
    float own = 0;
    float baseline = 0;
    float uncertainty = 0;
    double determinant = 1;
    for (std::size_t i = 0; i < timeline.size(); ++i) {
        const float observed = (course.levels[i] - course.mean) * unit;
        const bool known = std::isfinite(course.variances[i]);
        if (timeline.is_start(i) || course.treatments[i] == Treatment::clamped) {
            level = observed;
            own = baseline = 0;
            uncertainty = known ? course.variances[i] : course.activity[i];
            continue;
        }
        if (timeline.points[i].step != last_step) {
            last_step = timeline.points[i].step;
            retained = std::exp(-std::min(static_cast<float>(kinetics.decay) * last_step, 20.0F));
        }
        const float fluctuation =
            static_cast<float>(volatility) * (course.activity[i - 1] + course.activity[i]) / 2;
        uncertainty = retained * retained * uncertainty + (1 - retained * retained) * fluctuation;
        const float precision = 1 / (uncertainty + course.variances[i]);
        const float gain = uncertainty * precision;

        FilterStep& step = filter.steps[i];
        step = {retained, (1 - retained) * reach, std::sqrt(precision), 1 - gain};
        own = retained * own + (1 - retained) * own_size * level;
        const float surprise = observed - retained * level;
        step.own = own * step.scale;
        step.outcome = surprise * step.scale;
        own *= step.carried;
        baseline = retained * baseline + step.intake * baseline_size;
        step.baseline = baseline * step.scale;
        baseline *= step.carried;
        level = retained * level + gain * surprise;
        uncertainty *= step.carried;

        if (!known) continue;
        filter.observations += 1;
        determinant *= precision;
        // One logarithm serves many points.
        if (determinant < 1e-100 || determinant > 1e100) {
            filter.log_determinant -= std::log(std::exchange(determinant, 1));
        }
    }
    filter.log_determinant -= std::log(determinant);
    add_hidden_columns(filter, timeline, course, kinetics);
    return filter;
}

std::vector<float> input_gradient(const Filter& filter, std::span<const float> input,
                                  double own_weight, double baseline_weight,
                                  std::span<const double> hidden_weights) {
    std::vector<float> values(filter.steps.size());
    float state = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const FilterStep& step = filter.steps[i];
        const float prediction = step.retained * state + step.intake * input[i];
        state = prediction * step.carried;
        const double hidden = step.hidden_row == BNI_NONE ? 0 : hidden_weights[step.hidden_row];
        values[i] = step.outcome - prediction * step.scale -
                    static_cast<float>(own_weight * step.own + baseline_weight * step.baseline +
                                       hidden * step.hidden);
    }
    // The same filter backwards carries each residual to the inputs that could have caused it.
    float blame = 0;
    for (std::size_t i = values.size(); i-- > 0;) {
        const FilterStep& step = filter.steps[i];
        blame = values[i] * step.scale + blame * step.carried;
        values[i] = blame * step.intake;
        blame *= step.retained;
    }
    return values;
}

}  // namespace bni::bayes::series
