#include <fmt/core.h>

#include <unordered_set>

#include "models/mathml.hpp"
#include "models/sbml.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "tables/numbers.hpp"

namespace bni {
namespace {

std::vector<pugi::xml_node> qual_children(pugi::xml_node parent, std::string_view name) {
    std::vector<pugi::xml_node> found = child_elements(parent);
    std::erase_if(found, [&](pugi::xml_node child) {
        return local_name(child.name()) != name ||
               namespace_of(child.name(), child) != sbml_qual::qual_namespace;
    });
    return found;
}

/// The entries of the parent's lists of that name.
std::vector<pugi::xml_node> qual_entries(pugi::xml_node parent, std::string_view list,
                                         std::string_view entry) {
    std::vector<pugi::xml_node> entries;
    for (const pugi::xml_node one : qual_children(parent, list)) {
        const std::vector<pugi::xml_node> more = qual_children(one, entry);
        entries.insert(entries.end(), more.begin(), more.end());
    }
    return entries;
}

/// Empty if there is none. Programs differ in whether they give attributes a prefix.
std::string_view qual_attribute(pugi::xml_node element, std::string_view name) {
    for (const pugi::xml_attribute attribute : element.attributes()) {
        if (attribute.name() == name ||
            (local_name(attribute.name()) == name &&
             namespace_of(attribute.name(), element) == sbml_qual::qual_namespace)) {
            return attribute.value();
        }
    }
    return {};
}

pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
    return parent.find_child(
        [&](pugi::xml_node child) { return local_name(child.name()) == name; });
}

class SbmlReader {
public:
    explicit SbmlReader(const ModelSource& source) : source_(source) {}

    Model read(pugi::xml_node root) {
        const pugi::xml_node model = child_named(child_named(root, "sbml"), "model");
        const auto species = qual_entries(model, "listOfQualitativeSpecies", "qualitativeSpecies");
        if (species.empty()) {
            throw InputError(
                source_.path,
                "it is not a logical model in SBML-qual: it has no qualitative species");
        }
        for (const pugi::xml_node one : species) add_species(one);
        restore_names(species);
        assigned_.resize(species.size());
        for (const auto transition : qual_entries(model, "listOfTransitions", "transition")) {
            for (const auto output : qual_entries(transition, "listOfOutputs", "output")) {
                add_transition(transition, output);
            }
        }
        for (GeneIndex gene = 0; gene < species.size(); ++gene) {
            if (!assigned_[gene])
                model_.rules.push_back(rule_without_transition(gene, species[gene]));
        }
        if (incomplete_ != BNI_NONE)
            keep_only_edges(model_, std::move(edges_), incomplete_, source_);
        return std::move(model_);
    }

private:
    bool level(pugi::xml_node element, std::string_view attribute, GeneIndex gene) const {
        const std::string_view text = trim(qual_attribute(element, attribute));
        if (text != "0" && text != "1") {
            fail_at(
                element, source_,
                fmt::format("{} has the {} '{}', and a Boolean model has only the levels 0 and 1",
                            model_.genes[gene], attribute, text));
        }
        return text == "1";
    }

    void add_species(pugi::xml_node species) {
        const std::string_view id = qual_attribute(species, "id");
        const GeneIndex gene = model_.gene_count();
        if (gene == limits::genes) {
            fail_at(species, source_, fmt::format("it has more genes than the limit of {}", gene));
        }
        if (id.empty() || !index_.try_emplace(id, gene).second) {
            fail_at(species, source_,
                    fmt::format("the species id '{}' is empty or stands twice", id));
        }
        model_.genes.emplace_back(id);
        if (!qual_attribute(species, "maxLevel").empty()) level(species, "maxLevel", gene);
    }

    void restore_names(std::span<const pugi::xml_node> species) {
        std::vector<std::string> names = model_.genes;
        std::unordered_set<std::string_view> seen;
        for (std::size_t gene = 0; gene < names.size(); ++gene) {
            const std::string_view name = qual_attribute(species[gene], "name");
            if (!name.empty()) names[gene] = name;
            if (!seen.insert(names[gene]).second) {
                source_.note(fmt::format("two species are called {}, so genes go by their ids",
                                         names[gene]));
                return;
            }
        }
        model_.genes = std::move(names);
    }

    GeneIndex species_of(pugi::xml_node element, std::string_view usual_effect) const {
        const std::string_view id = qual_attribute(element, "qualitativeSpecies");
        const auto found = index_.find(id);
        if (found == index_.end()) fail_at(element, source_, fmt::format("'{}' is no species", id));
        const std::string_view effect = qual_attribute(element, "transitionEffect");
        if (!effect.empty() && effect != usual_effect) {
            fail_at(element, source_,
                    fmt::format("the transitionEffect on {} is {}, and a logical model needs {}",
                                id, effect, usual_effect));
        }
        return found->second;
    }

    static Sign sign_of(pugi::xml_node input) {
        for (const Sign sign : {BNI_SIGN_POSITIVE, BNI_SIGN_NEGATIVE, BNI_SIGN_DUAL}) {
            if (qual_attribute(input, "sign") == sign_word(sign)) return sign;
        }
        return BNI_SIGN_UNKNOWN;
    }

    void add_transition(pugi::xml_node transition, pugi::xml_node output) {
        const GeneIndex target = species_of(output, "assignmentLevel");
        if (assigned_[target]) {
            fail_at(output, source_, model_.genes[target] + " is the output of two transitions");
        }
        assigned_[target] = true;
        MathSymbols symbols{index_};
        const auto inputs = qual_entries(transition, "listOfInputs", "input");
        for (const pugi::xml_node input : inputs) {
            edges_.push_back(
                {species_of(input, "none"), target, 1, sign_of(input), BNI_EDGE_SELECTED});
            if (const auto threshold =
                    tables::parse_number(qual_attribute(input, "thresholdLevel"))) {
                symbols.thresholds[qual_attribute(input, "id")] = *threshold;
            }
        }
        const auto terms = qual_entries(transition, "listOfFunctionTerms", "functionTerm");
        const auto defaults = qual_entries(transition, "listOfFunctionTerms", "defaultTerm");
        if (terms.empty() && defaults.empty()) {
            if (!inputs.empty()) incomplete_ = target;
            model_.rules.push_back(copy_rule(target, target));
            return;
        }
        if (defaults.size() != 1)
            fail_at(transition, source_, "a transition needs one defaultTerm");
        const bool fallback = level(defaults[0], "resultLevel", target);
        if (terms.empty() && !fallback &&
            qual_attribute(transition, "name") == sbml_qual::unresolved) {
            return;
        }
        model_.rules.push_back(rule_of_terms(target, terms, fallback, symbols));
    }

    /// The first term that holds gives the level.
    Rule rule_of_terms(GeneIndex target, std::span<const pugi::xml_node> terms, bool fallback,
                       const MathSymbols& symbols) const {
        RuleBuilder rule(target);
        std::optional<Operand> departs;
        for (std::size_t i = terms.size(); i-- > 0;) {
            const pugi::xml_node math = child_named(terms[i], "math");
            if (!math) fail_at(terms[i], source_, "a functionTerm needs a <math>");
            const Operand holds = read_math(math, symbols, rule, source_);
            if (level(terms[i], "resultLevel", target) != fallback) {
                departs = departs ? rule.any_of({holds, *departs}) : holds;
            } else if (departs) {
                departs = rule.all_of({!holds, *departs});
            }
        }
        return departs ? rule.finish(departs->equals(!fallback)) : constant_rule(target, fallback);
    }

    /// BoolNet writes a constant with its level; GINsim writes an input without one.
    Rule rule_without_transition(GeneIndex gene, pugi::xml_node species) const {
        const std::string_view constant = qual_attribute(species, "constant");
        const bool fixed = (constant == "true" || constant == "1") &&
                           !qual_attribute(species, "initialLevel").empty();
        return fixed ? constant_rule(gene, level(species, "initialLevel", gene))
                     : copy_rule(gene, gene);
    }

    const ModelSource& source_;
    Model model_;
    std::unordered_map<std::string_view, GeneIndex> index_;
    std::vector<bool> assigned_;
    std::vector<Edge> edges_;
    GeneIndex incomplete_ = BNI_NONE;
};

}  // namespace

StoredModel read_sbml(const ModelSource& source) {
    pugi::xml_document document;
    load_xml(document, source);
    return {SbmlReader(source).read(document)};
}

}  // namespace bni
