#include "scaffold.hpp"

#include <bni/cutoff.hpp>
#include <bni/error.hpp>
#include <bni/reachable.hpp>
#include <optional>
#include <set>

namespace bni::cellnopt {
namespace {

using Gates = std::vector<Gate>;
using Neighbours = std::vector<std::vector<GeneIndex>>;

/// Empty unless the operand is an OR of ANDs of genes and their negations.
std::optional<Gates> gates_of(const Rule& rule, Operand operand) {
    const Node& node = rule.nodes[operand.node()];
    if (node.operation == BNI_NODE_INPUT) {
        return Gates{{{{rule.regulators[node.value], !operand.negated()}}}};
    }
    const bool is_or = node.operation == BNI_NODE_OR;
    if (operand.negated() || (!is_or && node.operation != BNI_NODE_AND)) return std::nullopt;
    Gates gates(is_or ? 0 : 1);
    for (const std::uint32_t code : rule.operands_of(node)) {
        const std::optional<Gates> part = gates_of(rule, {code});
        if (!part || (!is_or && part->size() != 1)) return std::nullopt;
        if (is_or) {
            gates.insert(gates.end(), part->begin(), part->end());
        } else {
            std::ranges::copy(part->front().inputs, std::back_inserter(gates[0].inputs));
        }
    }
    return gates;
}

void add_edge(Scaffold& scaffold, const Edge& edge) {
    const bool required = (edge.flags & BNI_EDGE_REQUIRED) != 0;
    const bool negative = edge.sign == BNI_SIGN_NEGATIVE;
    scaffold.add(edge.target, {{{edge.regulator, !negative}}, required});
    if (!negative && edge.sign != BNI_SIGN_POSITIVE && !required) {
        scaffold.add(edge.target, {{{edge.regulator, false}}});
    }
}

bool reads(const Gate& gate, GeneIndex gene) {
    return std::ranges::find(gate.inputs, gene, &Literal::gene) != gate.inputs.end();
}

/// Marks all that the marked genes lead to.
std::vector<bool> spread(std::vector<bool> marked, const Neighbours& neighbours) {
    std::vector<GeneIndex> starts;
    for (GeneIndex gene = 0; gene < marked.size(); ++gene) {
        if (marked[gene]) starts.push_back(gene);
    }
    for (const GeneIndex gene : reachable(neighbours, starts)) marked[gene] = true;
    return marked;
}

void remove_node(Scaffold& scaffold, GeneIndex gene, std::span<const GeneIndex> targets) {
    scaffold.present[gene] = false;
    scaffold.gates[gene].clear();
    for (const GeneIndex target : targets) {
        std::erase_if(scaffold.gates[target], [&](const Gate& gate) { return reads(gate, gene); });
    }
}

void bypass_if_plain(Scaffold& scaffold, GeneIndex gene) {
    const auto plain = [](const Gate& gate) { return gate.inputs.size() == 1 && !gate.required; };
    const Gates inputs = scaffold.gates[gene];
    std::vector<GeneIndex> targets;
    std::vector<bool> positive;
    for (GeneIndex target = 0; target < scaffold.gates.size(); ++target) {
        for (const Gate& gate : scaffold.gates[target]) {
            if (!reads(gate, gene)) continue;
            const auto loops = [&](const Gate& input) { return reads(input, target); };
            if (!plain(gate) || std::ranges::any_of(inputs, loops)) return;
            targets.push_back(target);
            positive.push_back(gate.inputs[0].positive);
        }
    }
    if (!std::ranges::all_of(inputs, plain) || (inputs.size() != 1 && targets.size() != 1)) return;
    remove_node(scaffold, gene, targets);
    for (std::size_t i = 0; i < targets.size(); ++i) {
        for (const Gate& input : inputs) {
            const Literal source = input.inputs[0];
            scaffold.add(targets[i], {{{source.gene, source.positive == positive[i]}}});
        }
    }
}

}  // namespace

void Scaffold::add(GeneIndex target, Gate gate) {
    std::ranges::sort(gate.inputs);
    const auto same = std::ranges::find(gates[target], gate.inputs, &Gate::inputs);
    if (same == gates[target].end()) {
        gates[target].push_back(std::move(gate));
    } else {
        same->required |= gate.required;
    }
}

Scaffold scaffold_of(const Inputs& inputs) {
    const std::size_t genes = inputs.genes().size();
    Scaffold scaffold{std::vector<Gates>(genes), std::vector<bool>(genes, true)};
    std::vector<bool> has_gates(genes);
    if (inputs.model != nullptr) {
        for (const Edge& edge : structure_of(*inputs.model)) add_edge(scaffold, edge);
    } else {
        for (const Rule& rule : inputs.prior->rules) {
            const auto root = static_cast<std::uint32_t>(2 * (rule.nodes.size() - 1));
            for (const Gate& gate : gates_of(rule, {root}).value_or(Gates{})) {
                scaffold.add(rule.target, gate);
                has_gates[rule.target] = true;
            }
        }
    }
    std::set<std::pair<GeneIndex, GeneIndex>> forbidden;
    for (const Edge& edge : inputs.prior != nullptr ? inputs.prior->edges : std::vector<Edge>{}) {
        const bool offered = inputs.model == nullptr && !has_gates[edge.target] &&
                             (edge.score > 0 || is_selected(edge));
        if ((edge.flags & BNI_EDGE_FORBIDDEN) != 0) {
            forbidden.emplace(edge.regulator, edge.target);
        } else if (offered || (edge.flags & BNI_EDGE_REQUIRED) != 0) {
            add_edge(scaffold, edge);
        }
    }
    for (GeneIndex target = 0; target < genes; ++target) {
        const auto ruled_out = [&](const Literal& input) {
            return forbidden.contains({input.gene, target}) ||
                   !(inputs.regulators.empty() ||
                     std::ranges::binary_search(inputs.regulators, input.gene));
        };
        std::erase_if(scaffold.gates[target], [&](const Gate& gate) {
            return !gate.required && std::ranges::any_of(gate.inputs, ruled_out);
        });
    }
    return scaffold;
}

void cut(Scaffold& scaffold, const Design& design) {
    const std::size_t genes = scaffold.gates.size();
    Neighbours targets(genes);
    Neighbours sources(genes);
    std::vector<bool> cues(genes);
    std::vector<bool> signals = design.measured;
    for (GeneIndex gene = 0; gene < genes; ++gene) {
        if (design.treated(gene)) cues[gene] = true;
        for (const Gate& gate : scaffold.gates[gene]) {
            for (const Literal& input : gate.inputs) {
                targets[input.gene].push_back(gene);
                sources[gene].push_back(input.gene);
                if (gate.required) cues[input.gene] = signals[gene] = true;
            }
        }
    }
    const std::vector<bool> controllable = spread(cues, targets);
    const std::vector<bool> observable = spread(signals, sources);
    for (GeneIndex gene = 0; gene < genes; ++gene) {
        if (!controllable[gene] || !observable[gene]) remove_node(scaffold, gene, targets[gene]);
    }
}

void compress(Scaffold& scaffold, const Design& design) {
    for (GeneIndex gene = 0; gene < scaffold.gates.size(); ++gene) {
        if (scaffold.present[gene] && !design.measured[gene] && !design.treated(gene)) {
            bypass_if_plain(scaffold, gene);
        }
    }
}

void expand(Scaffold& scaffold, std::size_t widest) {
    constexpr std::size_t most_gates = 100000;
    std::size_t count = 0;
    for (Gates& gates : scaffold.gates) {
        std::set<std::vector<Literal>> given;
        Gates combined;
        for (const Gate& gate : gates) {
            given.insert(gate.inputs);
            if (gate.inputs.size() == 1) combined.push_back({gate.inputs});
        }
        const std::size_t singles = combined.size();
        for (std::size_t i = 0; i < combined.size() && combined[i].inputs.size() < widest; ++i) {
            for (std::size_t single = 0; single < singles; ++single) {
                const Literal last = combined[single].inputs[0];
                if (last.gene <= combined[i].inputs.back().gene) continue;
                if (++count > most_gates) {
                    throw UnsupportedInput("the prior expands to more than " +
                                           std::to_string(most_gates) +
                                           " AND gates; give a sparser one, or lower gate_inputs");
                }
                Gate gate = combined[i];
                gate.inputs.push_back(last);
                if (!given.contains(gate.inputs)) gates.push_back(gate);
                combined.push_back(std::move(gate));
            }
        }
    }
}

}  // namespace bni::cellnopt
