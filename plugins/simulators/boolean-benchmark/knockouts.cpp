#include "knockouts.hpp"

#include <numeric>
#include <set>

namespace bni::boolean_benchmark {
namespace {

/// The simulator gives each gene's share of being on, so only a fixed point is all 0 and 1.
void read_fixed_points(const Data& simulated, std::span<std::optional<State>> ends) {
    std::ranges::fill(ends, State(simulated.genes.size(), '0'));
    for (GeneIndex gene = 0; gene < simulated.gene_count(); ++gene) {
        const std::span<const double> shares = simulated.levels(gene);
        for (std::size_t sample = 0; sample < ends.size(); ++sample) {
            std::optional<State>& end = ends[sample];
            if (shares[sample] != 0 && shares[sample] != 1) end.reset();
            if (end) (*end)[gene] = shares[sample] == 1 ? '1' : '0';
        }
    }
}

/// Experiments that are simulated together. All at once would take 8 bytes for each pair of genes.
constexpr std::size_t lot = 256;

/// Stream 0 is left to the time series.
class Settler {
public:
    explicit Settler(const Call& call) : call_(call) {}

    /// Where each origin leads, with the gene of the same position, if any, knocked out.
    std::vector<std::optional<State>> settle(std::span<const State> origins,
                                             std::span<const GeneIndex> knocked_out) {
        std::vector<std::optional<State>> ends(origins.size());
        const std::size_t lots = (origins.size() + lot - 1) / lot;
        call_.parallel_for(lots, [&](std::size_t number) {
            const std::size_t first = number * lot;
            const std::size_t count = std::min(lot, origins.size() - first);
            Data design{.genes = call_.model().genes};
            for (std::size_t i = first; i < first + count; ++i) {
                std::vector<Perturbation> clamps;
                if (!knocked_out.empty())
                    clamps = {lasting_perturbation(knocked_out[i], BNI_KNOCKOUT)};
                design.add_steady_state(clamps);
            }
            set_states(call_, design, origins.subspan(first, count));
            const Inputs inputs{.data = &design, .model = &call_.model()};
            read_fixed_points(call_.invoke(update_scheme, inputs, stream_ + number).data,
                              std::span(ends).subspan(first, count));
        });
        stream_ += lots;
        return ends;
    }

private:
    const Call& call_;
    std::uint64_t stream_ = 1;
};

}  // namespace

State random_state(Random& random, std::size_t gene_count) {
    State state(gene_count, '0');
    for (char& value : state) value = random.coin() ? '1' : '0';
    return state;
}

void set_states(const Call& call, Data& design, std::span<const State> states) {
    design.bits = design.known = BitMatrix(design.genes.size(), design.sample_count());
    call.parallel_for(design.gene_count(), [&](GeneIndex gene) {
        for (std::size_t first = 0; first < states.size(); first += word_bits) {
            const auto some = states.subspan(first, std::min(word_bits, states.size() - first));
            Word word = 0;
            for (std::size_t i = 0; i < some.size(); ++i)
                word |= static_cast<Word>(!some[i].empty() && some[i][gene] == '1') << i;
            design.bits[gene][first / word_bits] = word;
            design.known[gene][first / word_bits] = low_bits(some.size());
        }
    });
}

KnockoutScreen screen_knockouts(const Call& call, std::span<const State> origins) {
    Settler settler(call);
    KnockoutScreen screen;
    std::vector<GeneIndex> open(call.model().genes.size());
    std::iota(open.begin(), open.end(), 0);
    std::set<State> tried;
    // Most models have all their knockouts after the first few starts.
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
