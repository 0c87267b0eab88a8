#include "data/dataset.hpp"

#include <fmt/core.h>

#include <cmath>

#include "data/assemble.hpp"
#include "data/data_folder.hpp"
#include "data/edge_list.hpp"
#include "data/genes.hpp"
#include "data/level_files.hpp"
#include "data/names.hpp"
#include "data/resample.hpp"
#include "data/summary.hpp"
#include "models/model_file.hpp"
#include "support/text.hpp"
#include "tables/numbers.hpp"

namespace bni::tables {
namespace {

bool is_bit_or_missing(double value) { return value == 0 || value == 1 || std::isnan(value); }

/// `values` are 0, 1 or missing, gene by gene.
void set_bits(Data& data, std::span<const double> values) {
    data.bits = data.known = BitMatrix(data.gene_count(), data.sample_count());
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        const std::span<Word> bits = data.bits[gene];
        const std::span<Word> known = data.known[gene];
        for (std::size_t i = 0; i < data.times.size(); ++i) {
            const double value = values[gene * data.times.size() + i];
            set_bit(bits, i, value == 1);
            set_bit(known, i, !std::isnan(value));
        }
    }
}

/// Gene by gene. The file has no header, so it must have the data's own shape.
std::vector<double> read_binarised(const Data& data, Reading& reading) {
    const TextTable table = reading.open(reading.request.binarised);
    if (table.lines().size() != data.sample_count()) {
        throw InputError(table.path(),
                         fmt::format("it has {}, but needs one for each of the {} and no header",
                                     counted(table.lines().size(), "row"),
                                     counted(data.sample_count(), "sample")));
    }
    ValueReader reader(table, "auto");
    const Cells unnamed_columns(data.gene_count());
    std::vector<double> values;
    for (const Line& line : table.lines()) {
        for (const Cell cell : table.cells_under(unnamed_columns, line, data.gene_count())) {
            values.push_back(reader.read(cell));
            if (!is_bit_or_missing(values.back()))
                throw table.error(cell, fmt::format("{} is not 0 or 1", shown(cell)));
        }
    }
    return transposed(values, data.gene_count());
}

Model read_network(const Path& path, Reading& reading) {
    const Path file = model_file_at(path);
    return parse_network(file, reading.content_of(file), reading.notes);
}

Model read_gold(Reading& reading) {
    Model gold = read_network(reading.request.gold, reading);
    if (gold.ranking_only()) {
        throw InputError(reading.request.gold,
                         "this is a ranking of most pairs, and no gold standard. List the true "
                         "edges, or label each pair 1 or 0");
    }
    return gold;
}

Model read_prior(Reading& reading) {
    const Path& path = reading.request.prior;
    Model prior = read_network(path, reading);
    double heaviest = 1;
    for (Edge& edge : prior.edges) {
        if ((edge.flags & BNI_EDGE_REQUIRED) != 0 && (edge.flags & BNI_EDGE_FORBIDDEN) != 0) {
            throw InputError(path,
                             fmt::format("the edge from {} to {} is both required and forbidden",
                                         prior.genes[edge.regulator], prior.genes[edge.target]));
        }
        if (edge.score < 0) edge.sign = BNI_SIGN_NEGATIVE;
        edge.score = std::abs(edge.score);
        if (edge.score < infinity) heaviest = std::max(heaviest, edge.score);
    }
    if (heaviest > 1)
        reading.note(
            path, fmt::format("weights are divided by the largest, {}", format_number(heaviest)));
    for (Edge& edge : prior.edges) edge.score = std::min(edge.score / heaviest, 1.0);
    return prior;
}

/// The files that name genes, as they stand.
struct Companions {
    std::optional<Model> gold;
    std::optional<Model> prior;
    std::vector<std::string> regulators;
    std::vector<std::string> picked;

    explicit Companions(Reading& reading) {
        const DataRequest& request = reading.request;
        if (!request.gold.empty()) gold = read_gold(reading);
        if (!request.prior.empty()) prior = read_prior(reading);
        if (!request.regulators.empty()) regulators = read_gene_list(request.regulators, reading);
        if (!request.gene_list.empty()) picked = read_gene_list(request.gene_list, reading);
    }

    [[nodiscard]] std::vector<std::string> genes() const {
        std::vector<std::string> all = regulators;
        all.insert(all.end(), picked.begin(), picked.end());
        if (gold) all.insert(all.end(), gold->genes.begin(), gold->genes.end());
        if (prior) all.insert(all.end(), prior->genes.begin(), prior->genes.end());
        return all;
    }
};

Data read_data(const Companions& companions, Reading& reading) {
    const DataRequest& request = reading.request;
    if (!(request.resample >= 0) || std::isinf(request.resample))
        throw InputError("--resample needs a step above 0");
    auto [measurements, from_midas] = read_level_files(companions.genes(), reading);
    if (companions.prior &&
        (request.unmeasured == "keep" || (request.unmeasured == "auto" && from_midas))) {
        add_unmeasured_genes(measurements, companions.prior->genes);
    }
    resolve_treatments(measurements, reading);
    if (request.replicates == "mean") average_replicates(measurements, reading);
    pick_genes(measurements, companions.picked, reading);
    Data data = assemble(std::move(measurements), reading);
    if (std::ranges::all_of(data.values, [](double value) { return std::isnan(value); })) {
        throw InputError(reading.files.back().path, "every value is missing");
    }
    data.was_binary = std::ranges::all_of(data.values, is_bit_or_missing);
    if (request.resample > 0) data = resampled(data, request.resample);
    if (!request.binarised.empty()) {
        set_bits(data, read_binarised(data, reading));
    } else if (data.was_binary) {
        set_bits(data, data.values);
    }
    return data;
}

/// Adds the overlap to `summary`.
Model network_on_data(const Model& network, const Data& data, std::string_view role,
                      const Path& path, std::string& summary, Reading& reading) {
    MappedModel mapped = map_onto_genes(network, data.genes);
    report_unmatched(mapped.unmatched, network.genes.size(), data.genes, path, reading);
    const auto edges = [](const Model& model) {
        return model.ranking_only()
                   ? model.edges.size()
                   : static_cast<std::size_t>(std::ranges::count_if(model.edges, is_selected));
    };
    summary +=
        fmt::format("; {}: {} of {} and {} of {} are in the data", role, edges(mapped.model),
                    counted(edges(network), "edge"), network.genes.size() - mapped.unmatched.size(),
                    counted(network.genes.size(), "gene"));
    return std::move(mapped.model);
}

Dataset read_request(const DataRequest& request) {
    Reading reading;
    reading.request = with_files_found(request, reading.notes);
    const DataRequest& found = reading.request;
    const Companions companions(reading);
    Dataset dataset{.data = read_data(companions, reading)};
    const Data& data = dataset.data;

    std::string details =
        fmt::format("From {}. {}", join(reading.sources, ", "), values_summary(data));
    if (companions.gold)
        dataset.gold =
            network_on_data(*companions.gold, data, "gold standard", found.gold, details, reading);
    if (companions.prior)
        dataset.prior =
            network_on_data(*companions.prior, data, "prior", found.prior, details, reading);
    if (!companions.regulators.empty()) {
        dataset.regulators =
            find_listed(companions.regulators, data.genes, found.regulators, reading);
        details += fmt::format("; regulators: {} of {} are in the data", dataset.regulators.size(),
                               companions.regulators.size());
    }
    dataset.notes = {"Read " + design_summary(data), details};
    std::ranges::move(reading.notes, std::back_inserter(dataset.notes));
    std::ranges::move(data_warnings(data), std::back_inserter(dataset.notes));
    dataset.files = std::move(reading.files);
    return dataset;
}

}  // namespace
}  // namespace bni::tables

bni::Dataset bni::read_dataset(const DataRequest& request) { return tables::read_request(request); }
