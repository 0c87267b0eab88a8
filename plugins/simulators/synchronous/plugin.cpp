// Every gene takes the value of its rule at the same moment.
#include <bni/plugin.hpp>
#include <bni/simulation.hpp>

namespace bni::synchronous {
namespace {

class Scheme final : public UpdateScheme {
public:
    explicit Scheme(const Model& model) : update_(model), previous_(model.genes.size()) {}

    void step(const Experiments& experiments, std::vector<Word>& state) override {
        state.swap(previous_);
        update_(previous_, state);
        experiments.hold(state);
    }

    Word settle(const Experiments& experiments, const Visit& visit) override {
        const auto update = [&](std::span<const Word> state, std::span<Word> next) {
            update_(state, next);
            experiments.hold(next);
        };
        return visit_attractors(experiments.start, experiments.lanes, update, visit);
    }

private:
    SynchronousUpdate update_;
    std::vector<Word> previous_;
};

void run(Call& call) {
    simulate_design(
        call, 1, [&](std::uint64_t /*stream*/) { return std::make_unique<Scheme>(call.model()); });
}

}  // namespace

BNI_PLUGIN(.id = "synchronous", .kind = BNI_KIND_SIMULATOR, .summary = "Updates all genes at once",
           .needs = BNI_NEEDS_RULES, .yields = BNI_YIELDS_DATA, .run = run)

}  // namespace bni::synchronous
