#include <unordered_set>

#include "models/names.hpp"
#include "models/rule_formula.hpp"
#include "models/sbml.hpp"
#include "models/xml.hpp"

namespace bni {
namespace {

class SbmlWriter {
public:
    explicit SbmlWriter(const Model& model)
        : model_(model), ids_(portable_names(model.genes)), taken_(ids_.begin(), ids_.end()) {}

    std::string write(const WriteOptions& options) {
        pugi::xml_document document;
        const auto root = add_element(document, "sbml",
                                      {{"xmlns", "http://www.sbml.org/sbml/level3/version1/core"},
                                       {"xmlns:qual", sbml_qual::qual_namespace},
                                       {"level", "3"},
                                       {"version", "1"},
                                       {"qual:required", "true"}});
        const auto model = add_element(root, "model", {{"id", new_id("network").c_str()}});
        const std::string compartment = new_id("cell");
        add_element(add_element(model, "listOfCompartments"), "compartment",
                    {{"id", compartment.c_str()}, {"constant", "true"}});
        const auto species = add_element(model, "qual:listOfQualitativeSpecies");
        const auto transitions = add_element(model, "qual:listOfTransitions");
        const std::vector<const Rule*> rules = single_rules(model_, options);
        for (GeneIndex gene = 0; gene < model_.gene_count(); ++gene) {
            add_element(species, "qual:qualitativeSpecies",
                        {{"qual:id", ids_[gene].c_str()},
                         {"qual:name", model_.genes[gene].c_str()},
                         {"qual:compartment", compartment.c_str()},
                         {"qual:constant", "false"},
                         {"qual:maxLevel", "1"}});
            auto transition = add_element(transitions, "qual:transition",
                                          {{"qual:id", new_id("tr_" + ids_[gene]).c_str()}});
            if (rules[gene] != nullptr) {
                fill_transition(transition, *rules[gene]);
            } else {
                transition.append_attribute("qual:name") = sbml_qual::unresolved;
                fill_transition(transition, constant_rule(gene, false));
            }
        }
        return xml_text(document);
    }

private:
    /// All of a model's ids share one name space with the genes.
    std::string new_id(std::string id) {
        while (!taken_.insert(id).second) id += '_';
        return id;
    }

    void fill_transition(pugi::xml_node transition, const Rule& rule) const {
        const Formula formula = exported_formula(rule, model_.genes);
        const bool constant = formula.kind_of(formula.root) == Formula::Kind::constant;
        if (!constant) {
            const auto inputs = add_element(transition, "qual:listOfInputs");
            const std::vector<bool> used = formula.used_inputs();
            for (std::size_t i = 0; i < used.size(); ++i) {
                if (!used[i]) continue;
                add_element(inputs, "qual:input",
                            {{"qual:qualitativeSpecies", ids_[rule.regulators[i]].c_str()},
                             {"qual:transitionEffect", "none"},
                             {"qual:sign", sign_word(rule.signs[i])}});
            }
        }
        add_element(add_element(transition, "qual:listOfOutputs"), "qual:output",
                    {{"qual:qualitativeSpecies", ids_[rule.target].c_str()},
                     {"qual:transitionEffect", "assignmentLevel"}});
        const auto terms = add_element(transition, "qual:listOfFunctionTerms");
        add_element(terms, "qual:defaultTerm",
                    {{"qual:resultLevel", constant && !formula.root.negated() ? "1" : "0"}});
        if (constant) return;
        const auto term = add_element(terms, "qual:functionTerm", {{"qual:resultLevel", "1"}});
        add_math(add_element(term, "math", {{"xmlns", "http://www.w3.org/1998/Math/MathML"}}),
                 formula, formula.root, rule);
    }

    void add_math(pugi::xml_node parent, const Formula& formula, Operand operand,
                  const Rule& rule) const {
        const auto apply = add_element(parent, "apply");
        const Formula::Kind kind = formula.kind_of(operand);
        if (kind != Formula::Kind::input) {
            add_element(apply, kind == Formula::Kind::all ? "and" : "or");
            for (const Operand part : formula.flat_parts(operand))
                add_math(apply, formula, part, rule);
        } else if (operand.negated()) {
            add_element(apply, "not");
            add_math(apply, formula, !operand, rule);
        } else {
            add_element(apply, "eq");
            add_element(apply, "ci").text() = ids_[rule.regulators[formula[operand].value]].c_str();
            add_element(apply, "cn", {{"type", "integer"}}).text() = "1";
        }
    }

    const Model& model_;
    std::vector<std::string> ids_;
    std::unordered_set<std::string> taken_;
};

}  // namespace

std::string sbml_text(const StoredModel& stored, const WriteOptions& options) {
    require_rules(stored.model);
    return SbmlWriter(stored.model).write(options);
}

}  // namespace bni
