// Benchmark data from GeneNetWeaver's kinetic model.
#include <fmt/core.h>

#include <bni/plugin.hpp>

#include "draw.hpp"
#include "measurement.hpp"
#include "ode.hpp"
#include "progress.hpp"
#include "sbml.hpp"
#include "sde.hpp"

namespace bni::kinetic {
namespace {

namespace setting {
constexpr auto experiments = text_parameter(
    "experiments", "wildtype,knockouts,knockdowns,dualknockouts,multifactorial,timeseries",
    "What to run, separated by commas. There are also knockout_timeseries, knockdown_timeseries, "
    "dualknockout_timeseries and multifactorial_timeseries");
constexpr auto series = count_parameter("series", 10, {1, 1e6}, "Time series");
constexpr auto points = count_parameter("points", 21, {2, 1e6}, "Samples in each time series");
constexpr auto interval = count_parameter("interval", 50, {1, 1e4},
                                          "Time between samples; half-lives lie between 5 and 50");
constexpr auto intrinsic_noise = real_parameter(
    "intrinsic_noise", 0.05, {0, 1}, "Noise of production and decay; 0 solves the plain ODE");
constexpr auto substeps =
    count_parameter("substeps", 1, {1, 1e4}, "Steps per unit of time under intrinsic noise");
constexpr auto noise = real_parameter(
    "noise", 1, {0, 10}, "Measurement noise, as a multiple of the instrument's; 0 turns it off");
constexpr auto instrument =
    choice_parameter("instrument", "microarray", "microarray lognormal normal lognormal-normal",
                     "The form of the measurement noise");
constexpr auto normalise = boolean_parameter(
    "normalise", true, "After measurement noise, divide by the highest mRNA level");
constexpr auto molecule =
    choice_parameter("molecule", "mrna", "mrna protein", "Whose levels are reported");
}  // namespace setting

KineticModel obtain_model(const Call& call) {
    const std::optional<Document> sbml = find_document(call.inputs().items, "kinetics.xml");
    KineticModel model = sbml ? read_sbml(*sbml) : draw_model(call, call.model());
    if (model.genes.empty()) throw UnsupportedInput("the network has no genes");
    if (model.name.empty()) {
        const Item* name = find_item(call.inputs().items, "network");
        model.name = name != nullptr ? name->text : "unnamed";
    }
    return model;
}

Plan obtain_plan(Call& call, const KineticModel& model) {
    if (const Data* design = call.inputs().data) {
        if (design->genes != model.gene_names || design->series.empty()) {
            throw UnsupportedInput(
                "the design needs samples, and the model's genes in their order");
        }
        return adopt_design(*design);
    }
    return plan_experiments(
        call, model,
        {call.get(setting::experiments), call.get(setting::series), call.get(setting::points),
         static_cast<double>(call.get(setting::interval)),
         find_document(call.inputs().items, "perturbations.tsv")});
}

void simulate(const Call& call, const KineticModel& model, const Plan& plan, Recording& recording) {
    const IntrinsicNoise noise{call.get(setting::intrinsic_noise),
                               static_cast<int>(call.get(setting::substeps))};
    const bool stochastic = noise.strength > 0;
    const auto interval = static_cast<double>(call.get(setting::interval));
    const double tolerance = stochastic ? coarse_tolerance : fine_tolerance;
    const State wild_type = find_wild_type(call, model, interval, tolerance);
    const auto is_mutant = [](const Series& one) {
        return is_steady(one) && one.perturbation_count != 0;
    };
    std::optional<MutantFinder> mutants;
    if (std::ranges::any_of(plan.design.series, is_mutant)) {
        mutants.emplace(call, model, wild_type, interval, tolerance);
    }
    // Under noise, the noise-free run only tells how long each steady state needs.
    std::vector<double> settling_times(plan.design.series.size());
    Phase phase(call, {0, stochastic ? ode_share_under_noise : 1}, settling_times.size());
    call.parallel_for(settling_times.size(), [&](std::size_t index) {
        const Series& one = plan.design.series[index];
        if (mutants && is_mutant(one)) {
            const SteadyState settled = mutants->settle(plan, one);
            settling_times[index] = settled.time;
            if (!stochastic) recording.store(one.first_sample, settled.state);
        } else if (is_steady(one)) {
            recording.store(one.first_sample, wild_type);
        } else if (!stochastic) {
            record_course(call, model, wild_type, plan, one, recording);
        }
        phase.advance(1);
    });
    if (stochastic) {
        record_with_noise(call, model, wild_type, plan, settling_times, noise, recording);
    }
}

void run(Call& call) {
    const KineticModel model = obtain_model(call);
    call.set_genes(model.gene_names);
    call.add_edges(signed_edges(model));
    Plan plan = obtain_plan(call, model);

    const bool reports_protein = call.get(setting::molecule) == "protein";
    Recording recording{plan.design.sample_count()};
    recording.mrna.resize(model.genes.size() * recording.sample_count);
    if (reports_protein) recording.protein = recording.mrna;
    // Finding the wild type is work for one thread, so another can write the document meanwhile.
    std::string sbml;
    call.parallel_for(2, [&](int task) {
        if (task == 0) {
            simulate(call, model, plan, recording);
        } else {
            sbml = sbml_text(model);
        }
    });
    call.add_document("kinetics.xml", sbml);

    if (const double scale = call.get(setting::noise); scale > 0) {
        add_measurement_noise(call, plan, call.get(setting::instrument), scale, recording);
        if (call.get(setting::normalise)) {
            call.add_document("normalization_constant.tsv",
                              fmt::format("{}\n", normalise(recording)));
        }
    }
    plan.design.values = std::move(reports_protein ? recording.protein : recording.mrna);
    // GeneNetWeaver's precision, which keeps the files short.
    for (double& level : plan.design.values) level = std::round(level * 1e7) / 1e7;
    call.set_data(plan.design);
}

}  // namespace

BNI_PLUGIN(
        .id = "kinetic", .kind = BNI_KIND_SIMULATOR,
        .summary = "mRNA levels from GeneNetWeaver's kinetic model, with its experiments and noise",
        .citation = "Schaffter, Marbach and Floreano 2011, Bioinformatics 27:2263",
        .yields = BNI_YIELDS_DATA | BNI_YIELDS_STRUCTURE,
        .parameters = {setting::experiments, setting::series, setting::points, setting::interval,
                       setting::intrinsic_noise, setting::substeps, setting::noise,
                       setting::instrument, setting::normalise, setting::molecule},
        .presets = {{"dream4", "The DREAM4 challenge's design, which is the default", "points=21"},
                    {"review", "The design of the review by Pušnik et al. 2022",
                     "experiments=timeseries points=56 interval=20"}},
        .run = run)

}  // namespace bni::kinetic
