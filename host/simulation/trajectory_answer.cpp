#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "simulation/answers.hpp"
#include "support/text.hpp"

namespace bni {

std::string trajectory_text(const Experiment& experiment, const Data& run) {
    std::string text = "Time";
    for (const std::string& gene : experiment.genes) text += '\t' + text_cell(gene);
    for (SampleIndex t = 0; t < run.sample_count(); ++t) {
        text += fmt::format("\n{}", t);
        for (const GeneIndex gene : experiment.to_file_order) {
            text += '\t' + format_number(run.levels(gene)[t]);
        }
    }
    return text + '\n';
}

void print_trajectory_json(const Experiment& experiment, const Configured& simulator,
                           const Data& run) {
    Json json = experiment.json(simulator);
    Json& rows = json["values"];
    for (SampleIndex t = 0; t < run.sample_count(); ++t) {
        Json& row = rows.emplace_back();
        for (const GeneIndex gene : experiment.to_file_order) row.push_back(run.levels(gene)[t]);
    }
    print_json(json);
}

}  // namespace bni
