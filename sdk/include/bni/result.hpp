// What goes into a plugin's run and what comes out of it, as values.
#pragma once

#include <bni/model.hpp>
#include <string_view>

namespace bni {

/// A named number, array, label or document.
struct Item {
    std::string name;
    std::uint32_t type = BNI_ITEM_NUMBER;
    std::vector<double> numbers;  ///< of a number or an array
    std::string text;             ///< of a label or a document

    [[nodiscard]] bool is_text() const {
        return type == BNI_ITEM_LABEL || type == BNI_ITEM_DOCUMENT;
    }
};

/// Null if there is none.
[[nodiscard]] inline const Item* find_item(std::span<const Item> items, std::string_view name) {
    for (const Item& item : items) {
        if (item.name == name) return &item;
    }
    return nullptr;
}

struct Attractor {
    std::vector<Word> states;  ///< a bit column over the genes per state, back to back
    double size = missing;     ///< the states that it has, of which `states` may list a part
    double basin = missing;    ///< the share of starting states that reach it
};

/// Borrows everything. bni_inputs documents the fields.
struct Inputs {
    const Data* data = nullptr;
    const Data* training = nullptr;
    BitColumn training_mask = {};
    const Model* model = nullptr;
    const Model* prior = nullptr;
    const Model* reference = nullptr;
    std::span<const GeneIndex> regulators = {};  ///< empty if every gene may regulate
    std::span<const Item> items = {};
    std::uint32_t wanted = BNI_YIELDS_DATA;

    /// The genes of the data or, without data, of the model.
    [[nodiscard]] std::span<const std::string> genes() const {
        if (data != nullptr) return data->genes;
        if (model != nullptr) return model->genes;
        return {};
    }
};

struct Result {
    Model model;
    Data data;  ///< of a binariser: the genes, `bits` and `known` alone
    std::vector<Split> splits;
    std::vector<Item> items;
    std::vector<Attractor> attractors;
    std::vector<std::string> notes;
    bool partial = false;  ///< the run was stopped early

    /// NaN if there is no such number.
    [[nodiscard]] double number(std::string_view name) const {
        const Item* item = find_item(items, name);
        return item != nullptr && item->type == BNI_ITEM_NUMBER ? item->numbers[0] : missing;
    }
};

}  // namespace bni
