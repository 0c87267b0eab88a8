#include "measurement.hpp"

#include <numbers>

#include "streams.hpp"

namespace bni::kinetic {
namespace {

class Instrument {
public:
    Instrument(std::string_view name, double scale)
        : microarray_(name == "microarray"),
          lognormal_(name.starts_with("lognormal")),
          additive_(name == "normal" || name.ends_with("-normal")),
          scale_(scale) {}

    double measure(Random& random, double level) const {
        if (microarray_) {
            // Tu, Stolovitzky and Klein 2002: weak signals are much less sure than strong ones.
            const double variance = 0.001 + 0.689 / (1 + level / 0.01);
            level *= std::exp(scale_ * std::sqrt(variance) * random.normal());
        }
        if (lognormal_) level *= std::exp(scale_ * 0.075 * std::numbers::ln10 * random.normal());
        if (additive_) level += scale_ * 0.025 * random.normal();
        return std::max(0.0, level);
    }

private:
    bool microarray_;
    bool lognormal_;
    bool additive_;
    double scale_;
};

}  // namespace

void add_measurement_noise(const Call& call, const Plan& plan, std::string_view instrument,
                           double scale, Recording& recording) {
    const Instrument device(instrument, scale);
    call.parallel_for(plan.keys.size(), [&](std::size_t index) {
        const Series& series = plan.design.series[index];
        Random random = call.random(stream_for(Purpose::measurement, plan.keys[index]));
        for (std::vector<double>* levels : {&recording.mrna, &recording.protein}) {
            for (std::size_t row = 0; row < levels->size(); row += recording.sample_count) {
                for (double& level :
                     std::span(*levels).subspan(row + series.first_sample, series.sample_count)) {
                    level = device.measure(random, level);
                }
            }
        }
    });
}

double normalise(Recording& recording) {
    const double highest = std::ranges::max(recording.mrna);
    if (highest == 0) return 1;
    for (double& level : recording.mrna) level /= highest;
    for (double& level : recording.protein) level /= highest;
    return highest;
}

}  // namespace bni::kinetic
