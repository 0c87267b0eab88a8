// What every search for attractors shares: its bounds, and how it reports what it found.
#pragma once

#include <bni/call.hpp>
#include <bni/state_space.hpp>
#include <chrono>

namespace bni {

namespace search_parameters {
inline constexpr auto max_attractors =
    count_parameter("max_attractors", 0, {0, 1e7},
                    "List at most this many; 0 is 2000 for fixed points and 20000 otherwise");
inline constexpr auto max_states =
    count_parameter("max_states", 100000, {1, 1e8}, "List at most this many states of each");
inline constexpr auto starts =
    count_parameter("starts", 1000, {1, 1e7}, "Random starting states of a sampled search");
inline constexpr auto max_seconds = real_parameter(
    "max_seconds", 60, {0, 1e7}, "End a search after this time, with what it has found");
}  // namespace search_parameters

/// An input item by which a caller says that it has no use for basins.
inline constexpr const char* without_basins_item = "without_basins";

/// One search. It is exact unless somebody calls fall_short().
class AttractorSearch {
public:
    static constexpr std::size_t usual_limit = 20000;
    static constexpr std::size_t fixed_point_limit = 2000;

    explicit AttractorSearch(Call& call, std::size_t default_limit = usual_limit)
        : call_(call),
          limit_(call.get(search_parameters::max_attractors)),
          max_states_(call.get(search_parameters::max_states)),
          seconds_(call.get(search_parameters::max_seconds)) {
        const auto items = call.inputs().items;
        if (const Item* left = find_item(items, seconds_item)) seconds_ = left->numbers.at(0);
        if (const Item* most = find_item(items, limit_item))
            limit_ = static_cast<std::size_t>(most->numbers.at(0));
        if (limit_ == 0) limit_ = default_limit;
    }

    /// Items that hold an invoked search to this one's bounds.
    [[nodiscard]] std::vector<Item> bounds() const {
        std::vector<Item> items{{seconds_item, BNI_ITEM_NUMBER, {seconds_left()}, {}}};
        if (call_.get(search_parameters::max_attractors) != 0)
            items.push_back({limit_item, BNI_ITEM_NUMBER, {static_cast<double>(limit_)}, {}});
        return items;
    }

    [[nodiscard]] const Call& call() const { return call_; }
    [[nodiscard]] std::size_t limit() const { return limit_; }
    [[nodiscard]] bool exact() const { return shortfalls_.empty() && !expired_; }

    /// Whether the time is up or the user has asked for a stop. Any thread may ask, and a search
    /// that hears yes is no longer exact.
    [[nodiscard]] bool expired() {
        if (seconds_left() < 0 || call_.should_stop()) expired_ = true;
        return expired_;
    }

    void fall_short(const std::string& reason) {
        if (std::ranges::find(shortfalls_, reason) == shortfalls_.end()) {
            shortfalls_.push_back(reason);
        }
    }

    /// Says that there are more attractors than the limit.
    void overflow() {
        fall_short("there are too many to list, so these are the first " + std::to_string(limit_) +
                   "; clamp the inputs or raise max_attractors");
    }

    /// Call it with a new attractor in hand.
    [[nodiscard]] bool has_room() {
        if (attractors.size() >= limit_) overflow();
        return attractors.size() < limit_;
    }

    /// The number of states that the basins are shares of.
    void set_start_states(std::size_t count) {
        call_.add_number("start_states", static_cast<double>(count));
    }

    /// How many states the next attractor may list. All lists together have a bound too.
    [[nodiscard]] std::size_t room_for_states() const {
        const std::size_t width = std::max<std::size_t>(1, words_for(call_.model().genes.size()));
        const std::size_t all_states = std::max(max_states_, (std::size_t{1} << 21U) / width);
        return std::clamp<std::size_t>(all_states - std::min(all_states, listed_), 1, max_states_);
    }

    /// `states` cover the space's free genes. Returns the attractor's index.
    std::size_t add(const StateSpace& space, std::span<const State> states, double size) {
        Attractor attractor{.size = size};
        for (const State& state : states) {
            const State whole = space.with_held_genes(state);
            attractor.states.insert(attractor.states.end(), whole.begin(), whole.end());
        }
        listed_ += states.size();
        attractors.push_back(std::move(attractor));
        return attractors.size() - 1;
    }

    /// Hands the attractors to the host with the number `exact` and the label `search`.
    void report(const std::string& search) {
        for (const Attractor& attractor : attractors) call_.add_attractor(attractor);
        if (expired_) fall_short("the search was stopped before its end; max_seconds bounds it");
        std::string reasons;
        for (const std::string& reason : shortfalls_) {
            reasons += (reasons.empty() ? "" : "\n") + reason;
        }
        call_.add_number("exact", exact() ? 1 : 0);
        call_.add_label("search", search);
        if (!exact()) call_.add_label("shortfall", reasons);
    }

    std::vector<Attractor> attractors;

private:
    static constexpr const char* seconds_item = "max_seconds";
    static constexpr const char* limit_item = "max_attractors";

    [[nodiscard]] double seconds_left() const {
        const std::chrono::duration<double> used = std::chrono::steady_clock::now() - start_;
        return seconds_ - used.count();
    }

    Call& call_;
    std::size_t limit_;
    std::size_t max_states_;
    double seconds_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::atomic<bool> expired_ = false;
    std::size_t listed_ = 0;
    std::vector<std::string> shortfalls_;
};

/// Refuses an exhaustive search that would not fit in memory.
inline void require_listable(const StateSpace& space, std::size_t most_genes) {
    if (space.size() <= most_genes) return;
    throw UnsupportedInput("an exhaustive search takes at most " + std::to_string(most_genes) +
                           " free genes and this model has " + std::to_string(space.size()) +
                           "; clamp some or choose another search");
}

/// The shortfall of every sampled search.
[[nodiscard]] inline std::string sampling_shortfall(std::size_t starts) {
    return "attractors that none of " + std::to_string(starts) +
           " random starts reached may be missing, and basins are estimates";
}

}  // namespace bni
