// Updates the genes in turn, each seeing the new values of those before it. A steady state is
// where as many such rounds as there are genes lead.
#include <bni/dynamics.hpp>
#include <bni/plugin.hpp>

static void simulate(bni::Call& call) {
    const bni::Data& design = call.data();
    const std::vector<const bni::Rule*> rules = bni::main_rules(call.model());
    bni::Data run = design;
    run.values.assign(design.genes.size() * design.times.size(), 0);
    run.bits = run.known = {};  // the host derives them from the values
    bni::Evaluator evaluate;
    for (std::uint32_t index = 0; index < design.series.size(); ++index) {
        call.throw_if_stopped();
        const bni::Series& series = design.series[index];
        bni::Experiments experiment(design, {&index, 1});
        std::vector<bni::Word> state = experiment.start;
        for (bni::SampleIndex t = 0; t < series.sample_count; ++t) {
            experiment.clamp_at(design, {&index, 1}, t);
            experiment.hold(state);
            const std::size_t rounds = bni::is_steady(series) ? rules.size() : t > 0 ? 1 : 0;
            for (std::size_t turn = 0; turn < rounds * rules.size(); ++turn) {
                const std::size_t gene = turn % rules.size();
                if (experiment.clamped[gene] != 0) continue;
                state[gene] = rules[gene] == nullptr ? 0 : evaluate(*rules[gene], state) & 1U;
            }
            for (bni::GeneIndex gene = 0; gene < rules.size(); ++gene) {
                run.levels(gene)[series.first_sample + t] = static_cast<double>(state[gene]);
            }
        }
    }
    call.set_data(run);
}

BNI_PLUGIN(.id = "my-plugin", .kind = BNI_KIND_SIMULATOR, .summary = "Sequential update",
           .needs = BNI_NEEDS_RULES | BNI_NEEDS_BINARY, .yields = BNI_YIELDS_DATA, .run = simulate)
