#include "tables/network_builder.hpp"

#include <fmt/core.h>

#include <bni/edges.hpp>
#include <map>
#include <set>

#include "support/limits.hpp"
#include "support/text.hpp"
#include "tables/numbers.hpp"

namespace bni::tables {
namespace {

Sign relation_sign(Cell relation) {
    const double number = parse_number(relation).value_or(0);
    if (number != 0) return number > 0 ? BNI_SIGN_POSITIVE : BNI_SIGN_NEGATIVE;
    return sign_named(relation).value_or(BNI_SIGN_UNKNOWN);
}

struct Literal {
    GeneIndex gene = 0;
    Sign sign = BNI_SIGN_UNKNOWN;
};

/// Literals that act together.
using Conjunction = std::vector<Literal>;

Rule any_conjunction(GeneIndex target, const std::vector<Conjunction>& conjunctions) {
    RuleBuilder rule(target);
    std::vector<Operand> terms;
    for (const Conjunction& conjunction : conjunctions) {
        std::vector<Operand> factors;
        for (const auto [gene, sign] : conjunction) {
            factors.push_back(rule.input(gene).equals(sign != BNI_SIGN_NEGATIVE));
        }
        terms.push_back(rule.all_of(factors));
    }
    Rule finished = rule.finish(rule.any_of(terms));
    finished.signs = derive_signs(finished);
    return finished;
}

struct Relation {
    Cell source;
    Cell kind;
    Cell target;
};

}  // namespace

std::optional<Sign> sign_named(Cell cell) {
    const std::string word = lower_case(cell_text(cell));
    if (is_one_of(word, "+ -> positive activation activates activating activator up"))
        return BNI_SIGN_POSITIVE;
    if (is_one_of(word,
                  "- \u2212 \u2013 -| negative repression represses repressing repressor "
                  "inhibition inhibits inhibitor down")) {
        return BNI_SIGN_NEGATIVE;
    }
    if (is_one_of(word, "+- -+ +/- \u00B1 dual both")) return BNI_SIGN_DUAL;
    if (is_one_of(word, "? -? unknown regulates")) return BNI_SIGN_UNKNOWN;
    return std::nullopt;
}

GeneIndex NetworkBuilder::gene(Cell name) {
    const auto [place, added] = numbers_.try_emplace(cell_text(name), model.gene_count());
    if (!added) return place->second;
    if (place->first.empty()) throw table_->error(name, "a gene's name is missing");
    if (model.genes.size() == limits::genes) {
        throw table_->error(
            name, fmt::format("there are more genes than the limit of {}", limits::genes));
    }
    model.genes.push_back(place->first);
    return place->second;
}

bool is_gate_name(const std::string& name) {
    return name.size() > 3 && lower_case(name).starts_with("and") &&
           name.find_first_not_of("0123456789", 3) == std::string::npos;
}

Model parse_sif(const TextTable& table) {
    NetworkBuilder network(table);
    std::vector<Relation> relations;
    std::map<std::string, Conjunction> gates;
    std::set<std::string> lone;
    for (const Line& line : table.lines()) {
        const Cells cells = table.filled_cells(line);
        if (cells.size() == 1) lone.insert(cell_text(cells[0]));
    }
    const auto is_gate = [&](Cell cell) {
        return is_gate_name(cell_text(cell)) && !lone.contains(cell_text(cell));
    };
    for (const Line& line : table.lines()) {
        const Cells cells = table.filled_cells(line);
        if (cells.size() == 2)
            throw table.error(line, "expected a source, a relation and a target");
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (i != 1 && !is_gate(cells[i])) network.gene(cells[i]);
            if (i >= 2) relations.push_back({cells[0], cells[1], cells[i]});
        }
    }
    for (const auto& [source, kind, target] : relations) {
        if (!is_gate(target)) continue;
        if (is_gate(source)) throw table.error(target, "an AND gate cannot feed another");
        gates[cell_text(target)].push_back({network.gene(source), relation_sign(kind)});
    }
    std::map<GeneIndex, std::vector<Conjunction>> terms;
    for (const auto& [source, kind, target] : relations) {
        if (is_gate(target)) continue;
        Conjunction term;
        if (!is_gate(source)) {
            term = {{network.gene(source), relation_sign(kind)}};
        } else if (relation_sign(kind) == BNI_SIGN_NEGATIVE) {
            throw table.error(kind,
                              "the edge out of an AND gate must be 1; negate its inputs instead");
        } else if (term = gates[cell_text(source)]; term.empty()) {
            throw table.error(source, fmt::format("the AND gate {} has no inputs", shown(source)));
        }
        for (const auto [gene, sign] : term) {
            network.model.edges.push_back({gene, network.gene(target), 1, sign, BNI_EDGE_SELECTED});
        }
        if (!gates.empty()) terms[network.gene(target)].push_back(std::move(term));
    }
    for (const auto& [target, conjunctions] : terms) {
        network.model.rules.push_back(any_conjunction(target, conjunctions));
    }
    return std::move(network.model);
}

}  // namespace bni::tables
