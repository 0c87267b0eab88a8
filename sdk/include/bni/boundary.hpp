// Conversions between the C structs and the C++ values, for both sides of the boundary.
#pragma once

#include <bni/result.hpp>
#include <cstring>
#include <memory>
#include <optional>

namespace bni::boundary {

/// A copy in which the fields that the other side's version lacks are zero.
template <class Struct>
[[nodiscard]] Struct read_sized(const Struct* source) {
    Struct copy{};
    std::memcpy(&copy, source, std::min<std::size_t>(source->struct_size, sizeof(Struct)));
    return copy;
}

template <class Element, class Source>
[[nodiscard]] std::vector<Element> copy_array(const Source* first, std::size_t count) {
    return first == nullptr ? std::vector<Element>() : std::vector<Element>(first, first + count);
}

[[nodiscard]] inline BitMatrix copy_bits(const Word* words, const bni_data& data) {
    if (words == nullptr) return {};
    BitMatrix matrix(data.gene_count, data.sample_count);
    for (std::size_t gene = 0; gene < matrix.columns; ++gene) {
        std::copy_n(words + gene * data.word_stride, matrix[gene].size(), matrix[gene].begin());
    }
    return matrix;
}

[[nodiscard]] inline Data to_value(const bni_data& source) {
    const bni_data view = read_sized(&source);
    Data data;
    data.genes = copy_array<std::string>(view.gene_names, view.gene_count);
    data.genes.resize(view.gene_count);
    data.samples = copy_array<std::string>(view.sample_names, view.sample_count);
    data.series = copy_array<Series>(view.series, view.series_count);
    data.perturbations = copy_array<Perturbation>(view.perturbations, view.perturbation_count);
    data.times = copy_array<double>(view.times, view.sample_count);
    data.times.resize(view.sample_count);
    data.weights = copy_array<double>(view.weights, view.sample_count);
    if (view.values != nullptr) {
        data.values.reserve(std::size_t{view.gene_count} * view.sample_count);
        for (std::size_t gene = 0; gene < view.gene_count; ++gene) {
            const double* levels = view.values + gene * view.value_stride;
            data.values.insert(data.values.end(), levels, levels + view.sample_count);
        }
    }
    data.bits = copy_bits(view.bits, view);
    data.known = copy_bits(view.known, view);
    data.was_binary = (view.flags & BNI_DATA_WAS_BINARY) != 0;
    return data;
}

[[nodiscard]] inline Rule to_value(const bni_rule& view) {
    return {view.target,
            copy_array<GeneIndex>(view.regulators, view.regulator_count),
            copy_array<Sign>(view.signs, view.regulator_count),
            copy_array<Node>(view.nodes, view.node_count),
            copy_array<std::uint32_t>(view.operands, view.operand_count),
            copy_array<Word>(view.words, view.word_count),
            view.weight == 0 ? 1 : view.weight,
            view.member};
}

[[nodiscard]] inline Item to_value(const bni_item& view) {
    Item item{view.name == nullptr ? "" : view.name, view.type, {}, {}};
    if (view.content == nullptr) return item;
    if (item.is_text()) {
        item.text.assign(static_cast<const char*>(view.content), view.count);
    } else {
        item.numbers = copy_array<double>(static_cast<const double*>(view.content), view.count);
    }
    return item;
}

[[nodiscard]] inline Attractor to_value(const bni_attractor& view, std::size_t gene_count) {
    return {copy_array<Word>(view.states, view.state_count * words_for(gene_count)), view.size,
            view.basin};
}

template <class View>
[[nodiscard]] auto to_values(const View* views, std::size_t count) {
    std::vector<decltype(to_value(*views))> values;
    values.reserve(count);
    for (const View& view : std::span(views, count)) values.push_back(to_value(view));
    return values;
}

[[nodiscard]] inline Model to_value(const bni_model& source) {
    const bni_model view = read_sized(&source);
    Model model{copy_array<std::string>(view.gene_names, view.gene_count),
                to_values(view.rules, view.rule_count),
                copy_array<Edge>(view.edges, view.edge_count),
                copy_array<double>(view.member_weights, view.member_count), view.flags};
    model.genes.resize(view.gene_count);
    return model;
}

/// The inputs of a run with the storage that `Inputs` borrows.
struct OwnedInputs {
    std::optional<Data> data;
    std::optional<Data> training;
    std::vector<Word> training_mask;
    std::optional<Model> model;
    std::optional<Model> prior;
    std::optional<Model> reference;
    std::vector<GeneIndex> regulators;
    std::vector<Item> items;
    std::uint32_t wanted = 0;

    [[nodiscard]] Inputs borrow() const {
        const auto address = [](const auto& part) { return part ? &*part : nullptr; };
        return {address(data),  address(training),  training_mask, address(model),
                address(prior), address(reference), regulators,    items,
                wanted};
    }
};

[[nodiscard]] inline OwnedInputs to_value(const bni_inputs& source) {
    const bni_inputs view = read_sized(&source);
    const auto copy = [](const auto* part) {
        return part == nullptr ? std::nullopt : std::optional(to_value(*part));
    };
    const std::size_t samples = view.data == nullptr ? 0 : view.data->sample_count;
    return {copy(view.data),
            copy(view.training),
            copy_array<Word>(view.training_mask, words_for(samples)),
            copy(view.model),
            copy(view.prior),
            copy(view.reference),
            copy_array<GeneIndex>(view.regulators, view.regulator_count),
            to_values(view.items, view.item_count),
            view.wanted};
}

[[nodiscard]] inline Result to_value(const bni_output& source) {
    const bni_output view = read_sized(&source);
    Result result;
    if (view.model != nullptr) result.model = to_value(*view.model);
    if (view.data != nullptr) result.data = to_value(*view.data);
    result.splits = copy_array<Split>(view.splits, view.split_count);
    result.items = to_values(view.items, view.item_count);
    for (const bni_attractor& attractor : std::span(view.attractors, view.attractor_count)) {
        result.attractors.push_back(to_value(attractor, result.model.genes.size()));
    }
    return result;
}

template <class Range>
[[nodiscard]] auto first_or_null(const Range& range) {
    return range.empty() ? nullptr : range.data();
}

template <class Range>
[[nodiscard]] std::uint32_t count_of(const Range& range) {
    return static_cast<std::uint32_t>(range.size());
}

[[nodiscard]] inline bni_rule to_view(const Rule& rule) {
    return {rule.target,
            rule.member,
            count_of(rule.regulators),
            count_of(rule.nodes),
            count_of(rule.operands),
            count_of(rule.words),
            rule.weight,
            rule.regulators.data(),
            first_or_null(rule.signs),
            rule.nodes.data(),
            rule.operands.data(),
            rule.words.data()};
}

[[nodiscard]] inline bni_item to_view(const Item& item) {
    if (item.is_text())
        return {item.name.c_str(), item.type, 0, item.text.size(), item.text.data()};
    return {item.name.c_str(), item.type, 0, item.numbers.size(), item.numbers.data()};
}

[[nodiscard]] inline bni_attractor to_view(const Attractor& attractor, std::size_t gene_count) {
    const std::size_t state_words = std::max<std::size_t>(1, words_for(gene_count));
    return {attractor.states.data(), attractor.states.size() / state_words, attractor.size,
            attractor.basin};
}

/// Makes C views of values. A view lasts as long as both this object and the value do.
class Views {
public:
    [[nodiscard]] const char* const* of(std::span<const std::string> names) {
        return each(names, [](const std::string& name) { return name.c_str(); });
    }

    [[nodiscard]] const bni_data* of(const Data* data) {
        if (data == nullptr) return nullptr;
        return keep(bni_data{sizeof(bni_data), data->was_binary ? BNI_DATA_WAS_BINARY : 0,
                             data->gene_count(), data->sample_count(), count_of(data->series),
                             count_of(data->perturbations), of(data->genes), of(data->samples),
                             data->series.data(), data->perturbations.data(), data->times.data(),
                             first_or_null(data->weights), first_or_null(data->values),
                             first_or_null(data->bits.words), first_or_null(data->known.words),
                             data->sample_count(), data->bits.stride()});
    }

    [[nodiscard]] const bni_model* of(const Model* model) {
        if (model == nullptr) return nullptr;
        const auto* rules = each(model->rules, [](const Rule& rule) { return to_view(rule); });
        return keep(bni_model{sizeof(bni_model), model->flags, model->gene_count(),
                              count_of(model->member_weights), model->rules.size(),
                              model->edges.size(), of(model->genes), rules, model->edges.data(),
                              first_or_null(model->member_weights)});
    }

    [[nodiscard]] const bni_item* of(std::span<const Item> items) {
        return each(items, [](const Item& item) { return to_view(item); });
    }

    [[nodiscard]] const bni_inputs* of(const Inputs& in) {
        return keep(bni_inputs{sizeof(bni_inputs), in.wanted, count_of(in.regulators),
                               count_of(in.items), of(in.data), of(in.training),
                               first_or_null(in.training_mask), of(in.model), of(in.prior),
                               of(in.reference), first_or_null(in.regulators), of(in.items)});
    }

    [[nodiscard]] const bni_output* of(const Result& result) {
        const auto* attractors = each(result.attractors, [&](const Attractor& attractor) {
            return to_view(attractor, result.model.genes.size());
        });
        return keep(bni_output{sizeof(bni_output), count_of(result.splits), result.items.size(),
                               result.attractors.size(), of(&result.model),
                               of(result.data.genes.empty() ? nullptr : &result.data),
                               result.splits.data(), of(result.items), attractors});
    }

private:
    template <class Value>
    const Value* keep(Value value) {
        storage_.push_back(std::make_shared<Value>(std::move(value)));
        return static_cast<const Value*>(storage_.back().get());
    }

    template <class Range, class Convert>
    auto each(const Range& values, Convert convert) -> const decltype(convert(values[0]))* {
        std::vector<decltype(convert(values[0]))> views;
        views.reserve(values.size());
        for (const auto& value : values) views.push_back(convert(value));
        return first_or_null(*keep(std::move(views)));
    }

    std::vector<std::shared_ptr<const void>> storage_;
};

}  // namespace bni::boundary
