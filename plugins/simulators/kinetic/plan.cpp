#include "plan.hpp"

#include <fmt/core.h>

#include <bni/benchmark.hpp>
#include <bni/words.hpp>

#include "perturbations.hpp"
#include "streams.hpp"

namespace bni::kinetic {
namespace {

/// The kinds of experiment. The four that follow `timeseries` repeat the four that precede it, as
/// time series.
enum Kind : std::uint8_t {
    wildtype,
    knockouts,
    knockdowns,
    dualknockouts,
    multifactorial,
    timeseries,
    kind_count = 10
};
constexpr std::array<std::string_view, kind_count> kind_names{"wildtype",
                                                              "knockouts",
                                                              "knockdowns",
                                                              "dualknockouts",
                                                              "multifactorial",
                                                              "timeseries",
                                                              "knockout_timeseries",
                                                              "knockdown_timeseries",
                                                              "dualknockout_timeseries",
                                                              "multifactorial_timeseries"};

/// The kind whose perturbations an experiment applies.
Kind treatment_of(std::size_t kind) {
    return static_cast<Kind>(kind > timeseries ? kind - timeseries : kind);
}

class Planner {
public:
    Planner(Call& call, const KineticModel& model, const Protocol& protocol)
        : call_(call),
          model_(model),
          protocol_(protocol),
          chosen_(chosen_words("experiments", protocol.experiments, kind_names)) {
        for (std::size_t point = 0; point < protocol.points; ++point) {
            times_.push_back(static_cast<double>(point) * protocol.interval);
        }
        if (protocol.given_shifts) {
            if (!chosen_[timeseries]) {
                throw BadParameter("given perturbations need timeseries among the experiments");
            }
            given_shifts_ = read_row_table(model, *protocol.given_shifts);
        }
        if (applies(dualknockouts)) pairs_ = coregulating_pairs(model);
        plan_.design.genes = model.gene_names;
    }

    Plan make() {
        std::size_t samples = 0;
        for (std::size_t kind = 0; kind < kind_count; ++kind) {
            if (chosen_[kind]) samples += count_of(kind) * (kind < timeseries ? 1 : times_.size());
        }
        require_manageable_design(model_.genes.size(), samples);
        if (applies(dualknockouts) && pairs_.empty()) {
            const std::string reason = "no two genes share a target, so there is no dual knockout";
            if (samples == 0) throw UnsupportedInput(reason);
            call_.note(reason);
        }
        for (std::size_t kind = 0; kind < kind_count; ++kind) {
            if (chosen_[kind] && count_of(kind) != 0) add_kind(kind);
        }
        return std::move(plan_);
    }

private:
    [[nodiscard]] bool applies(Kind treatment) const {
        return chosen_[treatment] || chosen_[treatment + timeseries];
    }

    [[nodiscard]] std::size_t count_of(std::size_t kind) const {
        switch (treatment_of(kind)) {
            case wildtype: return 1;
            case dualknockouts: return pairs_.size();
            case multifactorial:
                return chosen_[multifactorial] ? model_.genes.size() : protocol_.series;
            case timeseries: return given_shifts_.empty() ? protocol_.series : given_shifts_.size();
            default: return model_.genes.size();
        }
    }

    void add_kind(std::size_t kind) {
        switch (treatment_of(kind)) {
            case wildtype: add(kind, 0, "", {}); break;
            case knockouts: add_single_mutants(kind, BNI_KNOCKOUT); break;
            case knockdowns: add_single_mutants(kind, BNI_KNOCKDOWN); break;
            case dualknockouts: add_dual_knockouts(kind); break;
            default: add_shifts(kind);
        }
    }

    void add(std::size_t kind, std::size_t row, const std::string& detail,
             const std::vector<Perturbation>& applied) {
        Data& design = plan_.design;
        const std::string name =
            fmt::format("{}{}{}", kind_names[kind], detail.empty() ? "" : ":", detail);
        plan_.keys.push_back(experiment_key(kind, row));
        if (kind < timeseries) {
            // The wild type is the first series, if it is one at all.
            const bool is_mutant = kind != wildtype && kind != multifactorial;
            design.add_steady_state(applied, is_mutant && chosen_[wildtype] ? 0 : BNI_NONE);
            design.samples.push_back(name);
            return;
        }
        design.add_series(BNI_SERIES_TIME, times_, applied);
        for (const double time : times_)
            design.samples.push_back(fmt::format("{}:t{}", name, time));
    }

    void add_single_mutants(std::size_t kind, std::uint32_t mutation) {
        for (GeneIndex gene = 0; gene < model_.genes.size(); ++gene) {
            add(kind, gene, model_.gene_names[gene], {lasting_perturbation(gene, mutation)});
        }
    }

    void add_dual_knockouts(std::size_t kind) {
        for (std::size_t row = 0; row < pairs_.size(); ++row) {
            const auto [first, second] = pairs_[row];
            add(kind, row, model_.gene_names[first] + "+" + model_.gene_names[second],
                {lasting_perturbation(first, BNI_KNOCKOUT),
                 lasting_perturbation(second, BNI_KNOCKOUT)});
        }
    }

    [[nodiscard]] Row shifts_of(Kind treatment, std::size_t row) const {
        Random random =
            call_.random(stream_for(Purpose::perturbation, experiment_key(treatment, row)));
        if (treatment == multifactorial) return draw_multifactorial_shifts(random, model_);
        return given_shifts_.empty() ? draw_dream4_shifts(random, model_) : given_shifts_[row];
    }

    void add_shifts(std::size_t kind) {
        // In DREAM4's series the shifts end at the first sample of the second half.
        const double end = kind == timeseries ? times_[times_.size() / 2] : infinity;
        std::vector<Row> rows;
        for (std::size_t row = 0; row < count_of(kind); ++row) {
            const Row& shifts = rows.emplace_back(shifts_of(treatment_of(kind), row));
            std::vector<Perturbation> applied;
            for (GeneIndex gene = 0; gene < shifts.size(); ++gene) {
                if (shifts[gene] != 0) applied.push_back({gene, BNI_SHIFT, shifts[gene], 0, end});
            }
            add(kind, row, std::to_string(row + 1), applied);
        }
        const std::string prefix = kind == timeseries ? "" : std::string(kind_names[kind]) + "_";
        call_.add_document(prefix + "perturbations.tsv", row_table(model_, rows));
    }

    Call& call_;
    const KineticModel& model_;
    const Protocol& protocol_;
    std::vector<bool> chosen_;
    std::vector<double> times_;
    std::vector<Row> given_shifts_;
    std::vector<std::pair<GeneIndex, GeneIndex>> pairs_;
    Plan plan_;
};

}  // namespace

std::string Plan::name_of(const Series& series) const {
    const std::string& first = design.samples[series.first_sample];
    return is_steady(series) ? first : first.substr(0, first.rfind(":t"));
}

Plan plan_experiments(Call& call, const KineticModel& model, const Protocol& protocol) {
    return Planner(call, model, protocol).make();
}

Plan adopt_design(const Data& design) {
    Plan plan{{design.genes, design.samples, design.series, design.perturbations, design.times},
              {}};
    for (std::size_t index = 0; index < design.series.size(); ++index) {
        plan.keys.push_back(experiment_key(kind_count, index));
    }
    for (std::size_t sample = design.samples.size(); sample < design.sample_count(); ++sample) {
        plan.design.samples.push_back(fmt::format("sample {}", sample + 1));
    }
    return plan;
}

}  // namespace bni::kinetic
