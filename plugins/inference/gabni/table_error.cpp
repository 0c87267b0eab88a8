#include "table_error.hpp"

namespace bni::gabni {

TableError::States TableError::distinct_states(const Examples& examples, BitColumn rows,
                                               const Genes& genes) {
    const std::size_t width = words_for(genes.size());
    std::vector<Word> keys(examples.rows() * 2 * width);
    const auto key = [&](std::size_t row) {
        return std::span(keys).subspan(row * 2 * width, 2 * width);
    };
    std::vector<std::size_t> order;
    for (std::size_t w = 0; w < rows.size(); ++w) {
        for_each_one(rows[w], [&](std::size_t bit) { order.push_back(w * word_bits + bit); });
        for (std::size_t i = 0; i < genes.size(); ++i) {
            const auto mark = [&](Word marked, std::size_t part) {
                for_each_one(marked & rows[w], [&](std::size_t bit) {
                    set_bit(key(w * word_bits + bit), part * width * word_bits + i);
                });
            };
            const Word on = examples.before.on[genes[i]][w];
            mark(on, 0);
            mark(~(on | examples.before.off[genes[i]][w]), 1);
        }
    }
    std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
        return std::ranges::lexicographical_compare(key(a), key(b));
    });
    std::vector<std::pair<Weight, std::size_t>> merged;
    for (const std::size_t row : order) {
        if (merged.empty() || !std::ranges::equal(key(row), key(merged.back().second)))
            merged.emplace_back(0, row);
        merged.back().first += examples.weights[row];
    }
    std::ranges::sort(merged, std::greater());
    States states;
    for (const auto& [weight, row] : merged) {
        std::ranges::copy(key(row).first(width), std::back_inserter(states.values));
        std::ranges::copy(key(row).last(width), std::back_inserter(states.unknown));
        states.weights.push_back(weight);
    }
    return states;
}

TableError::TableError(const Examples& examples, GeneIndex target, const Genes& genes)
    : rare_(distinct_states(examples, examples.after(target, !examples.majority(target)), genes)),
      common_(distinct_states(examples, examples.after(target, examples.majority(target)), genes)),
      has_gaps_(count_ones(rare_.unknown) + count_ones(common_.unknown) != 0),
      // So sparse a table seldom needs a second probe, whose branch would be mispredicted.
      slots_(std::bit_ceil(24 * (rare_.weights.size() + 1))),
      filled_(rare_.weights.size()) {}

Weight TableError::operator()(BitColumn set, Weight limit) {
    if (set.size() == 1 && !has_gaps_) return count<true>(set, limit);
    used_words_.clear();
    for (std::size_t w = 0; w < set.size(); ++w) {
        if (set[w] != 0) used_words_.push_back(w);
    }
    return count<false>(set, limit);
}

/// The rarer value's states fill a hash table by pattern. Each state of the other value then takes
/// what it can of its pattern's weight, and all that is taken is the sum of the cells' minima.
template <bool Plain>
Weight TableError::count(BitColumn set, Weight limit) {
    constexpr Word golden = 0x9E3779B97F4A7C15U;
    const std::span<const std::size_t> used = used_words_;
    const auto pattern_of = [set, used, single = set[0]](const States& states, std::size_t state) {
        if (Plain) return states.values[state] & single;
        // Wider patterns are told apart by a 64-bit hash.
        Word key = 0;
        for (const std::size_t w : used) {
            key = (key ^ (key >> 29U)) * golden;
            key = (key ^ (key >> 32U)) * golden + (states.values[state * set.size() + w] & set[w]);
        }
        return key;
    };
    const auto has_gap = [&](const States& states, std::size_t state) {
        if (Plain || !has_gaps_) return false;
        Word gaps = 0;
        for (const std::size_t w : used) gaps |= states.unknown[state * set.size() + w] & set[w];
        return gaps != 0;
    };
    Slot* const slots = slots_.data();
    const std::size_t last = slots_.size() - 1;
    const int shift = std::countl_zero(last);
    const auto place_of = [=](Word key) {
        std::size_t place = key * golden >> shift;
        // A product, so that the test is one branch.
        while (((slots[place].key ^ key) * static_cast<Word>(slots[place].used)) != 0)
            place = (place + 1) & last;
        return place;
    };
    Weight error = 0;
    std::size_t filled = 0;
    for (std::size_t state = 0, end = rare_.weights.size(); state < end; ++state) {
        if (has_gap(rare_, state)) {
            error += rare_.weights[state];
            continue;
        }
        const Word key = pattern_of(rare_, state);
        const std::size_t place = filled_[filled++] = place_of(key);
        slots[place] = {key, slots[place].weight + static_cast<std::int32_t>(rare_.weights[state]),
                        1};
    }
    for (std::size_t state = 0, end = common_.weights.size(); state < end && error <= limit;
         ++state) {
        if (has_gap(common_, state)) continue;
        Slot& slot = slots[place_of(pattern_of(common_, state))];
        const std::int32_t taken =
            std::min(slot.weight, static_cast<std::int32_t>(common_.weights[state]));
        slot.weight -= taken;
        error += taken;
    }
    for (std::size_t i = 0; i < filled; ++i) slots[filled_[i]] = {};
    return error;
}

}  // namespace bni::gabni
