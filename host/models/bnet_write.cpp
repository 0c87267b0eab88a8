#include <fmt/core.h>

#include "models/formats.hpp"
#include "models/names.hpp"
#include "models/rule_formula.hpp"
#include "models/rule_lines.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

struct WeightedRule {
    const Rule* rule = nullptr;
    double weight = 1;
};

/// For each gene, heaviest first.
std::vector<std::vector<WeightedRule>> rules_to_write(const Model& model, bool alternatives) {
    std::vector<std::vector<WeightedRule>> of_gene(model.genes.size());
    for (const Rule& rule : model.rules) {
        std::vector<WeightedRule>& rules = of_gene[rule.target];
        if (rule.member == 0 && (alternatives || rules.empty())) {
            rules.push_back({&rule, rule.weight});
        }
    }
    for (std::vector<WeightedRule>& rules : of_gene) {
        double total = 0;
        for (const WeightedRule& one : rules) total += one.weight;
        for (WeightedRule& one : rules) one.weight /= total;
    }
    return of_gene;
}

/// Without an exponent, which not every reader takes.
std::string probability_text(double probability) {
    std::string text = fmt::format("{:.15f}", probability);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return text;
}

/// Minimising drops a regulator that never matters, which edges.tsv still lists.
std::string idle_comment(const Rule& rule, const Formula& formula,
                         std::span<const std::string> names) {
    const std::vector<bool> used = formula.used_inputs();
    std::vector<std::string> idle;
    for (std::size_t i = 0; i < used.size(); ++i) {
        if (!used[i]) idle.push_back(names[rule.regulators[i]]);
    }
    if (idle.empty()) return "";
    return fmt::format("# regulators without effect on {}: {}\n", names[rule.target],
                       join(idle, " "));
}

}  // namespace

std::string bnet_text(const StoredModel& stored, const WriteOptions& options) {
    const Model& model = stored.model;
    require_rules(model);
    if (options.alternatives && model.member_weights.size() > 1) {
        options.note(fmt::format("the format holds only the first of the ensemble's {} networks",
                                 model.member_weights.size()));
    }
    const std::vector<std::string> names = portable_names(model.genes);
    const auto of_gene = rules_to_write(model, options.alternatives);
    const bool probabilistic = std::any_of(of_gene.begin(), of_gene.end(),
                                           [](const auto& rules) { return rules.size() > 1; });
    const auto line = [&](GeneIndex gene, std::string_view formula, double probability) {
        return fmt::format("{}, {}{}\n", names[gene], formula,
                           probabilistic ? ", " + probability_text(probability) : "");
    };
    std::string text = probabilistic ? "targets, factors, probabilities\n" : "targets, factors\n";
    text += renaming_comments(model.genes, names);
    for (GeneIndex gene = 0; gene < model.gene_count(); ++gene) {
        if (of_gene[gene].empty()) text += unresolved_comment(names[gene]) + line(gene, "0", 1);
        for (const auto& [rule, weight] : of_gene[gene]) {
            const Formula formula = exported_formula(*rule, model.genes, Thresholds::may_stay);
            text += idle_comment(*rule, formula, names);
            text += line(gene, infix_text(formula, *rule, names), weight);
        }
    }
    return text;
}

}  // namespace bni
