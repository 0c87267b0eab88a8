#include "sde.hpp"

#include <fmt/core.h>

#include <numeric>

#include "kernels.hpp"
#include "progress.hpp"
#include "solver.hpp"
#include "streams.hpp"

namespace bni::kinetic {
namespace {

/// The least time for which noise acts before any sample is taken.
constexpr double run_in = 100;

/// Something that happens to one lane after a number of steps.
struct Event {
    std::int64_t step = 0;
    std::size_t lane = 0;
    SampleIndex sample = BNI_NONE;  ///< to record; none for a change of conditions
    double time = 0;                ///< whose conditions hold from now on
};

/// Up to Batch::lanes experiments of a plan, from their start to their last sample.
class BatchRun {
public:
    BatchRun(const Call& call, const KineticModel& model, const Circuit<float>& circuit,
             const Plan& plan, IntrinsicNoise noise)
        : call_(call),
          model_(model),
          circuit_(circuit),
          plan_(plan),
          noise_(noise),
          batch_(circuit) {}

    void add_steady_state(std::size_t index, const State& start, double duration) {
        const std::size_t lane = add_lane(index, start);
        const SampleIndex sample = series_[lane]->first_sample;
        events_.push_back({0, lane, BNI_NONE, plan_.design.times[sample]});
        events_.push_back({steps_in(duration), lane, sample});
    }

    /// The first sample is the start itself, though the run-in follows it: GeneNetWeaver's way.
    void add_time_series(std::size_t index, const State& start, Recording& recording) {
        const std::size_t lane = add_lane(index, start);
        const Series& series = *series_[lane];
        const auto times =
            std::span(plan_.design.times).subspan(series.first_sample, series.sample_count);
        const auto step_at = [&](double time) { return steps_in(run_in + time - times[0]); };
        recording.store(series.first_sample, start);
        events_.push_back({step_at(times[0]), lane, BNI_NONE, times[0]});
        for (const double time : switching_times(plan_.design.perturbations_of(series), times[0])) {
            if (time < times.back()) events_.push_back({step_at(time), lane, BNI_NONE, time});
        }
        for (SampleIndex point = 1; point < times.size(); ++point) {
            events_.push_back({step_at(times[point]), lane, series.first_sample + point});
        }
    }

    /// Calls tick() after each unit of time.
    template <class Tick>
    void run(Recording& recording, Tick tick) {
        std::ranges::stable_sort(events_, {}, &Event::step);
        std::int64_t step = 0;
        for (const Event& event : events_) {
            for (; step < event.step; ++step) {
                milstein_step(circuit_, batch_, 1 / static_cast<float>(noise_.steps_per_unit),
                              static_cast<float>(noise_.strength));
                if ((step + 1) % noise_.steps_per_unit == 0) tick();
            }
            if (event.sample == BNI_NONE) {
                impose(event.lane, plan_.design.perturbations_of(*series_[event.lane]), event.time);
            } else {
                record(event, recording);
            }
        }
    }

private:
    [[nodiscard]] std::int64_t steps_in(double time) const {
        return std::llround(time * noise_.steps_per_unit);
    }

    void fill(Batch::Column& column, std::size_t lane, std::span<const double> per_gene) const {
        for (std::size_t place = 0; place < circuit_.genes.size(); ++place) {
            column[place * Batch::lanes + lane] =
                static_cast<float>(per_gene[circuit_.genes[place]]);
        }
    }

    void impose(std::size_t lane, std::span<const Perturbation> perturbations, double time) {
        const Conditions conditions = conditions_at(model_, perturbations, time);
        fill(batch_.transcription, lane, conditions.transcription);
        fill(batch_.shift, lane, conditions.shift);
    }

    std::size_t add_lane(std::size_t index, const State& start) {
        const std::size_t lane = series_.size();
        series_.push_back(&plan_.design.series[index]);
        fill(batch_.mrna, lane, start.mrna);
        fill(batch_.protein, lane, start.protein);
        impose(lane, {}, 0);
        Random random = call_.random(stream_for(Purpose::intrinsic_noise, plan_.keys[index]));
        for (auto& word : batch_.generator) word[lane] = static_cast<std::uint32_t>(random.word());
        return lane;
    }

    void record(const Event& event, Recording& recording) const {
        const Series& series = *series_[event.lane];
        // GeneNetWeaver reports the support of the last step as a steady state, which is about 0.01
        // too high. Its benchmarks have that offset, so these do too.
        const Batch::Column& mrna = is_steady(series) ? batch_.mrna_support : batch_.mrna;
        const Batch::Column& protein = is_steady(series) ? batch_.protein_support : batch_.protein;
        for (std::size_t place = 0; place < circuit_.genes.size(); ++place) {
            const std::size_t i = place * Batch::lanes + event.lane;
            const GeneIndex gene = circuit_.genes[place];
            if (!std::isfinite(mrna[i] + protein[i])) {
                throw simulation_failure(model_, plan_.name_of(series),
                                         model_.gene_names[gene] + " has no finite level");
            }
            recording.store(gene, event.sample, mrna[i], protein[i]);
        }
    }

    const Call& call_;
    const KineticModel& model_;
    const Circuit<float>& circuit_;
    const Plan& plan_;
    IntrinsicNoise noise_;
    Batch batch_;
    std::vector<const Series*> series_;  ///< per lane
    std::vector<Event> events_;
};

/// A fixed step that is long beside a half-life gives wrong levels, and nothing would show it.
void require_short_steps(const KineticModel& model, IntrinsicNoise noise) {
    constexpr double most_decay_per_step = 0.25;
    for (std::size_t gene = 0; gene < model.genes.size(); ++gene) {
        const double decay =
            std::max(model.genes[gene].mrna_decay, model.genes[gene].protein_decay);
        if (decay <= most_decay_per_step * noise.steps_per_unit) continue;
        throw BadParameter(fmt::format(
            "{} of network '{}' decays too fast for the noise's time "
            "step; set substeps to {:g} or more, or intrinsic_noise to 0",
            model.gene_names[gene], model.name, std::ceil(decay / most_decay_per_step)));
    }
}

State noisy_wild_type(const Call& call, const KineticModel& model, const Circuit<float>& circuit,
                      const State& wild_type, IntrinsicNoise noise) {
    Plan plan{.keys = {wild_type_key}};
    plan.design.add_steady_state();
    plan.design.samples = {"wildtype"};
    Recording recording{1, wild_type.mrna, wild_type.protein};
    BatchRun batch(call, model, circuit, plan, noise);
    batch.add_steady_state(0, wild_type, run_in);
    batch.run(recording, [&] { call.throw_if_stopped(); });
    return {std::move(recording.mrna), std::move(recording.protein)};
}

/// The time for which each series runs.
std::vector<double> durations_of(const Data& design, std::span<const double> settling_times) {
    std::vector<double> durations;
    for (const Series& series : design.series) {
        const double* times = &design.times[series.first_sample];
        durations.push_back(is_steady(series) ? std::max(run_in, settling_times[durations.size()])
                                              : run_in + times[series.sample_count - 1] - times[0]);
    }
    return durations;
}

}  // namespace

void record_with_noise(const Call& call, const KineticModel& model, const State& wild_type,
                       const Plan& plan, std::span<const double> settling_times,
                       IntrinsicNoise noise, Recording& recording) {
    require_short_steps(model, noise);
    const Circuit<float> circuit(model, all_genes(model));
    const State series_start = noisy_wild_type(call, model, circuit, wild_type, noise);
    const std::vector<double> durations = durations_of(plan.design, settling_times);
    // Longest first, so that the lanes of a batch end together, and so do the threads.
    std::vector<std::size_t> order(durations.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return -durations[index]; });
    double work = 0;
    for (std::size_t i = 0; i < order.size(); i += Batch::lanes) work += durations[order[i]];
    Phase phase(call, {ode_share_under_noise, 1}, static_cast<std::uint64_t>(std::ceil(work)));
    call.parallel_for((order.size() + Batch::lanes - 1) / Batch::lanes, [&](std::size_t number) {
        BatchRun batch(call, model, circuit, plan, noise);
        const auto rest = std::span(order).subspan(number * Batch::lanes);
        for (const std::size_t index : rest.first(std::min(rest.size(), Batch::lanes))) {
            if (is_steady(plan.design.series[index])) {
                batch.add_steady_state(index, wild_type, durations[index]);
            } else {
                batch.add_time_series(index, series_start, recording);
            }
        }
        batch.run(recording, [&] { phase.advance(1); });
    });
}

}  // namespace bni::kinetic
