// Attractors of an update scheme under which a state has several successors. They are the strongly
// connected parts of the state graph that no edge leaves.
#pragma once

#include <bni/attractor_search.hpp>
#include <bni/state_table.hpp>

namespace bni {

/// Turns `state` into its successor number `move`, given its genes' next values; false if it has no
/// more successors. The moves count from 0.
using Mover = bool (*)(std::span<Word> state, BitColumn surely, BitColumn possibly,
                       std::uint32_t move);

using Vertex = std::uint32_t;

/// All states of a small space. A state is its own vertex.
class ListedGraph {
public:
    ListedGraph(const Call& call, const StateSpace& space, Mover mover)
        : mover_(mover), surely_(space), possibly_(space), order_(surely_.size()) {
        call.for_each(surely_.chunk_count(), [&](std::size_t chunk) {
            surely_.fill(chunk, space, &NextValue::surely);
            possibly_.fill(chunk, space, &NextValue::possibly);
        });
    }

    [[nodiscard]] std::size_t size() const { return order_.size(); }
    [[nodiscard]] static State state(Vertex vertex) { return {vertex}; }
    [[nodiscard]] std::uint32_t& order(Vertex vertex) { return order_[vertex]; }

    [[nodiscard]] std::optional<Vertex> successor(Vertex vertex, std::uint32_t move) {
        Word state = vertex;
        const Word surely = surely_[vertex];
        const Word possibly = possibly_[vertex];
        if (!mover_({&state, 1}, {&surely, 1}, {&possibly, 1}, move)) return std::nullopt;
        return static_cast<Vertex>(state);
    }

private:
    Mover mover_;
    StateTable surely_;
    StateTable possibly_;
    std::vector<std::uint32_t> order_;
};

/// The states of a large space that a search has met so far.
class GrowingGraph {
public:
    GrowingGraph(const StateSpace& space, Mover mover)
        : space_(space), mover_(mover), signals_(space.circuit) {}

    [[nodiscard]] std::size_t size() const { return vertices_.size(); }
    [[nodiscard]] const State& state(Vertex vertex) const { return *vertices_[vertex].state; }
    [[nodiscard]] std::uint32_t& order(Vertex vertex) { return vertices_[vertex].order; }

    Vertex vertex_of(const State& state) {
        const auto [entry, is_new] = index_.try_emplace(state, static_cast<Vertex>(size()));
        if (is_new) {
            vertices_.push_back({&entry->first, state, state});
            space_.evaluate(signals_, state, vertices_.back().surely, vertices_.back().possibly);
        }
        return entry->second;
    }

    [[nodiscard]] std::optional<Vertex> successor(Vertex vertex, std::uint32_t move) {
        const Entry& from = vertices_[vertex];
        moved_ = *from.state;
        if (!mover_(moved_, from.surely, from.possibly, move)) return std::nullopt;
        return vertex_of(moved_);
    }

private:
    struct Entry {
        const State* state = nullptr;
        State surely;
        State possibly;
        std::uint32_t order = 0;
    };

    const StateSpace& space_;
    Mover mover_;
    Signals<Word> signals_;
    std::unordered_map<State, Vertex, StateHash> index_;
    std::vector<Entry> vertices_;
    State moved_;
};

/// Tarjan's depth-first search, ended at the first component that it completes: no edge can leave
/// that one. A descent that meets an earlier one ends too, as all its states then lead out.
template <class Graph>
class Descent {
public:
    enum class End { new_attractor, earlier_descent, gave_up };

    explicit Descent(Graph& graph) : graph_(graph) {}

    /// `give_up()` is asked every few hundred edges. After a yes the graph is spent.
    template <class GiveUp>
    End from(Vertex start, GiveUp&& give_up) {
        constexpr std::size_t edges_between_checks = 256;
        const std::uint32_t first = next_order_;
        met_ = graph_.order(start);
        if (met_ != 0) return End::earlier_descent;
        visited_.clear();
        path_.clear();
        enter(start);
        while (++edges_ % edges_between_checks != 0 || !give_up()) {
            Frame& top = path_.back();
            const auto next = graph_.successor(visited_[top.order - first], top.move++);
            if (!next) {
                const Frame left = top;
                path_.pop_back();
                if (left.lowest == left.order) {
                    visited_.erase(visited_.begin(), visited_.begin() + (left.order - first));
                    return End::new_attractor;
                }
                path_.back().lowest = std::min(path_.back().lowest, left.lowest);
                continue;
            }
            met_ = graph_.order(*next);
            if (met_ == 0) {
                enter(*next);
            } else if (met_ < first) {
                return End::earlier_descent;
            } else {
                top.lowest = std::min(top.lowest, met_);
            }
        }
        return End::gave_up;
    }

    /// The vertices of the new attractor.
    [[nodiscard]] std::span<const Vertex> attractor() const { return visited_; }
    /// The order number at which the last descent met an earlier one.
    [[nodiscard]] std::uint32_t met() const { return met_; }
    /// Order numbers count from 1, and rise from each descent to the next.
    [[nodiscard]] std::uint32_t next_order() const { return next_order_; }

private:
    struct Frame {
        std::uint32_t order = 0;
        std::uint32_t lowest = 0;
        std::uint32_t move = 0;
    };

    void enter(Vertex vertex) {
        graph_.order(vertex) = next_order_;
        path_.push_back({next_order_, next_order_, 0});
        visited_.push_back(vertex);
        ++next_order_;
    }

    Graph& graph_;
    std::vector<Vertex> visited_;
    std::vector<Frame> path_;
    std::uint32_t next_order_ = 1;
    std::uint32_t met_ = 0;
    std::size_t edges_ = 0;
};

/// The states of an attractor in rising order. If there are more than `room`, an even spread of
/// them, which gives up places to the states that first show a gene to vary.
template <class StateAt>
[[nodiscard]] std::vector<State> states_to_list(std::size_t count, std::size_t room,
                                                StateAt&& state_at) {
    const State first = state_at(0);
    State varied(first.size());
    std::vector<State> states;
    std::vector<State> spread;
    const std::size_t stride = (count - 1) / room + 1;
    for (std::size_t i = 0; i < count; ++i) {
        State state = state_at(i);
        bool telling = i == 0;
        for (std::size_t w = 0; w < state.size(); ++w) {
            telling = telling || ((state[w] ^ first[w]) & ~varied[w]) != 0;
            varied[w] |= state[w] ^ first[w];
        }
        if (telling || i % stride == 0) (telling ? states : spread).push_back(std::move(state));
    }
    states.insert(states.end(), spread.begin(), spread.end());
    states.resize(std::min(states.size(), room));
    std::ranges::sort(states);
    return states;
}

/// Every attractor of a small space.
inline void search_all_states(AttractorSearch& search, const StateSpace& space, Mover mover) {
    using End = Descent<ListedGraph>::End;
    ListedGraph graph(search.call(), space, mover);
    Descent descent(graph);
    for (Vertex start = 0; start < graph.size(); ++start) {
        const End end = descent.from(start, [&] { return search.expired(); });
        if (end == End::earlier_descent) continue;
        if (end == End::gave_up || !search.has_room()) return;
        const std::span<const Vertex> vertices = descent.attractor();
        const auto state_at = [&](std::size_t i) { return ListedGraph::state(vertices[i]); };
        search.add(space, states_to_list(vertices.size(), search.room_for_states(), state_at),
                   static_cast<double>(vertices.size()));
    }
}

}  // namespace bni
