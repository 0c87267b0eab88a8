#include <fmt/core.h>

#include <pugixml.hpp>

#include "sbml.hpp"

namespace bni::kinetic {
namespace {

struct TextWriter final : pugi::xml_writer {
    std::string text;

    void write(const void* bytes, std::size_t size) override {
        text.append(static_cast<const char*>(bytes), size);
    }
};

pugi::xml_node add_named(pugi::xml_node parent, const char* element, const std::string& id) {
    pugi::xml_node node = parent.append_child(element);
    node.append_attribute("id") = id.c_str();
    node.append_attribute("name") = id.c_str();
    return node;
}

pugi::xml_node add_species(pugi::xml_node list, const std::string& id) {
    pugi::xml_node species = add_named(list, "species", id);
    species.append_attribute("compartment") = "cell";
    return species;
}

void add_reference(pugi::xml_node list, const char* element, const std::string& species) {
    list.append_child(element).append_attribute("species") = species.c_str();
}

pugi::xml_node add_reaction(pugi::xml_node list, const std::string& id, const std::string& reactant,
                            const std::string& product) {
    pugi::xml_node reaction = add_named(list, "reaction", id);
    reaction.append_attribute("reversible") = false;
    add_reference(reaction.append_child("listOfReactants"), "speciesReference", reactant);
    add_reference(reaction.append_child("listOfProducts"), "speciesReference", product);
    return reaction;
}

pugi::xml_node add_parameter_list(pugi::xml_node reaction) {
    return reaction.append_child("kineticLaw").append_child("listOfParameters");
}

void add_parameter(pugi::xml_node list, const std::string& id, double value) {
    add_named(list, "parameter", id).append_attribute("value") = fmt::format("{}", value).c_str();
}

void describe_synthesis(pugi::xml_node reaction, const Gene& gene,
                        std::span<const std::string> names) {
    std::vector<Input> inputs;
    for (const Module& one : gene.modules) {
        inputs.insert(inputs.end(), one.activators.begin(), one.activators.end());
        inputs.insert(inputs.end(), one.deactivators.begin(), one.deactivators.end());
    }
    if (!inputs.empty()) {
        const pugi::xml_node modifiers = reaction.append_child("listOfModifiers");
        for (const Input& input : inputs) {
            add_reference(modifiers, "modifierSpeciesReference", names[input.regulator]);
        }
    }
    const pugi::xml_node list = add_parameter_list(reaction);
    const auto add_numbered = [&](const char* stem, std::size_t number, auto value) {
        add_parameter(list, fmt::format("{}_{}", stem, number), static_cast<double>(value));
    };
    add_parameter(list, "max", gene.transcription);
    add_parameter(list, "deltaProtein", gene.protein_decay);
    add_parameter(list, "maxTranslation", gene.translation);
    for (std::size_t i = 0; i < gene.modules.size(); ++i) {
        add_numbered("bindsAsComplex", i + 1, gene.modules[i].complex);
        add_numbered("numActivators", i + 1, gene.modules[i].activators.size());
        add_numbered("numDeactivators", i + 1, gene.modules[i].deactivators.size());
    }
    for (std::size_t i = 0; i < gene.levels.size(); ++i) add_numbered("a", i, gene.levels[i]);
    for (std::size_t i = 0; i < inputs.size(); ++i) add_numbered("k", i + 1, inputs[i].threshold);
    for (std::size_t i = 0; i < inputs.size(); ++i) add_numbered("n", i + 1, inputs[i].steepness);
}

}  // namespace

std::string sbml_text(const KineticModel& model) {
    pugi::xml_document document;
    pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    declaration.append_attribute("version") = "1.0";
    declaration.append_attribute("encoding") = "UTF-8";
    pugi::xml_node sbml = document.append_child("sbml");
    sbml.append_attribute("xmlns") = "http://www.sbml.org/sbml/level2";
    sbml.append_attribute("level") = 2;
    sbml.append_attribute("version") = 1;
    pugi::xml_node root = sbml.append_child("model");
    root.append_attribute("name") = model.name.c_str();
    add_named(root.append_child("listOfCompartments"), "compartment", "cell")
        .append_attribute("size") = 1;

    const pugi::xml_node species = root.append_child("listOfSpecies");
    for (const std::string& name : model.gene_names) add_species(species, name);
    pugi::xml_node nothing = add_species(species, void_species);
    nothing.append_attribute("initialAmount") = 0;
    nothing.append_attribute("boundaryCondition") = true;
    nothing.append_attribute("constant") = true;

    const pugi::xml_node reactions = root.append_child("listOfReactions");
    for (std::size_t gene = 0; gene < model.genes.size(); ++gene) {
        const std::string& name = model.gene_names[gene];
        describe_synthesis(add_reaction(reactions, name + "_synthesis", void_species, name),
                           model.genes[gene], model.gene_names);
        add_parameter(
            add_parameter_list(add_reaction(reactions, name + "_degradation", name, void_species)),
            "delta", model.genes[gene].mrna_decay);
    }
    TextWriter writer;
    document.save(writer, "  ");
    return std::move(writer.text);
}

}  // namespace bni::kinetic
