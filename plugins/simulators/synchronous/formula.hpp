// Copies of a state space's circuit as clauses in CaDiCaL.
#pragma once

#include <bni/attractor_search.hpp>
#include <cadical.hpp>

namespace bni::synchronous {

class Formula final : private CaDiCaL::Terminator {
public:
    /// A literal per free gene.
    using Literals = std::vector<int>;

    Formula(AttractorSearch& search, const StateSpace& space);

    [[nodiscard]] Literals new_state();
    /// Demands that every rule takes `before` to `after`.
    void require_step(const Literals& before, const Literals& after);
    void exclude(const Literals& literals, const State& state);

    /// False if there is no solution, or the search has expired.
    [[nodiscard]] bool solve();
    [[nodiscard]] State solution(const Literals& literals);
    [[nodiscard]] std::size_t variable_count() const {
        return static_cast<std::size_t>(variables_);
    }

private:
    /// A gate with the gates that only it reads merged into it.
    struct Conjunction {
        Wire output = 0;
        std::vector<Wire> operands;
    };

    bool terminate() override;
    void add_clause(std::initializer_list<int> literals);

    AttractorSearch& search_;
    const StateSpace& space_;
    std::vector<Conjunction> conjunctions_;
    CaDiCaL::Solver solver_;
    int variables_ = 1;  ///< the first one is true
};

}  // namespace bni::synchronous
