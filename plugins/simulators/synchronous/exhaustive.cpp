// Only the states that have a predecessor are followed one by one. They are few in most models,
// and every other state takes the label of its successor, on all threads.
#include <bni/state_table.hpp>
#include <mutex>

#include "searches.hpp"

namespace bni::synchronous {
namespace {

// An entry of the table is a next state, a next state with `on_path`, or `labelled` with the
// index of an attractor.
constexpr std::uint32_t labelled = 1U << 31U;
constexpr std::uint32_t on_path = 1U << 30U;
constexpr std::uint32_t payload = on_path - 1;

/// Fills the table, and returns a bit for each state that has a predecessor.
std::vector<Word> fill_table(const Call& call, const StateSpace& space, StateTable& table) {
    std::vector<Word> reached(words_for(table.size()));
    call.for_each(table.chunk_count(), [&](std::size_t chunk) {
        table.fill(chunk, space, &NextValue::surely);
        Word* const words = reached.data();
        for (const std::uint32_t next : table.chunk(chunk)) {
            const std::atomic_ref word(words[next / word_bits]);
            const Word bit = Word{1} << (next % word_bits);
            if ((word.load(std::memory_order_relaxed) & bit) == 0) {
                word.fetch_or(bit, std::memory_order_relaxed);
            }
        }
    });
    return reached;
}

/// Returns the attractor's index; all those past the limit share the limit as theirs.
std::uint32_t add_cycle(AttractorSearch& search, const StateSpace& space, StateTable& table,
                        std::uint32_t entry) {
    if (search.attractors.size() == search.limit()) {
        return static_cast<std::uint32_t>(search.limit());
    }
    const auto next = [&](std::uint32_t state) { return table[state] & payload; };
    std::uint32_t lowest = entry;
    std::size_t size = 1;
    for (std::uint32_t state = next(entry); state != entry; state = next(state), ++size) {
        lowest = std::min(lowest, state);
    }
    std::vector<State> states(std::min(size, search.room_for_states()));
    for (State& state : states) state = {std::exchange(lowest, next(lowest))};
    return static_cast<std::uint32_t>(search.add(space, states, static_cast<double>(size)));
}

void label_path(AttractorSearch& search, const StateSpace& space, StateTable& table,
                std::uint32_t start) {
    std::uint32_t end = start;
    while (table[end] <= payload) end = std::exchange(table[end], table[end] | on_path);
    const std::uint32_t label =
        (table[end] & labelled) != 0 ? table[end] : labelled | add_cycle(search, space, table, end);
    for (std::uint32_t state = start; (table[state] & labelled) == 0;) {
        state = std::exchange(table[state], label) & payload;
    }
}

/// The number of states that lead to each of `labels` labels.
std::vector<std::uint32_t> count_basins(const Call& call, StateTable& table, std::size_t labels) {
    constexpr std::size_t most_parts = 64;
    // Neighbours mostly share a label, and one counter would make each wait for the last.
    constexpr std::size_t copies = 4;
    const std::size_t parts = std::min(most_parts, table.chunk_count());
    const std::size_t part_states = table.size() / parts;
    std::vector<std::uint32_t> basins(labels);
    std::mutex mutex;
    call.parallel_for(parts, [&](std::size_t part) {
        std::vector<std::uint32_t> counts(labels * copies);
        for (std::size_t state = part * part_states; state < (part + 1) * part_states; ++state) {
            const std::uint32_t entry = table[state];
            const std::uint32_t label = table[(entry & labelled) != 0 ? state : entry] & payload;
            ++counts[label * copies + state % copies];
        }
        const std::scoped_lock lock(mutex);
        for (std::size_t i = 0; i < counts.size(); ++i) basins[i / copies] += counts[i];
    });
    return basins;
}

}  // namespace

void search_exhaustively(AttractorSearch& search, const StateSpace& space) {
    require_listable(space, exhaustive_genes);
    constexpr std::size_t words_between_checks = 1024;
    StateTable table(space);
    const std::vector<Word> reached = fill_table(search.call(), space, table);
    for (std::size_t w = 0; w < reached.size(); ++w) {
        if (w % words_between_checks == 0 && search.expired()) return;
        for_each_one(reached[w], [&](std::size_t bit) {
            label_path(search, space, table, static_cast<std::uint32_t>(w * word_bits + bit));
        });
    }
    const std::size_t listed = search.attractors.size();
    const std::vector<std::uint32_t> basins = count_basins(search.call(), table, listed + 1);
    for (std::size_t i = 0; i < listed; ++i) {
        search.attractors[i].basin = basins[i] / static_cast<double>(table.size());
    }
    if (basins[listed] > 0) search.overflow();
    search.set_start_states(table.size());
}

}  // namespace bni::synchronous
