#include "pipeline/arrangement.hpp"

#include <numeric>

#include "support/hash.hpp"

namespace bni {
namespace {

std::vector<std::uint32_t> counting(std::size_t count) {
    std::vector<std::uint32_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

/// Empty stays empty, as an absent part must.
template <class Element>
std::vector<Element> picked(std::span<const Element> elements,
                            std::span<const std::uint32_t> indices) {
    std::vector<Element> chosen;
    if (elements.empty()) return chosen;
    chosen.reserve(indices.size());
    for (const std::uint32_t index : indices) chosen.push_back(elements[index]);
    return chosen;
}

BitMatrix reorder_columns(const BitMatrix& matrix, const GeneOrder& order) {
    BitMatrix moved(matrix.columns, matrix.length);
    for (std::size_t gene = 0; gene < matrix.columns; ++gene) {
        std::ranges::copy(matrix[order[gene]], moved[gene].begin());
    }
    return moved;
}

std::vector<std::uint32_t> series_by_perturbation(const Data& data) {
    std::vector<std::vector<std::pair<std::uint32_t, GeneIndex>>> keys(data.series.size());
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (!is_steady(data.series[index])) continue;
        for (const Perturbation& applied : data.perturbations_of(data.series[index])) {
            keys[index].emplace_back(applied.kind, applied.gene);
        }
        std::ranges::sort(keys[index]);
    }
    std::vector<std::uint32_t> order = counting(keys.size());
    std::ranges::stable_sort(order, [&](auto a, auto b) { return keys[a] < keys[b]; });
    return order;
}

}  // namespace

GeneOrder hashed_order(std::span<const std::string> genes) {
    std::vector<std::string> hashes;
    for (const std::string& gene : genes) hashes.push_back(sha256(gene));
    GeneOrder order = counting(genes.size());
    std::ranges::sort(order, [&](GeneIndex a, GeneIndex b) { return hashes[a] < hashes[b]; });
    return order;
}

GeneOrder inverse(const GeneOrder& order) {
    GeneOrder positions(order.size());
    for (GeneIndex position = 0; position < order.size(); ++position)
        positions[order[position]] = position;
    return positions;
}

Data reorder_genes(const Data& data, const GeneOrder& order) {
    Data moved{picked<std::string>(data.genes, order),
               data.samples,
               data.series,
               data.perturbations,
               data.times,
               data.weights,
               {},
               reorder_columns(data.bits, order),
               reorder_columns(data.known, order),
               data.was_binary};
    const GeneOrder position = inverse(order);
    for (Perturbation& applied : moved.perturbations) applied.gene = position[applied.gene];
    if (data.values.empty()) return moved;
    moved.values.reserve(data.values.size());
    for (const GeneIndex gene : order) {
        moved.values.insert(moved.values.end(), data.levels(gene).begin(), data.levels(gene).end());
    }
    return moved;
}

Model reorder_genes(Model model, const GeneOrder& order) {
    const GeneOrder position = inverse(order);
    model.genes = picked<std::string>(model.genes, order);
    for (Rule& rule : model.rules) {
        rule.target = position[rule.target];
        for (GeneIndex& regulator : rule.regulators) regulator = position[regulator];
    }
    for (Edge& edge : model.edges) {
        edge.regulator = position[edge.regulator];
        edge.target = position[edge.target];
    }
    std::ranges::stable_sort(model.rules, {},
                             [](const Rule& rule) { return std::pair(rule.member, rule.target); });
    sort_by_rank(model.edges);
    return model;
}

std::vector<Split> reorder_genes(std::span<const Split> splits, const GeneOrder& order) {
    std::vector<Split> moved = picked(splits, order);
    for (GeneIndex gene = 0; gene < moved.size(); ++gene) moved[gene].gene = gene;
    return moved;
}

Data select_series(const Data& data, std::span<const std::uint32_t> series) {
    std::vector<std::uint32_t> position(data.series.size(), BNI_NONE);
    for (std::uint32_t i = 0; i < series.size(); ++i) position[series[i]] = i;
    Data part{.genes = data.genes, .was_binary = data.was_binary};
    std::vector<SampleIndex> samples;
    for (const std::uint32_t index : series) {
        const Series& one = data.series[index];
        part.add_series(one.kind, std::span(data.times).subspan(one.first_sample, one.sample_count),
                        data.perturbations_of(one),
                        one.base == BNI_NONE ? BNI_NONE : position[one.base]);
        part.series.back().group = one.group;
        for (SampleIndex t = 0; t < one.sample_count; ++t) samples.push_back(one.first_sample + t);
    }
    part.samples = picked<std::string>(data.samples, samples);
    part.weights = picked<double>(data.weights, samples);
    part.bits = gather_bits(data.bits, samples);
    part.known = gather_bits(data.known, samples);
    if (data.values.empty()) return part;
    part.values.reserve(samples.size() * data.genes.size());
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        const std::span<const double> levels = data.levels(gene);
        for (const SampleIndex sample : samples) part.values.push_back(levels[sample]);
    }
    return part;
}

ArrangedDataset arrange(Dataset dataset, bool keep_file_order) {
    Data& data = dataset.data;
    if (keep_file_order) {
        GeneOrder unchanged = counting(data.genes.size());
        return {std::move(dataset), std::move(unchanged)};
    }
    const GeneOrder order = hashed_order(data.genes);
    GeneOrder position = inverse(order);
    data = reorder_genes(data, order);
    const std::vector<std::uint32_t> series = series_by_perturbation(data);
    if (!std::ranges::is_sorted(series)) data = select_series(data, series);
    if (dataset.gold) dataset.gold = reorder_genes(std::move(*dataset.gold), order);
    if (dataset.prior) dataset.prior = reorder_genes(std::move(*dataset.prior), order);
    for (GeneIndex& gene : dataset.regulators) gene = position[gene];
    std::ranges::sort(dataset.regulators);
    return {std::move(dataset), std::move(position)};
}

}  // namespace bni
