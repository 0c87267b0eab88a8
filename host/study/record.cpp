#include "study/record.hpp"

#include <nlohmann/json.hpp>

#include "pipeline/provenance.hpp"

namespace bni {
namespace {

/// The record's fields that JSON holds as they are.
template <class Record, class Visit>
void for_each_plain_field(Record& record, Visit visit) {
    visit("folder", record.stamp.folder);
    visit("key", record.stamp.key);
    visit("model_key", record.model_key);
    visit("model_sha256", record.model_sha256);
    visit("limits", record.limits);
    visit("dataset", record.dataset);
    visit("design", record.design);
    visit("network", record.network);
    visit("genes", record.genes);
    visit("seed", record.seed);
    visit("fold", record.fold);
    visit("binariser", record.binariser);
    visit("method", record.method);
    visit("status", record.status);
    visit("message", record.message);
}

double number_or_missing(const Json& json) { return json.is_null() ? missing : json.get<double>(); }

}  // namespace

Json record_json(const RunRecord& record) {
    Json json{{"format_version", 1}};
    for_each_plain_field(record, [&](const char* key, const auto& field) { json[key] = field; });
    json["seconds"] = record.seconds;
    Json& rows = json["rows"] = Json::array();
    for (const ScoreRow& row : record.rows) {
        rows.push_back({{"simulator", row.simulator},
                        {"scores", scores_json(row.items)},
                        {"precision_curve", row.precision_curve}});
    }
    return json;
}

std::uint64_t stored_count(const Json& json) { return json.get_ref<const std::uint64_t&>(); }

RunRecord parse_record(const Json& json) {
    RunRecord record;
    for_each_plain_field(record, [&]<class Field>(const char* key, Field& field) {
        if constexpr (std::is_integral_v<Field>) {
            field = stored_count(json.at(key));
        } else {
            json.at(key).get_to(field);
        }
    });
    record.seconds = number_or_missing(json.at("seconds"));
    for (const Json& stored : json.at("rows")) {
        ScoreRow& row = record.rows.emplace_back();
        stored.at("simulator").get_to(row.simulator);
        stored.at("precision_curve").get_to(row.precision_curve);
        for (const auto& [name, value] : stored.at("scores").items()) {
            row.items.push_back(value.is_string()
                                    ? Item{name, BNI_ITEM_LABEL, {}, value.get<std::string>()}
                                    : Item{name, BNI_ITEM_NUMBER, {number_or_missing(value)}, {}});
        }
    }
    return record;
}

ScoreRow score_row(std::string simulator, std::vector<Item> items) {
    ScoreRow row{std::move(simulator)};
    const Item* recall = find_item(items, "pr_recall");
    const Item* precision = find_item(items, "pr_precision");
    if (recall != nullptr && precision != nullptr && !recall->numbers.empty() &&
        recall->numbers.size() == precision->numbers.size()) {
        for (std::size_t point = 0, at = 0; point < curve_points; ++point) {
            const double wanted = static_cast<double>(point) / (curve_points - 1);
            while (at + 1 < recall->numbers.size() && recall->numbers[at] < wanted) ++at;
            const double value = precision->numbers[at];
            row.precision_curve.push_back(std::isfinite(value) ? std::round(value * 1e4) / 1e4 : 0);
        }
    }
    std::erase_if(items, [](const Item& item) {
        return item.type != BNI_ITEM_NUMBER && item.type != BNI_ITEM_LABEL;
    });
    row.items = std::move(items);
    return row;
}

}  // namespace bni
