// report.html, for one model and for a study.
#pragma once

#include "models/model_file.hpp"
#include "study/summary.hpp"

namespace bni {

/// Everything is in the user's gene order.
struct ModelReport {
    std::string title;
    const StoredModel& stored;  ///< with its scores and citations in its provenance
    const Data& data;
    const BitMatrix& simulated;  ///< the model's run on that design; empty if it has no rules
    const Model* gold;
    std::span<const std::string> notes;
};

[[nodiscard]] std::string model_report(const ModelReport& report);

[[nodiscard]] std::string study_report(const StudySummary& summary, const Json& provenance);

}  // namespace bni
