#include "logic.hpp"

namespace bni::btr {

GeneSet genes_in(const Terms& terms) {
    GeneSet genes = 0;
    for (const Term& term : terms) genes |= term.genes;
    return genes;
}

Update::Update(const Logic& logic, bool basal) {
    for (std::size_t gene = 0; gene < logic.size(); ++gene) {
        const Terms& terms = logic[gene];
        if (basal && !terms.empty() && std::ranges::all_of(terms, &Term::inhibits)) {
            basal_ |= only(gene);
        }
        for (const Term& term : terms) {
            inputs_.push_back(term.genes);
            activates_.push_back(term.inhibits ? 0 : only(gene));
            inhibits_.push_back(term.inhibits ? only(gene) : 0);
        }
    }
}

std::vector<Terms> neighbours_of(const Terms& terms, GeneSet allowed, GeneSet required) {
    std::vector<Terms> neighbours;
    // A position past the end adds a term, and a term without genes goes.
    const auto put = [&](std::size_t position, Term term) {
        Terms& changed = neighbours.emplace_back(terms);
        changed.resize(std::max(changed.size(), position + 1));
        changed[position] = term;
        std::erase_if(changed, [](const Term& one) { return one.genes == 0; });
        std::ranges::sort(changed);
    };
    const GeneSet unused = allowed & ~genes_in(terms);
    for (std::size_t i = 0; i < terms.size(); ++i) {
        const auto toggle = [&](std::size_t gene) {
            put(i, {terms[i].genes ^ only(gene), terms[i].inhibits});
        };
        for_each_one(terms[i].genes & ~required, toggle);
        if (std::has_single_bit(terms[i].genes)) for_each_one(unused, toggle);
    }
    for_each_one(unused, [&](std::size_t gene) {
        for (const bool inhibits : {false, true}) put(terms.size(), {only(gene), inhibits});
    });
    return neighbours;
}

Rule to_rule(GeneIndex target, const Terms& terms, bool basal) {
    RuleBuilder rule(target);
    std::vector<Operand> activators;
    std::vector<Operand> conditions;
    for (const Term& term : terms) {
        std::vector<Operand> genes;
        for_each_one(term.genes, [&](std::size_t gene) { genes.push_back(rule.input(gene)); });
        const Operand holds = rule.all_of(genes);
        (term.inhibits ? conditions : activators).push_back(holds.equals(!term.inhibits));
    }
    if (!activators.empty()) {
        conditions.insert(conditions.begin(), rule.any_of(activators));
    } else if (!basal || terms.empty()) {
        return constant_rule(target, false);
    }
    return rule.finish(rule.all_of(conditions));
}

}  // namespace bni::btr
