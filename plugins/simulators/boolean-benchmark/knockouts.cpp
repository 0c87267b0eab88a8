#include "knockouts.hpp"

#include <numeric>
#include <set>

namespace bni::boolean_benchmark {
namespace {

/// The simulator gives each gene's share of being on, so only a fixed point is all 0 and 1.
std::optional<State> fixed_point_at(const Data& simulated, SampleIndex sample) {
    State state;
    for (GeneIndex gene = 0; gene < simulated.gene_count(); ++gene) {
        const double share = simulated.levels(gene)[sample];
        if (share != 0 && share != 1) return std::nullopt;
        state += share == 1 ? '1' : '0';
    }
    return state;
}

/// Stream 0 is left to the time series.
class Settler {
public:
    explicit Settler(const Call& call) : call_(call) {}

    /// Where each origin leads, with the gene of the same position, if any, knocked out.
    std::vector<std::optional<State>> settle(std::span<const State> origins,
                                             std::span<const GeneIndex> knocked_out) {
        Data design{.genes = call_.model().genes};
        for (std::size_t i = 0; i < origins.size(); ++i) {
            std::vector<Perturbation> clamps;
            if (!knocked_out.empty()) clamps = {lasting_perturbation(knocked_out[i], BNI_KNOCKOUT)};
            design.add_steady_state(clamps);
        }
        set_states(design, origins);
        const Data simulated =
            call_.invoke(update_scheme, {.data = &design, .model = &call_.model()}, ++stream_).data;
        std::vector<std::optional<State>> ends;
        for (SampleIndex sample = 0; sample < simulated.sample_count(); ++sample) {
            ends.push_back(fixed_point_at(simulated, sample));
        }
        return ends;
    }

private:
    const Call& call_;
    std::uint64_t stream_ = 0;
};

}  // namespace

State random_state(Random& random, std::size_t gene_count) {
    State state(gene_count, '0');
    for (char& value : state) value = random.coin() ? '1' : '0';
    return state;
}

void set_states(Data& design, std::span<const State> states) {
    design.bits = design.known = BitMatrix(design.genes.size(), design.sample_count());
    for (GeneIndex gene = 0; gene < design.gene_count(); ++gene) {
        const std::span<Word> bits = design.bits[gene];
        const std::span<Word> known = design.known[gene];
        for (std::size_t sample = 0; sample < states.size(); ++sample) {
            set_bit(bits, sample, !states[sample].empty() && states[sample][gene] == '1');
            set_bit(known, sample);
        }
    }
}

KnockoutScreen screen_knockouts(const Call& call, std::span<const State> origins) {
    // Most models have all their knockouts after the first few starts, so those go in small lots.
    constexpr std::size_t lot = 256;
    Settler settler(call);
    KnockoutScreen screen;
    std::vector<GeneIndex> open(call.model().genes.size());
    std::iota(open.begin(), open.end(), 0);
    std::set<State> tried;
    for (std::size_t first = 0; first < origins.size() && !open.empty(); first += lot) {
        for (const std::optional<State>& wild_type :
             settler.settle(origins.subspan(first, std::min(lot, origins.size() - first)), {})) {
            if (open.empty() || !wild_type || !tried.insert(*wild_type).second) continue;
            call.throw_if_stopped();
            const auto ends = settler.settle(std::vector(open.size(), *wild_type), open);
            std::vector<GeneIndex> still_open;
            for (std::size_t i = 0; i < open.size(); ++i) {
                if (const std::optional<State>& end = ends[i]) {
                    screen.knockouts.push_back({open[i], screen.wild_types.size(), *end});
                } else {
                    still_open.push_back(open[i]);
                }
            }
            if (still_open.size() < open.size()) screen.wild_types.push_back(*wild_type);
            open = std::move(still_open);
        }
    }
    std::ranges::sort(screen.knockouts, {}, &Knockout::gene);
    return screen;
}

}  // namespace bni::boolean_benchmark
