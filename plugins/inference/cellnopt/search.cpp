#include "search.hpp"

namespace bni::cellnopt {
namespace {

/// Scores the members, and puts the best first.
void rank(const Call& call, const Fit& fit, std::vector<Scored>& members) {
    call.parallel_for(members.size(), [&](std::size_t i) {
        if (members[i].score == infinity) members[i].score = fit(members[i].selection);
    });
    std::ranges::stable_sort(members, {}, &Scored::score);
}

Scored try_all(const Call& call, const Fit& fit) {
    std::vector<Scored> all(std::size_t{1} << fit.length());
    for (std::size_t code = 0; code < all.size(); ++code) {
        for (std::size_t i = 0; i < fit.length(); ++i)
            all[code].selection.push_back((code >> i) & 1U);
    }
    rank(call, fit, all);
    return all.front();
}

/// Stochastic universal sampling on linear ranks. The parents come in random order.
std::vector<Scored> draw_parents(std::span<const Scored> ranked, double pressure, Random& random) {
    std::vector<Scored> parents;
    const auto last = static_cast<double>(ranked.size() - 1);
    double credit = random.uniform();
    for (std::size_t i = 0; i < ranked.size(); ++i) {
        credit += pressure - 2 * (pressure - 1) * static_cast<double>(i) / last;
        while (credit >= 1) {
            parents.push_back({ranked[i].selection});
            --credit;
        }
    }
    // The weights sum to the population, but for rounding.
    parents.resize(ranked.size(), {ranked.front().selection});
    random.shuffle(parents);
    return parents;
}

void vary(std::vector<Scored>& children, double mutations, Random& random) {
    const std::size_t length = children.front().selection.size();
    for (std::size_t i = 0; i + 1 < children.size(); i += 2) {
        for (std::size_t first = 0; first < length; first += word_bits) {
            for_each_one(random.word() & low_bits(length - first), [&](std::size_t bit) {
                std::swap(children[i].selection[first + bit],
                          children[i + 1].selection[first + bit]);
            });
        }
    }
    const double rate = mutations / static_cast<double>(length);
    if (rate == 0) return;
    // The gaps between independent flips are geometric.
    const auto gap = [&] { return std::floor(std::log1p(-random.uniform()) / std::log1p(-rate)); };
    for (Scored& child : children) {
        double position = gap();
        while (position < static_cast<double>(length)) {
            child.selection[static_cast<std::size_t>(position)] ^= 1U;
            position += 1 + gap();
        }
    }
}

Scored evolve(const Call& call, const Fit& fit, const SearchSettings& settings) {
    Random random = call.random(0);
    std::vector<Scored> members(settings.population, {Selection(fit.length(), 1)});
    for (Scored& member : std::span(members).subspan(1)) {
        for (std::uint8_t& bit : member.selection) bit = random.coin() ? 1 : 0;
    }
    rank(call, fit, members);
    std::size_t stalled = 0;
    for (std::size_t generation = 0; generation < settings.generations; ++generation) {
        if (stalled == settings.patience || call.progress(generation, settings.generations)) break;
        std::vector<Scored> children = draw_parents(members, settings.pressure, random);
        vary(children, settings.mutations, random);
        std::copy_n(members.begin(), settings.elites, children.begin());
        rank(call, fit, children);
        stalled = children.front().score < members.front().score ? 0 : stalled + 1;
        members = std::move(children);
    }
    return members.front();
}

/// Flips one gate, or two of one node.
struct Change {
    std::size_t first = 0;
    std::size_t second = 0;  ///< the same as `first` for a single flip
};

std::vector<Change> all_changes(std::span<const GeneIndex> targets) {
    constexpr std::size_t farthest_exchange = 16;
    std::vector<Change> changes;
    for (std::size_t bit = 0; bit < targets.size(); ++bit) {
        const std::size_t end = std::min(targets.size(), bit + farthest_exchange);
        for (std::size_t other = bit; other < end && targets[other] == targets[bit]; ++other)
            changes.push_back({bit, other});
    }
    return changes;
}

/// Keeps the first of the changes that lowers the score. Returns how many of them are done with.
std::size_t keep_first_gain(const Call& call, const Fit& fit, std::span<const Change> changes,
                            Scored& best) {
    std::vector<Scored> trials(changes.size());
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> gained = false;
    // The changes are taken in order, so all before the first gain are tried on any thread count.
    call.parallel_for(changes.size(), [&](std::size_t /*turn*/) {
        if (gained) return;
        const std::size_t index = next++;
        const auto [first, second] = changes[index];
        if (first != second && best.selection[first] == best.selection[second]) return;
        Selection selection = best.selection;
        selection[first] ^= 1U;
        if (first != second) selection[second] ^= 1U;
        if (const double score = fit(selection); score < best.score) {
            trials[index] = {std::move(selection), score};
            gained = true;
        }
    });
    for (std::size_t index = 0; index < trials.size(); ++index) {
        if (trials[index].selection.empty()) continue;
        best = std::move(trials[index]);
        return index + 1;
    }
    return changes.size();
}

/// Keeps each change of one gate, or exchange of two gates of a node, that lowers the score.
void polish(const Call& call, const Fit& fit, Scored& best) {
    constexpr std::size_t at_once = 256;
    const std::vector<Change> changes = all_changes(fit.targets());
    for (double before = infinity; best.score < before;) {
        before = best.score;
        for (std::span<const Change> rest = changes; !rest.empty();) {
            if (call.should_stop()) return;
            const auto lot = rest.first(std::min(at_once, rest.size()));
            rest = rest.subspan(keep_first_gain(call, fit, lot, best));
        }
    }
}

}  // namespace

Scored search(const Call& call, const Fit& fit, const SearchSettings& settings) {
    constexpr std::size_t longest_exhaustive = 12;
    if (fit.length() <= longest_exhaustive) return try_all(call, fit);
    Scored best = evolve(call, fit, settings);
    if (settings.polish) polish(call, fit, best);
    return best;
}

}  // namespace bni::cellnopt
