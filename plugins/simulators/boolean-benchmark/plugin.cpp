// Benchmark data from any Boolean model: it makes the design, has it simulated, and adds errors.
#include <bni/benchmark.hpp>
#include <bni/plugin.hpp>
#include <bni/words.hpp>

#include "knockouts.hpp"

namespace bni::boolean_benchmark {
namespace {

constexpr std::array<std::string_view, 2> experiment_names{"timeseries", "knockouts"};

constexpr auto experiments =
    text_parameter("experiments", "timeseries,knockouts", "What to run, separated by commas");
constexpr auto series =
    count_parameter("series", 10, {1, 1e6}, "Time series, each from a random state");
constexpr auto points = count_parameter("points", 21, {2, 1e6}, "States in each time series");
constexpr auto starts =
    count_parameter("starts", 2000, {1, 1e6}, "Random states from which to look for wild types");
constexpr auto flip_rate =
    real_parameter("flip_rate", 0, {0, 0.5}, "The chance of each reported value to be wrong");

enum Stream : std::uint8_t { series_starts, wild_type_starts, first_flips };

/// The data as it grows, with a state per sample.
struct Samples {
    Data design;
    std::vector<State> states;

    void add(std::string name, State state) {
        design.samples.push_back(std::move(name));
        states.push_back(std::move(state));
    }
};

/// The wild types that a generator has found come first.
std::vector<State> starts_for_wild_types(const Call& call) {
    const std::size_t gene_count = call.model().genes.size();
    std::vector<State> states;
    if (const Item* found = find_item(call.inputs().items, "wild_types.txt")) {
        for (const std::string_view line : words_of(found->text, "\n")) {
            if (line.size() == gene_count) states.emplace_back(line);
        }
    }
    Random random = call.random(wild_type_starts);
    while (states.size() < call.get(starts)) states.push_back(random_state(random, gene_count));
    return states;
}

void add_knockouts(Call& call, const KnockoutScreen& screen, Samples& samples) {
    std::string listed;
    for (const State& wild_type : screen.wild_types) {
        const std::uint32_t index = samples.design.add_steady_state();
        samples.add(std::string("wildtype:").append(std::to_string(index + 1)), wild_type);
        listed.append(wild_type) += '\n';
    }
    for (const Knockout& knockout : screen.knockouts) {
        const Perturbation clamp = lasting_perturbation(knockout.gene, BNI_KNOCKOUT);
        samples.design.add_steady_state({&clamp, 1},
                                        static_cast<std::uint32_t>(knockout.wild_type));
        samples.add("knockouts:" + samples.design.genes[knockout.gene], knockout.state);
    }
    call.add_document("wild_types.txt", listed);
}

void add_time_series(const Call& call, Samples& samples) {
    std::vector<double> times(call.get(points));
    for (std::size_t point = 0; point < times.size(); ++point)
        times[point] = static_cast<double>(point);
    Data design{.genes = call.model().genes};
    std::vector<State> first_states(call.get(series) * times.size());
    Random random = call.random(series_starts);
    for (std::size_t index = 0; index < call.get(series); ++index) {
        first_states[design.sample_count()] = random_state(random, design.genes.size());
        design.add_series(BNI_SERIES_TIME, times);
        samples.design.add_series(BNI_SERIES_TIME, times);
    }
    set_states(call, design, first_states);
    const Data simulated =
        call.invoke(update_scheme, {.data = &design, .model = &call.model()}).data;
    for (SampleIndex sample = 0; sample < simulated.sample_count(); ++sample) {
        State state;
        for (GeneIndex gene = 0; gene < simulated.gene_count(); ++gene) {
            state += simulated.levels(gene)[sample] > 0.5 ? '1' : '0';
        }
        std::string name = "timeseries:";
        name.append(std::to_string(sample / times.size() + 1)).append(":t");
        samples.add(name.append(std::to_string(sample % times.size())), std::move(state));
    }
}

void publish_with_flips(Call& call, Samples& samples) {
    Data& data = samples.design;
    const double chance = call.get(flip_rate);
    data.values.resize(data.genes.size() * data.sample_count());
    call.for_each(data.gene_count(), [&](GeneIndex gene) {
        Random random = call.random(first_flips + gene);
        const std::span<double> levels = data.levels(gene);
        for (std::size_t sample = 0; sample < levels.size(); ++sample) {
            char& value = samples.states[sample][gene];
            if (chance > 0 && random.chance(chance)) value = value == '1' ? '0' : '1';
            levels[sample] = value == '1' ? 1 : 0;
        }
    });
    set_states(call, data, samples.states);
    data.was_binary = true;
    call.set_data(data);
}

void run(Call& call) {
    const std::vector<bool> chosen =
        chosen_words("experiments", call.get(experiments), experiment_names);
    const bool wants_series = chosen[0];
    const bool wants_knockouts = chosen[1];
    const std::size_t gene_count = call.model().genes.size();
    require_manageable_design(gene_count,
                              (wants_series ? call.get(series) * call.get(points) : 0) +
                                  (wants_knockouts ? std::max(gene_count, call.get(starts)) : 0));
    Samples samples{{.genes = call.model().genes}, {}};
    if (wants_knockouts) {
        const KnockoutScreen screen = screen_knockouts(call, starts_for_wild_types(call));
        const std::size_t lacking = gene_count - screen.knockouts.size();
        call.add_number("genes_without_knockout", static_cast<double>(lacking));
        if (lacking < gene_count) add_knockouts(call, screen, samples);
        // A generator that only tries the network out needs no more than that.
        if (find_item(call.inputs().items, "trial") != nullptr) return;
        const std::string gap =
            lacking == gene_count
                ? "no wild type and knockout both came to a fixed point, so there are no steady "
                  "states"
                : std::to_string(lacking) +
                      " of the knockouts came to no fixed point, and are left out";
        if (lacking == gene_count && !wants_series) throw UnsupportedInput(gap);
        if (lacking != 0) call.note(gap);
    }
    if (wants_series) add_time_series(call, samples);
    publish_with_flips(call, samples);
}

}  // namespace

BNI_PLUGIN(.id = "boolean-benchmark", .kind = BNI_KIND_SIMULATOR,
           .summary = "Time series and knockout steady states of a Boolean model, with errors",
           .needs = BNI_NEEDS_RULES, .yields = BNI_YIELDS_DATA,
           .parameters = {experiments, series, points, starts, flip_rate, update_scheme},
           .run = run)

}  // namespace bni::boolean_benchmark
