// The outcome of one inference, as a study keeps it.
#pragma once

#include <bni/result.hpp>

#include "support/hash.hpp"
#include "support/json.hpp"

namespace bni {

inline constexpr std::string_view status_ok = "ok";
/// Precision-recall curves are kept at the recalls 0, 1/50, ..., 1.
inline constexpr std::size_t curve_points = 51;

/// Stands for a run wherever something is held for every one of them.
using RunId = std::uint64_t;

/// Names a run, and says which version of it is meant.
struct RunStamp {
    std::string folder;  ///< of its model.json, below the study's folder
    std::string key;     ///< a hash of all that its scores depend on

    [[nodiscard]] RunId id() const { return hash64(folder); }
};

/// A row of results.tsv for each simulator.
struct ScoreRow {
    std::string simulator;
    std::vector<Item> items;  ///< numbers and labels
    std::vector<double> precision_curve;
};

struct RunRecord {
    RunStamp stamp;
    std::string model_key;     ///< a hash of all that the model depends on
    std::string model_sha256;  ///< empty if there is no model
    std::string limits;        ///< those in force, which matter if it breached them
    std::string dataset;
    std::string design;
    std::string network;
    std::size_t genes = 0;
    std::uint64_t seed = 0;
    std::string fold;  ///< "NA" without validation
    std::string binariser;
    std::string method;
    std::string status;
    std::string message;
    double seconds = missing;
    std::vector<ScoreRow> rows;
};

[[nodiscard]] Json record_json(const RunRecord& record);
/// Throws for anything but a whole number from 0 up, where Json::get() would cast any number.
[[nodiscard]] std::uint64_t stored_count(const Json& json);
/// Throws if the JSON is no record.
[[nodiscard]] RunRecord parse_record(const Json& json);

/// Keeps a metric's numbers and labels, and resamples its precision-recall curve.
[[nodiscard]] ScoreRow score_row(std::string simulator, std::vector<Item> items);

}  // namespace bni
