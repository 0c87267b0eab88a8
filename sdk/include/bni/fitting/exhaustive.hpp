// Finds, for every gene, the smallest regulator sets whose truth tables make the fewest errors.
#pragma once

#include <bni/estimate.hpp>
#include <bni/fitting/block_search.hpp>
#include <bni/fitting/patterns.hpp>

namespace bni::fitting {

inline constexpr auto max_regulators =
    count_parameter("max_regulators", 3, {0, max_set_size}, "The most regulators of a gene");
inline constexpr auto tie_choice =
    choice_parameter("ties", "first", "first random", "Which of several equally good sets to take");
inline constexpr auto max_hours = real_parameter(
    "max_hours", 24, {0, 1e9}, "Refuse a search that is estimated at more processor hours");

inline constexpr auto cache_mib =
    real_parameter("cache_mib", 256, {0, 1e6},
                   "Memory for the counts of the subsets of each size; more only saves time");

/// Targets share a block unless they have required regulators, or so few of the candidates that a
/// search of their own is quicker. A gene with a single next value needs no search. A block of one
/// target comes without its columns, since there may be such a block for every gene.
[[nodiscard]] inline std::vector<Block> plan_blocks(const Examples& examples, std::size_t size,
                                                    double store_bytes) {
    std::vector<Block> blocks;
    const auto close_last = [&] {
        if (blocks.empty()) return;
        Block& last = blocks.back();
        last.store_bytes = store_bytes;
        last.column_count = last.columns.size();
        last.has_gaps = std::ranges::any_of(
            last.columns, [&](GeneIndex gene) { return examples.has_gaps(gene); });
        if (last.targets.size() == 1) last.columns = Genes();
    };
    for (GeneIndex target = 0; target < examples.gene_count(); ++target) {
        Block own{{target}, examples.optional(target), examples.required(target)};
        if (examples.constant_error(target) == 0 || own.columns.empty()) continue;
        if (!blocks.empty() && own.required.empty() && blocks.back().required.empty() &&
            blocks.back().targets.size() < wide_block) {
            Block& last = blocks.back();
            Genes joined;
            std::ranges::set_union(last.columns, own.columns, std::back_inserter(joined));
            const auto sets = [&](const Genes& genes) {
                return choose(genes.size(), std::min(size, (genes.size() + 1) / 2));
            };
            if (sets(joined) <= sets(last.columns) + sets(own.columns)) {
                last.columns = std::move(joined);
                last.targets.push_back(target);
                continue;
            }
        }
        close_last();
        blocks.push_back(std::move(own));
    }
    close_last();
    return blocks;
}

/// How many columns a block's sets may add to its required regulators.
[[nodiscard]] inline std::size_t room_in(const Block& block, std::size_t size) {
    return std::min(block.column_count, size - std::min(size, block.required.size()));
}

/// Processor time if no search ends early, from rates measured with AVX2.
[[nodiscard]] inline double estimated_seconds(const Examples& examples,
                                              std::span<const Block> blocks, std::size_t size) {
    constexpr double per_word = 0.12e-9;
    constexpr double per_cell = 0.06e-9;
    const auto words = static_cast<double>(examples.words() * examples.weights.digits().size());
    double seconds = 0;
    for (const Block& block : blocks) {
        for (std::size_t added = 1; added <= room_in(block, size); ++added) {
            const double cells = std::exp2(static_cast<double>(added + block.required.size()));
            double passes = uses_subsets(block) ? 0.5 : cells;
            for (std::size_t part = 1; uses_subsets(block) && part < added; ++part) {
                if (!is_stored(block, part)) passes += choose(added - 1, part - 1);
            }
            seconds += choose(block.column_count, added) * static_cast<double>(block.lanes()) *
                       (passes * words * per_word + cells * per_cell);
        }
    }
    return seconds;
}

/// Tells of a long search before it starts, and refuses one beyond the limit.
inline void announce(const Call& call, const Examples& examples, std::span<const Block> blocks) {
    constexpr double hour = 3600;
    const std::size_t size = call.get(max_regulators);
    const double seconds = estimated_seconds(examples, blocks, size);
    const bool refused = seconds > call.get(max_hours) * hour;
    if (!refused && seconds < seconds_worth_telling) return;
    std::string message = "trying all sets of up to " + std::to_string(size) +
                          " regulators takes about " + rough_duration(seconds) +
                          " of processor time. To shorten it, ";
    if (size > 1) {
        std::size_t smaller = size - 1;
        while (smaller > 1 && estimated_seconds(examples, blocks, smaller) > hour) --smaller;
        message += "use --set max_regulators=" + std::to_string(smaller) + " (" +
                   rough_duration(estimated_seconds(examples, blocks, smaller)) + "), ";
    }
    message +=
        "list the candidates with --regulators, or use --method rfbfe, which picks them first";
    if (refused) throw BadParameter(message + ". A higher max_hours lets it run as it is");
    call.note(message);
}

/// One entry per gene. It reads the parameters declared above, and uses the random stream 0.
[[nodiscard]] inline std::vector<Leaders> best_sets(const Call& call, const Examples& examples,
                                                    const Ties& ties) {
    const std::size_t size = call.get(max_regulators);
    const std::vector<Block> blocks = plan_blocks(examples, size, call.get(cache_mib) * 0x1p20);
    announce(call, examples, blocks);

    Random random = call.random(0);
    std::vector<Leaders> leaders;
    for (GeneIndex target = 0; target < examples.gene_count(); ++target) {
        const Genes required = examples.required(target);
        const Weight sign = examples.majority(target) ? -1 : 1;
        Weight gain = 0;
        for (const Pattern& pattern : count_patterns(examples, target, required)) {
            gain += std::max<Weight>(0, sign * (pattern.on - pattern.off));
        }
        leaders.emplace_back(target, ties, random.word());
        if (examples.total(target) > 0) leaders.back().offer(required, gain);
    }

    double total = 0;
    for (const Block& block : blocks) {
        for (std::size_t added = 1; added <= room_in(block, size); ++added) {
            total += choose(block.column_count, added);
        }
    }
    std::atomic<double> done = 0;
    const auto advance = [&](double sets) {
        constexpr std::uint64_t parts = 1000000;
        const double share = (done += sets) / total;
        if (call.progress(static_cast<std::uint64_t>(share * parts), parts)) throw Cancelled();
    };
    // Large blocks keep all threads busy, and take turns so that one store of counts exists.
    std::vector<const Block*> small;
    const auto search = [&](Block block) {
        if (block.columns.empty()) block.columns = examples.optional(block.targets[0]);
        BlockSearch(call, examples, block, leaders, advance).run(room_in(block, size));
    };
    for (const Block& block : blocks) {
        if (choose(block.column_count, room_in(block, size)) > 1e6) {
            search(block);
        } else {
            small.push_back(&block);
        }
    }
    call.parallel_for(small.size(), [&](std::size_t index) { search(*small[index]); });
    return leaders;
}

}  // namespace bni::fitting
