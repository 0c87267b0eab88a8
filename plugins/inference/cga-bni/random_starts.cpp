#include "random_starts.hpp"

namespace bni::cga {
namespace {

/// Turns a word per gene into a bit column over the genes for each of the 64 lanes.
void transpose_lanes(std::span<const Word> by_gene, BitMatrix& by_lane) {
    for (std::size_t w = 0; w < words_for(by_gene.size()); ++w) {
        std::array<Word, word_bits> block{};
        const auto rest = by_gene.subspan(w * word_bits);
        std::ranges::copy(rest.first(std::min(word_bits, rest.size())), block.begin());
        // Swaps the off-diagonal quarters of ever smaller squares.
        for (std::size_t level = 6; level-- > 0;) {
            const std::size_t half = std::size_t{1} << level;
            const Word low = ~pattern_word(level, 0);
            for (std::size_t row = 0; row < word_bits; row = (row + half + 1) & ~half) {
                const Word swapped = ((block[row] >> half) ^ block[row + half]) & low;
                block[row] ^= swapped << half;
                block[row + half] ^= swapped;
            }
        }
        for (std::size_t lane = 0; lane < word_bits; ++lane) by_lane[lane][w] = block[lane];
    }
}

std::size_t mismatches(BitColumn state, BitColumn observed, BitColumn known) {
    std::size_t count = 0;
    for (std::size_t w = 0; w < state.size(); ++w) {
        count += count_ones((state[w] ^ observed[w]) & known[w]);
    }
    return count;
}

}  // namespace

RandomStarts::RandomStarts(const Call& call, std::span<const canalysing::Batch> batches,
                           std::size_t count, Random random)
    : call_(call), batches_(batches) {
    const Data& data = call.data();
    for (std::size_t first = 0; first < count; first += word_bits) {
        Experiments& starts = starts_.emplace_back(data, std::span<const std::uint32_t>{});
        starts.lanes = low_bits(count - first);
        for (Word& word : starts.start) word = random.word();
    }
    std::vector<SampleIndex> samples;
    for (const canalysing::Batch& batch : batches) {
        for (const std::uint32_t series : batch.series) {
            const SampleIndex sample = start_sample(data, data.series[series]);
            wild_type_of_.push_back(std::ranges::find(samples, sample) - samples.begin());
            if (wild_type_of_.back() == samples.size()) samples.push_back(sample);
        }
    }
    observed_ = known_ = BitMatrix(samples.size(), data.genes.size());
    for (std::size_t wild = 0; wild < samples.size(); ++wild) {
        for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
            set_bit(observed_[wild], gene, bit_at(data.bits[gene], samples[wild]));
            set_bit(known_[wild], gene, bit_at(data.known[gene], samples[wild]));
        }
    }
}

BitMatrix RandomStarts::closest_states(canalysing::Individual& individual) const {
    const std::vector<GeneIndex> genes = canalysing::all_genes(individual.network);
    const std::size_t wild_types = observed_.columns;
    canalysing::Subnetwork whole(call_, individual.network, genes);
    BitMatrix closest(wild_types, genes.size());
    std::vector<canalysing::Errors> least(wild_types, std::numeric_limits<std::int64_t>::max());
    BitMatrix states(word_bits, genes.size());
    std::vector<canalysing::Errors> distances;
    for (const Experiments& starts : starts_) {
        distances.assign(word_bits * wild_types, 0);
        const auto measure = [&](std::span<const Word> values,
                                 std::span<const canalysing::Period> periods) {
            transpose_lanes(values, states);
            for (const canalysing::Period& period : periods) {
                const auto weight = canalysing::one_error / period.length;
                for_each_one(period.lanes, [&](std::size_t lane) {
                    for (std::size_t wild = 0; wild < wild_types; ++wild) {
                        canalysing::Errors& distance = distances[lane * wild_types + wild];
                        // Distances only grow, so a lane that is behind stays behind.
                        if (distance >= least[wild]) continue;
                        distance +=
                            weight * mismatches(states[lane], observed_[wild], known_[wild]);
                    }
                });
            }
        };
        whole.visit_cycles(starts, measure);
        // The last state shown lies on every lane's cycle.
        for_each_one(starts.lanes, [&](std::size_t lane) {
            for (std::size_t wild = 0; wild < wild_types; ++wild) {
                if (distances[lane * wild_types + wild] >= least[wild]) continue;
                least[wild] = distances[lane * wild_types + wild];
                std::ranges::copy(states[lane], closest[wild].begin());
            }
        });
    }
    individual.work = whole.work() + starts_.size() * wild_types * genes.size();
    return closest;
}

void RandomStarts::score(canalysing::Individual& individual) const {
    const BitMatrix closest = closest_states(individual);
    const std::size_t work = individual.work;
    std::vector<canalysing::Batch> batches(batches_.begin(), batches_.end());
    auto wild = wild_type_of_.begin();
    for (canalysing::Batch& batch : batches) {
        std::vector<Word>& start = batch.experiments.start;
        for (std::size_t lane = 0; lane < batch.series.size(); ++lane) {
            const BitColumn state = closest[*wild++];
            for (std::size_t gene = 0; gene < start.size(); ++gene) {
                set_bit({&start[gene], 1}, lane, bit_at(state, gene));
            }
        }
        batch.experiments.hold(start);
    }
    score_genes(call_, batches, canalysing::all_genes(individual.network), individual);
    individual.work += work;
}

}  // namespace bni::cga
