#include "study/summary.hpp"

#include <cmath>
#include <set>

#include "support/baselines.hpp"

namespace bni {
namespace {

/// Means by network.
using Means = std::map<std::size_t, double>;

/// Numbers names in the order in which they first appear.
std::size_t number_of(std::map<std::string, std::size_t>& numbers, const std::string& name) {
    return numbers.try_emplace(name, numbers.size()).first->second;
}

bool lower_is_better(std::string_view score) {
    // As in structure2.fp.
    score.remove_prefix(score.rfind('.') + 1);
    return score == "seconds" || score == "fp" || score == "fn";
}

Comparison compare(const ScoreSummary& score, std::span<const Means> means, std::size_t better,
                   std::size_t worse) {
    const Means& other = means[score.ranking[worse].standing];
    std::vector<double> differences;
    for (const auto& [network, mean] : means[score.ranking[better].standing]) {
        if (other.contains(network)) differences.push_back(mean - other.at(network));
    }
    return {better, worse, differences.size(), estimate_mean(differences)};
}

void add_comparisons(ScoreSummary& score, std::span<const Means> means) {
    // A long sweep is only tested against its best, though corrected as if for all pairs.
    constexpr std::size_t most_for_all_pairs = 50;
    const std::size_t count = score.ranking.size();
    std::vector<double> p;
    for (std::size_t better = 0; better < (count > most_for_all_pairs ? 1 : count); ++better) {
        for (std::size_t worse = better + 1; worse < count; ++worse) {
            score.comparisons.push_back(compare(score, means, better, worse));
            p.push_back(score.comparisons.back().difference.p);
        }
    }
    const std::vector<double> corrected = holm(p, count * (count - 1) / 2 - p.size());
    for (std::size_t i = 0; i < p.size(); ++i) score.comparisons[i].p_holm = corrected[i];
}

ScoreSummary summarise_score(const std::string& name, std::span<const Means> means) {
    ScoreSummary score{name};
    for (const Means& own : means) {
        std::vector<double> values;
        for (const auto& [network, mean] : own) values.push_back(mean);
        score.ranking.push_back({score.ranking.size(), values.size(), estimate_mean(values)});
    }
    const double direction = lower_is_better(name) ? 1 : -1;
    std::ranges::stable_sort(score.ranking, {}, [&](const ScoreEstimate& entry) {
        return entry.networks == 0 ? infinity : direction * entry.estimate.mean;
    });
    if (!is_baseline(name)) add_comparisons(score, means);
    return score;
}

void label_contenders(std::vector<Contender>& contenders) {
    const auto differ = [&](std::string Contender::*part) {
        return std::ranges::any_of(
            contenders, [&](const Contender& one) { return one.*part != contenders[0].*part; });
    };
    for (Contender& one : contenders) one.label = one.method;
    for (const auto part : {&Contender::binariser, &Contender::simulator}) {
        if (!differ(part)) continue;
        for (Contender& one : contenders) one.label += ", " + one.*part;
    }
}

}  // namespace

const ScoreSummary* Group::score(std::string_view name) const {
    const auto found = std::ranges::find(scores, name, &ScoreSummary::name);
    return found == scores.end() ? nullptr : &*found;
}

const ScoreSummary* leading_score(const Group& group) {
    for (const char* name : {"mcc", "aupr", "dynamic_accuracy"}) {
        if (const ScoreSummary* score = group.score(name)) return score;
    }
    // The first is `seconds`.
    return &group.scores[std::min<std::size_t>(1, group.scores.size() - 1)];
}

std::vector<std::size_t> baseline_standings(const StudySummary& summary, const Group& group) {
    std::set<std::string> seen;
    std::vector<std::size_t> standings;
    for (const ScoreEstimate& entry : leading_score(group)->ranking) {
        if (seen.insert(summary.contenders[group.standings[entry.standing].contender].binariser)
                .second)
            standings.push_back(entry.standing);
    }
    return standings;
}

void Summariser::add(const RunRecord& record) {
    constexpr std::size_t most_failures_kept = 200;
    number_of(scores_, "seconds");
    const bool failed = record.status != status_ok;
    if (failed && summary_.failures.size() < most_failures_kept)
        summary_.failures.push_back(record);
    Tallies& group = groups_[{number_of(designs_, record.design), record.genes, record.design}];
    for (const ScoreRow& row : record.rows) {
        ++summary_.runs;
        summary_.failed += failed ? 1 : 0;
        const std::size_t contender =
            number_of(contenders_, record.binariser + '\n' + record.method + '\n' + row.simulator);
        if (contender == summary_.contenders.size())
            summary_.contenders.push_back({record.binariser, record.method, row.simulator});
        for (Tallies* tallies : {&group, &whole_}) {
            Tally& tally = (*tallies)[contender];
            tally.standing.contender = contender;
            add_row(tally, record, row);
        }
    }
}

void Summariser::add_row(Tally& tally, const RunRecord& record, const ScoreRow& row) {
    ++tally.standing.runs;
    if (record.status != status_ok) {
        ++tally.standing.failed;
        return;
    }
    std::vector<Sum>& sums = tally.by_network[number_of(networks_, record.network)];
    const auto add_value = [&](const std::string& name, double value) {
        const std::size_t score = number_of(scores_, name);
        sums.resize(std::max(sums.size(), score + 1));
        if (!std::isnan(value)) sums[score] = {sums[score].total + value, sums[score].count + 1};
    };
    add_value("seconds", record.seconds);
    for (const Item& item : row.items) {
        if (item.is_text()) {
            summary_.labels.try_emplace(item.name, item.text);
        } else {
            add_value(item.name, item.numbers[0]);
        }
    }
    if (row.precision_curve.size() != curve_points) return;
    std::vector<double>& curve = tally.standing.precision_curve;
    curve.resize(curve_points);
    ++tally.curves;
    for (std::size_t i = 0; i < curve_points; ++i)
        curve[i] += (row.precision_curve[i] - curve[i]) / static_cast<double>(tally.curves);
}

Group Summariser::summarise(const Tallies& tallies) const {
    Group group;
    for (const auto& [contender, tally] : tallies) group.standings.push_back(tally.standing);
    std::vector<std::string> names(scores_.size());
    for (const auto& [name, score] : scores_) names[score] = name;
    for (std::size_t score = 0; score < names.size(); ++score) {
        std::vector<Means> means;
        bool applies = score == 0;
        for (const auto& [contender, tally] : tallies) {
            Means& own = means.emplace_back();
            for (const auto& [network, sums] : tally.by_network) {
                if (score >= sums.size() || sums[score].count == 0) continue;
                own[network] = sums[score].total / static_cast<double>(sums[score].count);
                applies = true;
            }
        }
        if (applies) group.scores.push_back(summarise_score(names[score], means));
    }
    return group;
}

StudySummary Summariser::finish() {
    label_contenders(summary_.contenders);
    for (const auto& [key, tallies] : groups_) {
        Group& group = summary_.groups.emplace_back(summarise(tallies));
        std::tie(std::ignore, group.genes, group.design) = key;
    }
    if (groups_.size() > 1) summary_.groups.push_back(summarise(whole_));
    return std::move(summary_);
}

}  // namespace bni
