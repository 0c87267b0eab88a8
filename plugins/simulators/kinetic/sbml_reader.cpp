#include <fmt/core.h>

#include <pugixml.hpp>
#include <unordered_map>

#include "sbml.hpp"

namespace bni::kinetic {
namespace {

constexpr std::size_t most_read_modules = 20;
constexpr double least_positive = std::numeric_limits<double>::min();

template <class Value>
using ByName = std::unordered_map<std::string, Value>;

class SbmlReader {
public:
    explicit SbmlReader(const Document& source) : source_(source) {}

    KineticModel read() {
        pugi::xml_document document;
        const auto parsed = document.load_buffer(source_.text.data(), source_.text.size());
        if (!parsed) fail(parsed.offset, fmt::format("not XML: {}", parsed.description()));
        const pugi::xml_node root = document.child("sbml").child("model");
        KineticModel model{.name = root.attribute("name").value()};
        const std::vector<pugi::xml_node> species = index_species(root);
        if (species.empty()) fail(0, "no species; expected a kinetic model from GeneNetWeaver");
        for (const pugi::xml_node reaction : root.child("listOfReactions").children("reaction")) {
            reactions_[reaction.attribute("id").value()] = reaction;
        }
        for (const pugi::xml_node one : species) {
            model.gene_names.emplace_back(one.attribute("id").value());
            model.genes.push_back(read_gene(one));
        }
        return model;
    }

private:
    [[noreturn]] void fail(std::ptrdiff_t offset, const std::string& message) const {
        source_.refuse(static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)), message);
    }
    [[noreturn]] void fail(pugi::xml_node node, const std::string& message) const {
        fail(node.offset_debug(), message);
    }

    std::vector<pugi::xml_node> index_species(pugi::xml_node root) {
        std::vector<pugi::xml_node> species;
        for (const pugi::xml_node one : root.child("listOfSpecies").children("species")) {
            const std::string id = one.attribute("id").value();
            if (id == void_species) continue;
            if (!genes_.emplace(id, static_cast<GeneIndex>(species.size())).second) {
                fail(one, fmt::format("the species '{}' is listed twice", id));
            }
            species.push_back(one);
        }
        return species;
    }

    /// Makes the species' reaction the one whose parameters are read.
    void enter(pugi::xml_node species, const char* suffix) {
        const std::string id = species.attribute("id").value() + std::string(suffix);
        const auto found = reactions_.find(id);
        if (found == reactions_.end()) fail(species, fmt::format("there is no reaction '{}'", id));
        reaction_ = found->second;
        parameters_ = {};
        const pugi::xml_node list = reaction_.child("kineticLaw").child("listOfParameters");
        for (const pugi::xml_node parameter : list.children("parameter")) {
            parameters_[parameter.attribute("id").value()] = parameter;
        }
    }

    [[nodiscard]] double parameter(const std::string& id, double minimum,
                                   double maximum = infinity) const {
        const auto found = parameters_.find(id);
        if (found == parameters_.end()) {
            fail(reaction_, fmt::format("the reaction '{}' has no parameter '{}'",
                                        reaction_.attribute("id").value(), id));
        }
        const char* text = found->second.attribute("value").value();
        const std::optional<double> value = parse_number(text);
        if (!value || *value < minimum || *value > maximum) {
            const std::string range = minimum == least_positive
                                          ? "above 0"
                                          : fmt::format("from {} to {}", minimum, maximum);
            fail(found->second, fmt::format("{} is '{}'; expected a number {}", id, text, range));
        }
        return *value;
    }

    [[nodiscard]] std::vector<Input> read_inputs() const {
        std::vector<Input> inputs;
        for (const pugi::xml_node modifier :
             reaction_.child("listOfModifiers").children("modifierSpeciesReference")) {
            const std::string name = modifier.attribute("species").value();
            const auto found = genes_.find(name);
            if (found == genes_.end()) fail(modifier, fmt::format("'{}' is no species", name));
            const std::string number = std::to_string(inputs.size() + 1);
            inputs.push_back({found->second, parameter("k_" + number, least_positive),
                              parameter("n_" + number, least_positive)});
        }
        return inputs;
    }

    /// The modifiers are listed module by module, activators first.
    [[nodiscard]] std::vector<Module> read_modules() const {
        const std::vector<Input> inputs = read_inputs();
        auto next = inputs.begin();
        const auto take = [&](const std::string& id, double minimum) {
            const auto left = static_cast<double>(inputs.end() - next);
            const auto first = next;
            next += static_cast<std::ptrdiff_t>(parameter(id, minimum, left));
            return std::vector<Input>(first, next);
        };
        std::vector<Module> modules;
        while (next != inputs.end()) {
            if (modules.size() == most_read_modules) {
                fail(reaction_, fmt::format("a gene may have {} modules", most_read_modules));
            }
            const std::string number = std::to_string(modules.size() + 1);
            modules.push_back({take("numActivators_" + number, 1),
                               take("numDeactivators_" + number, 0),
                               parameter("bindsAsComplex_" + number, 0, 1) != 0});
        }
        if (parameters_.contains(fmt::format("bindsAsComplex_{}", modules.size() + 1))) {
            fail(reaction_, "the modules have more inputs than the reaction has modifiers");
        }
        return modules;
    }

    Gene read_gene(pugi::xml_node species) {
        Gene gene;
        enter(species, "_degradation");
        gene.mrna_decay = parameter("delta", least_positive);
        enter(species, "_synthesis");
        gene.transcription = parameter("max", 0);
        gene.translation = parameter("maxTranslation", 0);
        gene.protein_decay = parameter("deltaProtein", least_positive);
        gene.modules = read_modules();
        for (std::size_t set = 0; set < std::size_t{1} << gene.modules.size(); ++set) {
            gene.levels.push_back(parameter("a_" + std::to_string(set), 0, 1));
        }
        return gene;
    }

    const Document& source_;
    ByName<GeneIndex> genes_;
    ByName<pugi::xml_node> reactions_;
    pugi::xml_node reaction_;
    ByName<pugi::xml_node> parameters_;
};

}  // namespace

KineticModel read_sbml(const Document& document) { return SbmlReader(document).read(); }

}  // namespace bni::kinetic
