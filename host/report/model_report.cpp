#include <nlohmann/json.hpp>

#include <cmath>
#include <numeric>
#include <set>

#include "pipeline/provenance.hpp"
#include "report/layout.hpp"
#include "report/page.hpp"
#include "report/reports.hpp"

namespace bni {
namespace {

// These keep the page of a genome quick to write and to open.
constexpr std::size_t most_edges_drawn = 2500;
constexpr std::size_t most_samples_shown = 1200;
constexpr std::size_t most_values_shown = 1'000'000;

double four_digits(double value) {
    if (value == 0 || !std::isfinite(value)) return value;
    const double scale = std::pow(10, 3 - std::floor(std::log10(std::abs(value))));
    return std::round(value * scale) / scale;
}

/// The selected edges or, of a bare ranking, the best two per gene.
std::vector<Edge> shown_edges(const Model& model) {
    std::vector<Edge> edges;
    for (const Edge& edge : model.edges) {
        if (model.ranking_only() ? edges.size() < 2 * model.genes.size() : is_selected(edge))
            edges.push_back(edge);
    }
    return edges;
}

/// [regulator, target, sign, score, verdict], where the verdict is null if the gold standard has
/// none. The true edges that the model lacks follow, as "missed".
Json edges_json(std::span<const Edge> edges, const Model* gold) {
    std::map<std::pair<GeneIndex, GeneIndex>, Edge> listed;
    if (gold != nullptr) {
        for (const Edge& edge : gold->edges) listed[{edge.regulator, edge.target}] = edge;
    }
    Json rows = Json::array();
    for (const Edge& edge : edges) {
        const auto known = listed.extract({edge.regulator, edge.target});
        const bool judged = gold != nullptr && edge.regulator != edge.target &&
                            (known || (gold->flags & BNI_MODEL_LISTED_PAIRS) == 0);
        const Json verdict =
            judged ? Json(known && is_selected(known.mapped()) ? "right" : "wrong") : Json();
        rows.push_back(
            {edge.regulator, edge.target, sign_text(edge.sign), four_digits(edge.score), verdict});
    }
    for (const auto& [pair, edge] : listed) {
        if (is_selected(edge) && edge.regulator != edge.target)
            rows.push_back({edge.regulator, edge.target, sign_text(edge.sign), nullptr, "missed"});
    }
    return rows;
}

/// Evenly spaced, if there are too many.
std::vector<SampleIndex> shown_samples(const Data& data) {
    const std::size_t count = std::min<std::size_t>(data.sample_count(), most_samples_shown);
    std::vector<SampleIndex> samples;
    for (std::size_t i = 0; i < count; ++i)
        samples.push_back(static_cast<SampleIndex>(i * data.sample_count() / count));
    return samples;
}

/// [name, series], where the series is null for a steady state.
Json samples_json(const Data& data, std::span<const SampleIndex> samples) {
    Json rows = Json::array();
    std::size_t series = 0;
    for (const SampleIndex sample : samples) {
        while (data.series[series].first_sample + data.series[series].sample_count <= sample)
            ++series;
        rows.push_back({data.samples.empty() ? std::to_string(sample + 1) : data.samples[sample],
                        is_steady(data.series[series]) ? Json() : Json(series)});
    }
    return rows;
}

/// Those with the most edges, if there are too many.
std::set<GeneIndex> genes_with_data(std::size_t gene_count, std::span<const Edge> edges,
                                    std::size_t samples) {
    std::vector<std::size_t> degree(gene_count);
    for (const Edge& edge : edges) {
        ++degree[edge.regulator];
        ++degree[edge.target];
    }
    std::vector<GeneIndex> genes(gene_count);
    std::iota(genes.begin(), genes.end(), 0);
    std::ranges::stable_sort(genes,
                             [&](GeneIndex a, GeneIndex b) { return degree[a] > degree[b]; });
    genes.resize(std::min(gene_count, most_values_shown / samples));
    return {genes.begin(), genes.end()};
}

void add_gene_data(Json& entry, const ModelReport& report, GeneIndex gene,
                   std::span<const SampleIndex> samples) {
    const Data& data = report.data;
    std::vector<double> levels;
    std::string observed;
    std::string simulated;
    for (const SampleIndex sample : samples) {
        levels.push_back(four_digits(data.levels(gene)[sample]));
        observed += !bit_at(data.known[gene], sample) ? '?'
                    : bit_at(data.bits[gene], sample) ? '1'
                                                      : '0';
        if (!report.simulated.empty())
            simulated += bit_at(report.simulated[gene], sample) ? '1' : '0';
    }
    entry["levels"] = levels;
    entry["observed"] = observed;
    entry["simulated"] = simulated;
}

Json genes_json(const ModelReport& report, std::span<const Edge> edges,
                std::span<const SampleIndex> samples) {
    const Model& model = report.stored.model;
    const std::vector<const Rule*> rules = main_rules(model);
    const std::set<GeneIndex> with_data =
        genes_with_data(model.genes.size(), edges, samples.size());
    Json genes = Json::array();
    for (GeneIndex gene = 0; gene < model.gene_count(); ++gene) {
        Json entry{
            {"name", model.genes[gene]},
            {"rule", rules[gene] == nullptr ? Json() : Json(rule_text(*rules[gene], model.genes))}};
        if (!report.stored.splits.empty()) {
            const Split& split = report.stored.splits[gene];
            entry["threshold"] = four_digits(split.threshold);
            entry["quality"] = four_digits(split.quality);
            entry["flag"] = split_flag_text(split);
        }
        if (with_data.contains(gene)) add_gene_data(entry, report, gene, samples);
        genes.push_back(std::move(entry));
    }
    return genes;
}

}  // namespace

std::string model_report(const ModelReport& report) {
    const Model& model = report.stored.model;
    const std::vector<Edge> edges = shown_edges(model);
    const std::vector<SampleIndex> samples = shown_samples(report.data);
    Json data{{"title", report.title},
              {"notes", std::vector(report.notes.begin(), report.notes.end())},
              {"provenance", *report.stored.provenance},
              {"ranking_only", model.ranking_only()},
              {"sample_count", report.data.sample_count()},
              {"edges", edges_json(edges, report.gold)}};
    data["samples"] = samples_json(report.data, samples);
    data["genes"] = genes_json(report, edges, samples);
    try {
        if (!edges.empty())
            data["layout"] = lay_out(
                std::span(edges).first(std::min(edges.size(), most_edges_drawn)), model.genes);
    } catch (const std::runtime_error& error) {
        data["layout_error"] = error.what();
    }
    return report_page(std::move(data), {"network.js", "model.js"});
}

}  // namespace bni
