#include "runtime/result_builder.hpp"

#include <bni/boundary.hpp>
#include <bni/checks.hpp>
#include <bni/edges.hpp>

#include <cmath>
#include <set>

#include "runtime/descriptor.hpp"
#include "support/parallel.hpp"

namespace bni {
namespace {

void check_design(const Data& data) {
    std::size_t next_sample = 0;
    for (const Series& series : data.series) {
        require(series.first_sample == next_sample && series.sample_count > 0,
                "the data's series do not follow one another");
        next_sample += series.sample_count;
        require(series.base == BNI_NONE || series.base < data.series.size(),
                "a series' wild type is not a series");
        require(std::size_t{series.first_perturbation} + series.perturbation_count <=
                    data.perturbations.size(),
                "a series points past the perturbations");
    }
    require(next_sample == data.sample_count(), "the data's series do not cover its samples");
    for (const Perturbation& perturbation : data.perturbations) {
        require(perturbation.gene < data.gene_count(), "a perturbation's gene is not a gene");
    }
    require(data.bits.columns == data.known.columns, "the data has only one of bits and known");
}

/// Values that are all 0, 1 or missing are their own bits.
void derive_bits(Data& data) {
    const auto is_level = [](double value) {
        return value != 0 && value != 1 && !std::isnan(value);
    };
    if (!data.bits.empty() || data.values.empty() || std::ranges::any_of(data.values, is_level))
        return;
    data.bits = data.known = BitMatrix(data.gene_count(), data.sample_count());
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        for (SampleIndex sample = 0; sample < data.sample_count(); ++sample) {
            set_bit(data.bits[gene], sample, data.levels(gene)[sample] == 1);
            set_bit(data.known[gene], sample, !std::isnan(data.levels(gene)[sample]));
        }
    }
}

/// A method that overlooks the list must fail, or its model would pass for one that obeys it.
void check_regulator_list(const Model& model, const Inputs& inputs) {
    if (inputs.regulators.empty()) return;
    std::set<std::pair<GeneIndex, GeneIndex>> required;
    if (inputs.prior != nullptr) {
        for (const Edge& edge : inputs.prior->edges) {
            if ((edge.flags & BNI_EDGE_REQUIRED) != 0)
                required.emplace(edge.regulator, edge.target);
        }
    }
    for (const Edge& edge : model.edges) {
        if (edge.regulator == edge.target || (!is_selected(edge) && edge.score <= 0)) continue;
        if (!std::binary_search(inputs.regulators.begin(), inputs.regulators.end(),
                                edge.regulator) &&
            !required.contains({edge.regulator, edge.target})) {
            throw UnsupportedInput("it does not follow the regulator list: it has an edge from " +
                                   model.genes[edge.regulator]);
        }
    }
}

}  // namespace

ResultBuilder::ResultBuilder(const Inputs& inputs) : inputs_(inputs) {
    result_.model.genes.assign(inputs.genes().begin(), inputs.genes().end());
}

void ResultBuilder::set_genes(const char* const* names, std::uint32_t count) {
    require(names != nullptr, "set_genes got no names");
    const std::lock_guard lock(mutex_);
    require(result_.model.rules.empty() && result_.model.edges.empty() && result_.splits.empty(),
            "set_genes must come before other results");
    result_.model.genes.assign(names, names + count);
    std::vector<std::string> sorted = result_.model.genes;
    std::sort(sorted.begin(), sorted.end());
    require(std::adjacent_find(sorted.begin(), sorted.end()) == sorted.end(),
            "set_genes got a name twice");
}

void ResultBuilder::add_rule(const bni_rule* view) {
    require(view != nullptr, "add_rule got no rule");
    Rule rule = boundary::to_value(*view);
    check_rule(rule, result_.model.genes.size());
    // Here, and not at the end, this runs on the plugin's threads.
    if (rule.signs.empty()) rule.signs = derive_signs(rule);
    const std::lock_guard lock(mutex_);
    result_.model.rules.push_back(std::move(rule));
}

void ResultBuilder::add_edges(const bni_edge* edges, std::uint64_t count) {
    require(edges != nullptr || count == 0, "add_edges got no edges");
    for (const Edge& edge : std::span(edges, count)) {
        require(std::max(edge.regulator, edge.target) < result_.model.genes.size(),
                "an edge's regulator or target is not a gene");
        require(std::isfinite(edge.score), "an edge's score is not a finite number");
        require(is_sign(edge.sign), "an edge's sign is not a BNI_SIGN_*");
    }
    const std::lock_guard lock(mutex_);
    result_.model.edges.insert(result_.model.edges.end(), edges, edges + count);
}

void ResultBuilder::set_members(const double* weights, std::uint32_t count) {
    const std::lock_guard lock(mutex_);
    result_.model.member_weights = boundary::copy_array<double>(weights, count);
    for (const double weight : result_.model.member_weights) {
        require(weight > 0 && weight < infinity, "a member's weight is not a positive number");
    }
}

void ResultBuilder::add_split(const bni_split* split, const Word* bits, const Word* known) {
    const Data* data = inputs_.data;
    require(split != nullptr && bits != nullptr, "add_split got no split or no bits");
    require(data != nullptr && !data->values.empty() && split->gene < data->gene_count(),
            "a split's gene is not in the data");
    std::vector<Word> labelled(words_for(data->sample_count()));
    const std::span<const double> levels = data->levels(split->gene);
    for (std::size_t sample = 0; sample < levels.size(); ++sample) {
        labelled[sample / word_bits] |= static_cast<Word>(!std::isnan(levels[sample]))
                                        << (sample % word_bits);
    }
    const std::lock_guard lock(mutex_);
    Data& binary = result_.data;
    if (result_.splits.empty()) {
        binary.genes = data->genes;
        binary.times = data->times;
        binary.bits = binary.known = BitMatrix(data->gene_count(), data->sample_count());
    }
    result_.splits.push_back(*split);
    for (std::size_t w = 0; w < labelled.size(); ++w) {
        if (known != nullptr) labelled[w] &= known[w];
        binary.known[split->gene][w] = labelled[w];
        binary.bits[split->gene][w] = labelled[w] & bits[w];
    }
}

void ResultBuilder::set_data(const bni_data* view) {
    require(view != nullptr, "set_data got no data");
    Data data = boundary::to_value(*view);
    check_design(data);
    derive_bits(data);
    const std::lock_guard lock(mutex_);
    require(result_.splits.empty(), "a result has either splits or data");
    result_.data = std::move(data);
}

void ResultBuilder::add_attractor(const bni_attractor* view) {
    require(view != nullptr && view->states != nullptr && view->state_count > 0,
            "add_attractor got no states");
    Attractor attractor = boundary::to_value(*view, result_.model.genes.size());
    const std::lock_guard lock(mutex_);
    result_.attractors.push_back(std::move(attractor));
}

void ResultBuilder::add_item(const bni_item* view) {
    require(view != nullptr && view->type <= BNI_ITEM_DOCUMENT,
            "add_item got no item of a known type");
    Item item = boundary::to_value(*view);
    require(is_plain_name(item.name, "-."),
            "an item's name is not of letters, digits, '_', '-' and '.'");
    require(item.type != BNI_ITEM_NUMBER || item.numbers.size() == 1, "a number's count is not 1");
    const std::lock_guard lock(mutex_);
    require(find_item(result_.items, item.name) == nullptr, "two items have one name");
    result_.items.push_back(std::move(item));
}

Result ResultBuilder::finish(const PluginInfo& plugin, bool partial, unsigned threads) {
    Model& model = result_.model;
    for (const Rule& rule : model.rules) {
        require(rule.member < std::max<std::size_t>(1, model.member_weights.size()),
                "a rule's member has no weight; call set_members");
    }
    if (threads > 1) parallel_sort_by_rank(model.edges);
    complete_model(model);
    if (plugin.kind == BNI_KIND_INFERENCE) {
        require(std::ranges::equal(model.genes, inputs_.genes()),
                "a method must keep the data's genes");
        if (model.rules.empty() && !plugin.gives(BNI_YIELDS_RULES | BNI_YIELDS_STRUCTURE)) {
            model.flags |= BNI_MODEL_RANKING_ONLY;
            for (Edge& edge : model.edges) edge.flags &= ~BNI_EDGE_SELECTED;
        }
        check_regulator_list(model, inputs_);
    }
    std::ranges::sort(result_.splits, {}, &Split::gene);
    if (plugin.kind == BNI_KIND_BINARISER && !partial) {
        require(result_.splits.size() == model.genes.size() &&
                    std::ranges::adjacent_find(result_.splits, {}, &Split::gene) ==
                        result_.splits.end(),
                "a binariser must split every gene once");
    }
    std::ranges::sort(result_.attractors, {}, &Attractor::states);
    result_.partial = partial;
    return std::move(result_);
}

}  // namespace bni
