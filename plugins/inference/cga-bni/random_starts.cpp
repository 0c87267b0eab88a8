#include "random_starts.hpp"

namespace bni::cga {
namespace {

using Block = std::array<Word, word_bits>;

/// Turns a word per gene into blocks of 64 genes with a word per lane.
void transpose_lanes(std::span<const Word> by_gene, std::span<Block> by_lane) {
    for (std::size_t w = 0; w < by_lane.size(); ++w) {
        Block& block = by_lane[w] = {};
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
    }
}

}  // namespace

RandomStarts::RandomStarts(const Call& call, std::span<const canalysing::Batch> batches,
                           std::size_t count, Random random)
    : call_(call), batches_(batches), count_(count) {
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

void RandomStarts::add_distances(const Network& network, std::span<const GeneIndex> genes,
                                 std::int32_t sign, Member& member) const {
    // Every period up to 10 divides it, and 400,000 genes fit 32 bits.
    constexpr std::int32_t unit = 5040;
    const BitMatrix observed = gather_bits(observed_, genes);
    const BitMatrix known = gather_bits(known_, genes);
    canalysing::Subnetwork part(call_, network, genes);
    std::vector<Block> states(words_for(genes.size()));
    for (std::size_t index = 0; index < starts_.size(); ++index) {
        const auto measure = [&](std::span<const Word> values,
                                 std::span<const canalysing::Period> periods) {
            transpose_lanes(values, states);
            std::array<std::int32_t, word_bits> weights{};
            for (const canalysing::Period& period : periods) {
                const std::int32_t weight = sign * unit / static_cast<std::int32_t>(period.length);
                for_each_one(period.lanes, [&](std::size_t lane) { weights[lane] = weight; });
            }
            for (std::size_t wild = 0; wild < observed.columns; ++wild) {
                std::int32_t* distances =
                    &member.distances[(wild * starts_.size() + index) * word_bits];
                for (std::size_t w = 0; w < states.size(); ++w) {
                    const Word value = observed[wild][w];
                    const Word mask = known[wild][w];
                    for (std::size_t lane = 0; lane < word_bits; ++lane) {
                        distances[lane] +=
                            weights[lane] * std::popcount((states[w][lane] ^ value) & mask);
                    }
                }
            }
        };
        part.visit_cycles(starts_[index], measure);
    }
    member.work += part.work() + member.distances.size() * states.size();
}

void RandomStarts::score_from_closest(Member& member) const {
    std::vector<std::size_t> closest;
    for (std::size_t wild = 0; wild < observed_.columns; ++wild) {
        const auto row =
            std::span(member.distances).subspan(wild * starts_.size() * word_bits, count_);
        closest.push_back(std::ranges::find(row, std::ranges::min(row)) - row.begin());
    }
    const std::vector<GeneIndex> genes = canalysing::all_genes(member.network);
    canalysing::Subnetwork whole(call_, member.network, genes);
    std::vector<canalysing::Batch> batches(batches_.begin(), batches_.end());
    auto wild = wild_type_of_.begin();
    for (canalysing::Batch& batch : batches) {
        Experiments chosen(call_.data(), {});
        chosen.lanes = batch.experiments.lanes;
        for (std::size_t lane = 0; lane < batch.series.size(); ++lane) {
            const std::size_t start = closest[*wild++];
            const std::vector<Word>& states = starts_[start / word_bits].start;
            for (const GeneIndex gene : genes) {
                chosen.start[gene] |= ((states[gene] >> (start % word_bits)) & 1U) << lane;
            }
        }
        whole.visit_cycles(chosen, [&](std::span<const Word> on_cycle, auto /*periods*/) {
            batch.experiments.start.assign(on_cycle.begin(), on_cycle.end());
        });
        batch.experiments.hold(batch.experiments.start);
    }
    const std::size_t work = member.work + whole.work();
    score_genes(call_, batches, genes, member);
    member.work += work;
}

void RandomStarts::score(Member& member) const {
    member.work = 0;
    member.distances.assign(observed_.columns * starts_.size() * word_bits, 0);
    add_distances(member.network, canalysing::all_genes(member.network), 1, member);
    score_from_closest(member);
}

void RandomStarts::rescore(Member& member, const Network& before,
                           std::span<const GeneIndex> changed) const {
    if (2 * changed.size() > before.gene_count()) return score(member);
    member.work = 0;
    add_distances(before, changed, -1, member);
    add_distances(member.network, changed, 1, member);
    score_from_closest(member);
}

}  // namespace bni::cga
