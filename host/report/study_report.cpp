#include <nlohmann/json.hpp>

#include "report/page.hpp"
#include "report/reports.hpp"

namespace bni {
namespace {

/// Best first: [standing, networks, mean, low, high, corrected p against the best].
Json ranking_json(const ScoreSummary& score) {
    Json rows = Json::array();
    for (const ScoreEstimate& entry : score.ranking) {
        const bool tested = !rows.empty() && !score.comparisons.empty();
        const Estimate& estimate = entry.estimate;
        rows.push_back({entry.standing, entry.networks, estimate.mean, estimate.low, estimate.high,
                        tested ? score.comparisons[rows.size() - 1].p_holm : missing});
    }
    return rows;
}

Json group_json(const StudySummary& summary, const Group& group) {
    Json standings = Json::array();
    for (const Standing& standing : group.standings) {
        standings.push_back({{"label", summary.contenders[standing.contender].label},
                             {"binariser", summary.contenders[standing.contender].binariser},
                             {"runs", standing.runs},
                             {"failed", standing.failed},
                             {"curve", standing.precision_curve}});
    }
    Json scores = Json::object();
    for (const ScoreSummary& score : group.scores) scores[score.name] = ranking_json(score);
    return {{"design", group.design},
            {"genes", group.genes},
            {"leading", leading_score(group)->name},
            {"baseline_standings", baseline_standings(summary, group)},
            {"standings", std::move(standings)},
            {"scores", std::move(scores)}};
}

/// The page shows only the seed of generated data, whose parameters would make up most of it.
Json shown_provenance(const Json& provenance) {
    Json shown = Json::object();
    for (const auto& [key, value] : provenance.items()) {
        if (key != "datasets") shown[key] = value;
    }
    Json& datasets = shown["datasets"] = Json::array();
    for (Json dataset : provenance.at("datasets")) {
        if (dataset.contains("generation"))
            dataset["generation"] = {{"seed", dataset["generation"]["seed"]}};
        datasets.push_back(std::move(dataset));
    }
    return shown;
}

}  // namespace

std::string study_report(const StudySummary& summary, const Json& provenance) {
    Json groups = Json::array();
    for (const Group& group : summary.groups) groups.push_back(group_json(summary, group));
    Json failures = Json::array();
    for (const RunRecord& run : summary.failures)
        failures.push_back({run.dataset, run.fold, run.method, run.status, run.message});
    return report_page({{"provenance", shown_provenance(provenance)},
                        {"runs", summary.runs},
                        {"failed", summary.failed},
                        {"labels", summary.labels},
                        {"groups", std::move(groups)},
                        {"failures", std::move(failures)}},
                       {"study.js"});
}

}  // namespace bni
