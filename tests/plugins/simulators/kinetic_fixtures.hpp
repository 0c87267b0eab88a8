// Networks and kinetic models for the tests of the kinetic simulator.
#pragma once

#include <fmt/core.h>

#include <map>

#include "support/harness.hpp"

namespace bni::kinetic_fixtures {

using Parameters = std::map<std::string, double>;

inline Item document(const std::string& name, const std::string& text) {
    return {name, BNI_ITEM_DOCUMENT, {}, text};
}

inline Model unconnected(std::size_t gene_count) {
    Model network;
    while (network.genes.size() < gene_count) {
        network.genes.push_back(fmt::format("G{}", network.genes.size()));
    }
    return network;
}

/// The first `inputs` genes regulate each of the others.
inline Model fan(GeneIndex inputs, GeneIndex targets, Sign sign) {
    Model network = unconnected(inputs + targets);
    for (GeneIndex target = inputs; target < inputs + targets; ++target) {
        for (GeneIndex input = 0; input < inputs; ++input) {
            network.edges.push_back({input, target, 1, sign, BNI_EDGE_SELECTED});
        }
    }
    return network;
}

inline Model module_of(std::size_t gene_count) {
    return test::run_plugin(fmt::format("subnetwork self_loops=true genes={}", gene_count), {})
        .model;
}

inline Result simulate(const std::string& settings, const Model& network,
                       test::RunOptions options = {}) {
    return test::run_plugin("kinetic " + settings, {.model = &network}, options);
}

/// The parameters of each gene in the SBML that the simulator has written.
inline std::vector<Parameters> drawn_parameters(const Result& result) {
    const std::string& text = find_item(result.items, "kinetics.xml")->text;
    const std::string start = "<parameter id=\"";
    std::vector<Parameters> genes;
    for (std::size_t at = 0; (at = text.find(start, at)) != std::string::npos;) {
        at += start.size();
        const std::string id = text.substr(at, text.find('"', at) - at);
        if (id == "max") genes.emplace_back();
        genes.back()[id] = std::stod(text.substr(text.find("value=\"", at) + 7, 30));
    }
    return genes;
}

struct GeneText {
    std::string name;
    std::vector<std::string> modifiers;
    Parameters parameters;  ///< beyond the rates, which are all `rate`
    double rate = 0.03;
};

inline std::string sbml_of(const std::vector<GeneText>& genes) {
    const auto law = [](const Parameters& parameters) {
        std::string text = "<kineticLaw><listOfParameters>\n";
        for (const auto& [id, value] : parameters) {
            text += fmt::format("<parameter id='{}' value='{}'/>\n", id, value);
        }
        return text + "</listOfParameters></kineticLaw></reaction>\n";
    };
    std::string text = "<sbml><model name='tiny'><listOfSpecies>\n";
    for (const GeneText& gene : genes) text += fmt::format("<species id='{}'/>\n", gene.name);
    text += "</listOfSpecies><listOfReactions>\n";
    for (GeneText gene : genes) {
        text += fmt::format("<reaction id='{}_synthesis'><listOfModifiers>", gene.name);
        for (const std::string& name : gene.modifiers) {
            text += fmt::format("<modifierSpeciesReference species='{}'/>", name);
        }
        for (const char* id : {"max", "maxTranslation", "deltaProtein"}) {
            gene.parameters.emplace(id, gene.rate);
        }
        text += fmt::format("</listOfModifiers>{}<reaction id='{}_degradation'>{}",
                            law(gene.parameters), gene.name, law({{"delta", gene.rate}}));
    }
    return text + "</listOfReactions></model></sbml>\n";
}

inline Result simulate_sbml(const std::string& settings, const std::string& sbml) {
    const std::vector<Item> items{document("kinetics.xml", sbml)};
    return test::run_plugin("kinetic " + settings, {.items = items});
}

}  // namespace bni::kinetic_fixtures
