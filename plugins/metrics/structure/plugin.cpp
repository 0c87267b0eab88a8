#include <bni/edges.hpp>
#include <bni/plugin.hpp>
#include <cmath>
#include <optional>

#include "ranking.hpp"

namespace bni::structure_metric {

constexpr auto convention = choice_parameter(
    "convention", "directed", "directed signed review",
    "What counts as an edge: an ordered pair of different genes; such a pair with a sign; or, as "
    "in the review of 2022, an unordered pair, self-loops included");

enum class Convention : std::uint8_t { directed, with_signs, review };

/// A candidate edge under some convention, and what one edge list says about it.
struct Mention {
    std::uint64_t key = 0;
    double score = 0;
    bool selected = false;
    bool has_sign = true;
};

/// The genes whose self-loop would count. The review lists none for a rule that reads its own gene
/// only to keep the value where a partial table has no row.
std::vector<bool> counted_loops(const Model& model, Convention counting) {
    std::vector<bool> counted(model.genes.size(), counting == Convention::review);
    for (const Rule* rule : main_rules(model)) {
        if (rule == nullptr || rule->nodes.back().operation != BNI_NODE_ROWS) continue;
        const auto reads_itself = [&](std::uint32_t code) {
            const Node& node = rule->nodes[Operand{code}.node()];
            return node.operation == BNI_NODE_INPUT &&
                   rule->regulators[static_cast<std::size_t>(node.value)] == rule->target;
        };
        if (reads_itself(rule->operands_of(rule->nodes.back()).back()) &&
            std::ranges::count_if(rule->operands, reads_itself) == 1) {
            counted[rule->target] = false;
        }
    }
    return counted;
}

/// In the order of the edges. A dual or unknown sign mentions both signed candidates.
std::vector<Mention> mentions_of(const Model& model, Convention counting) {
    std::vector<Mention> mentions;
    mentions.reserve(model.edges.size());
    const std::vector<bool> loops = counted_loops(model, counting);
    for (Edge edge : model.edges) {
        if (edge.regulator == edge.target && !loops[edge.target]) continue;
        if (counting == Convention::review && edge.regulator > edge.target) {
            std::swap(edge.regulator, edge.target);
        }
        const auto add = [&](std::uint64_t variant) {
            const std::uint64_t pair =
                edge.regulator * std::uint64_t{model.gene_count()} + edge.target;
            mentions.push_back(
                {2 * pair + variant, edge.score, is_selected(edge), edge.sign != BNI_SIGN_UNKNOWN});
        };
        const bool by_sign = counting == Convention::with_signs;
        if (!by_sign || edge.sign != BNI_SIGN_NEGATIVE) add(0);
        if (by_sign && edge.sign != BNI_SIGN_POSITIVE) add(1);
    }
    return mentions;
}

/// By rising key, each once.
std::vector<Mention> merged_by_key(std::vector<Mention> mentions) {
    std::sort(mentions.begin(), mentions.end(),
              [](const Mention& a, const Mention& b) { return a.key < b.key; });
    std::size_t kept = 0;
    for (const Mention mention : mentions) {
        if (kept == 0 || mentions[kept - 1].key != mention.key) mentions[kept++] = mention;
        Mention& merged = mentions[kept - 1];
        merged.score = std::max(merged.score, mention.score);
        merged.selected = merged.selected || mention.selected;
    }
    mentions.resize(kept);
    return mentions;
}

/// What the reference says about each candidate.
class Truth {
public:
    Truth(const Model& reference, Convention counting)
        : mentions_(merged_by_key(mentions_of(reference, counting))),
          row_keys_(2 * std::uint64_t{reference.gene_count()}),
          row_starts_(reference.genes.size() + 1),
          by_sign_(counting == Convention::with_signs) {
        const double genes = reference.gene_count();
        const auto between_genes =
            std::count_if(reference.edges.begin(), reference.edges.end(),
                          [](const Edge& e) { return e.regulator != e.target; });
        // A list of all pairs leaves out the self-loops only because it has none to report.
        listed_only_ = (reference.flags & BNI_MODEL_LISTED_PAIRS) != 0 &&
                       static_cast<double>(between_genes) < genes * (genes - 1);
        double listed_pairs = 0;
        double unjudged = 0;
        for (std::size_t i = 0; i < mentions_.size(); ++i) {
            ++row_starts_[mentions_[i].key / row_keys_ + 1];
            if (i == 0 || mentions_[i].key / 2 != mentions_[i - 1].key / 2) ++listed_pairs;
            if (!can_judge(mentions_[i])) {
                ++unjudged;
            } else if (mentions_[i].selected) {
                ++true_edges;
            }
        }
        std::partial_sum(row_starts_.begin(), row_starts_.end(), row_starts_.begin());
        if (unjudged > 0 && true_edges == 0) {
            throw UnsupportedInput("convention=signed needs a gold standard with signs");
        }
        const double all_pairs =
            counting == Convention::review ? genes * (genes + 1) / 2 : genes * (genes - 1);
        candidates = (listed_only_ ? listed_pairs : all_pairs) * (by_sign_ ? 2 : 1) - unjudged;
    }

    /// Nothing for a candidate that is not scored.
    [[nodiscard]] std::optional<bool> verdict(std::uint64_t key) const {
        const std::size_t regulator = key / row_keys_;
        const Mention* end = mentions_.data() + row_starts_[regulator + 1];
        const Mention* found =
            std::partition_point(mentions_.data() + row_starts_[regulator], end,
                                 [&](const Mention& one) { return one.key / 2 < key / 2; });
        if (found == end || found->key / 2 != key / 2) {
            return listed_only_ ? std::nullopt : std::optional(false);
        }
        if (!can_judge(*found)) return std::nullopt;
        if (found->key < key) ++found;
        return found != end && found->key == key && found->selected;
    }

    double candidates = 0;
    double true_edges = 0;

private:
    /// A true edge of unknown sign can neither confirm nor refute a sign.
    [[nodiscard]] bool can_judge(const Mention& mention) const {
        return !by_sign_ || !mention.selected || mention.has_sign;
    }

    std::vector<Mention> mentions_;
    std::uint64_t row_keys_;               ///< how many keys a regulator has
    std::vector<std::size_t> row_starts_;  ///< each regulator's first mention
    bool by_sign_;
    bool listed_only_ = false;
};

Comparison compare(const Model& model, const Model& reference, Convention counting) {
    if (model.gene_count() != reference.gene_count()) {
        throw UnsupportedInput("the model and the gold standard need the same genes");
    }
    const Truth truth(reference, counting);
    Comparison comparison{{}, truth.candidates, truth.true_edges};
    std::vector<Mention> mentions = mentions_of(model, counting);
    // Without repeats the ranking keeps its order, and needs no sorting at all.
    if (counting == Convention::review || has_repeats(model)) {
        mentions = merged_by_key(std::move(mentions));
    }
    comparison.claims.reserve(mentions.size());
    for (const Mention& mention : mentions) {
        if (const std::optional<bool> correct = truth.verdict(mention.key)) {
            comparison.claims.push_back({mention.score, mention.selected, *correct});
        }
    }
    return comparison;
}

/// The counts may be expected values.
struct Confusion {
    double tp = 0;
    double fp = 0;
    double fn = 0;
    double tn = 0;

    Confusion(const Comparison& comparison, double selected, double hits)
        : tp(hits),
          fp(selected - hits),
          fn(comparison.true_edges - hits),
          tn(comparison.candidates - selected - fn) {}

    /// An empty network scores 0, so that it cannot drop out of a mean.
    static double ratio_or_zero(double part, double whole) { return whole == 0 ? 0 : part / whole; }

    [[nodiscard]] double precision() const { return ratio_or_zero(tp, tp + fp); }
    [[nodiscard]] double recall() const { return tp / (tp + fn); }
    [[nodiscard]] double accuracy() const { return (tp + tn) / (tp + fp + fn + tn); }
    [[nodiscard]] double f1() const { return ratio_or_zero(2 * tp, 2 * tp + fp + fn); }
    [[nodiscard]] double informedness() const { return recall() - fp / (fp + tn); }
    [[nodiscard]] double mcc() const {
        return ratio_or_zero(tp * tn - fp * fn,
                             std::sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)));
    }
};

void add_network_scores(Call& call, const Comparison& comparison, Convention counting) {
    const Model& model = call.model();
    const auto add = [&](const char* name, double value) {
        call.add_number(name, model.ranking_only() ? missing : value);
    };
    double selected = 0;
    double hits = 0;
    for (const Claim& claim : comparison.claims) {
        selected += claim.selected ? 1 : 0;
        hits += claim.selected && claim.correct ? 1 : 0;
    }
    const Confusion found(comparison, selected, hits);
    // As many edges, drawn at random.
    const Confusion chance(
        comparison, selected,
        Confusion::ratio_or_zero(selected * comparison.true_edges, comparison.candidates));
    const std::vector<bool> loops = counted_loops(model, counting);
    add("edges", static_cast<double>(
                     std::count_if(model.edges.begin(), model.edges.end(), [&](const Edge& edge) {
                         return is_selected(edge) &&
                                (loops[edge.target] || edge.regulator != edge.target);
                     })));
    add("tp", found.tp);
    add("fp", found.fp);
    add("fn", found.fn);
    add("tn", found.tn);
    add("precision", found.precision());
    add("precision_chance", comparison.true_edges / comparison.candidates);
    add("recall", found.recall());
    add("recall_chance", chance.recall());
    add("accuracy", found.accuracy());
    add("accuracy_chance", chance.accuracy());
    add("f1", found.f1());
    add("f1_chance", chance.f1());
    add("mcc", found.mcc());
    add("bm", found.informedness());
}

void run(Call& call) {
    const std::string_view name = call.get(convention);
    Convention counting = name == "review" ? Convention::review : Convention::directed;
    if (name == "signed") counting = Convention::with_signs;
    Comparison comparison = compare(call.model(), *call.inputs().reference, counting);
    call.add_label("convention", name);
    add_network_scores(call, comparison, counting);

    const double density = comparison.true_edges / comparison.candidates;
    const RankingScores ranking = score_ranking(std::move(comparison));
    call.add_number("aupr", ranking.aupr);
    call.add_number("aupr_chance", std::isnan(ranking.aupr) ? missing : density);
    call.add_number("auroc", ranking.auroc);
    call.add_number("auroc_chance", std::isnan(ranking.auroc) ? missing : 0.5);
    call.add_array("pr_recall", ranking.recall);
    call.add_array("pr_precision", ranking.precision);
}

BNI_PLUGIN(.id = "structure", .kind = BNI_KIND_METRIC,
           .summary = "How well a model's edges match the gold standard, beside chance",
           .needs = BNI_NEEDS_STRUCTURE | BNI_NEEDS_REFERENCE, .yields = BNI_YIELDS_VALUES,
           .parameters = {convention}, .run = run)

}  // namespace bni::structure_metric
