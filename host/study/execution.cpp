#include "study/execution.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <future>
#include <map>

#include "models/model_file.hpp"
#include "pipeline/arrangement.hpp"
#include "pipeline/provenance.hpp"
#include "pipeline/stages.hpp"
#include "support/hash.hpp"
#include "support/system.hpp"

namespace bni {
namespace {

/// Computes each value once, for whichever thread asks first. Tasks start in order, so a value
/// goes as soon as the last task that was counted for it has taken it.
template <class Value>
class SharedStage {
public:
    void expect(std::uint32_t key) {
        if (key >= users_.size()) users_.resize(key + 1);
        ++users_[key];
    }

    /// The result's get() waits for the value, or throws what computing it threw.
    template <class Compute>
    std::shared_future<Value> take(std::uint32_t key, Compute compute) {
        std::packaged_task<Value()> computation(compute);
        std::unique_lock lock(mutex_);
        const auto [entry, is_first] = values_.try_emplace(key, computation.get_future());
        std::shared_future<Value> value = entry->second;
        if (--users_[key] == 0) values_.erase(entry);
        lock.unlock();
        if (is_first) computation();
        return value;
    }

private:
    std::mutex mutex_;
    std::vector<std::uint32_t> users_;  ///< by key
    std::map<std::uint32_t, std::shared_future<Value>> values_;
};

struct Preparation {
    Data training;
    Data test;
    std::vector<Split> splits;
};

bool has_saved_model(const Journal& journal, const RunRecord& record) {
    const Path path = journal.model_path(record.stamp);
    return !record.model_sha256.empty() && is_regular_file(path) &&
           sha256(read_file(path)) == record.model_sha256;
}

class Execution {
public:
    Execution(const Plan& plan, std::span<const Task> tasks, Journal& journal)
        : plan_(plan), study_(plan.study()), journal_(journal) {
        for (const Task& task : tasks) {
            datasets_.expect(task.dataset);
            preparations_.expect(task.preparation);
        }
    }

    RunRecord run(Runner& runner, const Task& task) {
        RunRecord record = plan_.blank_record(task);
        const auto dataset = datasets_.take(task.dataset, [&] {
            return arrange(plan_.load(task.dataset, runner), study_.keep_file_order);
        });
        runner.seed = record.seed;
        runner.scope = record.dataset + '\n' + record.fold;
        runner.limits = study_.limits;

        const auto prepared = preparations_.take(
            task.preparation, [&] { return prepare(runner, task, dataset.get().dataset.data); });
        try {
            const Preparation& parts = prepared.get();
            const Model model = model_for(runner, task, dataset.get(), parts, record);
            const std::optional<Model>& gold = dataset.get().dataset.gold;
            const Inputs inputs{.data = &parts.test,
                                .training = &parts.training,
                                .model = &model,
                                .reference = gold ? &*gold : nullptr};
            std::vector<ScoreRow> rows;
            for (const Scoring& scoring : study_.scorings)
                rows.push_back(
                    score_row(scoring.simulator, score(runner, scoring.metrics, inputs)));
            record.rows = std::move(rows);
            record.status = status_ok;
        } catch (const RunFailure& failure) {
            if (interrupted()) throw RunFailure(RunFailure::Kind::interrupted, "interrupted");
            record.status = failure.status();
            record.message = failure.what();
            // What is there is the model of an earlier version of this run.
            if (record.model_sha256.empty()) remove(journal_.model_path(record.stamp));
        }
        journal_.append(record);
        return record;
    }

private:
    Preparation prepare(Runner& runner, const Task& task, Data data) const {
        const Fold fold = Folds(data, study_.validation)[task.fold];
        const std::vector<Word> mask = sample_mask(data, fold.training);
        std::vector<Split> splits =
            binarise(runner, study_.binarisers[task.binariser].plugin, data,
                     study_.binarise_on_all ? BitColumn() : BitColumn(mask));
        Preparation parts{select_series(data, fold.training), select_series(data, fold.test),
                          std::move(splits)};
        if (study_.join_series) join_series(parts.training);
        return parts;
    }

    /// The saved model if only its scores are out of date, else a new one. It saves either.
    Model model_for(Runner& runner, const Task& task, const ArrangedDataset& arranged,
                    const Preparation& parts, RunRecord& record) {
        const std::optional<RunRecord> earlier = journal_.latest(record.stamp.id());
        if (earlier && earlier->model_key == record.model_key &&
            has_saved_model(journal_, *earlier)) {
            record.seconds = earlier->seconds;
            std::vector<std::string> notes;
            StoredModel stored = read_model(journal_.model_path(record.stamp), notes);
            // The gold standard is among the inputs, and may be what changed.
            Json provenance = stored.provenance ? *stored.provenance : Json::object();
            provenance["inputs"] = files_json(arranged.dataset.files);
            stored.provenance = std::make_shared<Json>(std::move(provenance));
            save(stored, record);
            return reorder_genes(std::move(stored.model), inverse(arranged.to_file_order));
        }
        const Configured& method = study_.methods[task.method].plugin;
        const Stopwatch watch;
        Result result = infer(runner, method, parts.training, arranged.dataset);
        if (result.partial) throw RunFailure(RunFailure::Kind::interrupted, "interrupted");
        record.seconds = watch.seconds();

        const Configured* binariser =
            parts.splits.empty() ? nullptr : &study_.binarisers[task.binariser].plugin;
        const auto provenance = std::make_shared<Json>(
            provenance_json(record.seed, method, binariser, arranged.dataset.files, result));
        (*provenance)["dataset"] = record.dataset;
        if (study_.validation.holds_out) (*provenance)["fold"] = task.fold;
        save({reorder_genes(result.model, arranged.to_file_order),
              reorder_genes(parts.splits, arranged.to_file_order), provenance},
             record);
        return std::move(result.model);
    }

    void save(const StoredModel& stored, RunRecord& record) const {
        const Path path = journal_.model_path(record.stamp);
        const std::string text = model_text(stored, path);
        write_file(path, text);
        record.model_sha256 = sha256(text);
    }

    const Plan& plan_;
    const Study& study_;
    Journal& journal_;
    SharedStage<ArrangedDataset> datasets_;
    SharedStage<Preparation> preparations_;
};

}  // namespace

std::vector<Task> pending_tasks(const Plan& plan, std::vector<Task> tasks, const Journal& journal,
                                bool retry_failed) {
    const auto is_pending = [&](const Task& task) {
        const RunRecord wanted = plan.blank_record(task);
        const std::optional<RunRecord> saved = journal.latest(wanted.stamp.id());
        if (!saved || saved->stamp.key != wanted.stamp.key) return true;
        // A run whose scoring failed has a model too, which results.tsv names and a merge copies.
        if (!saved->model_sha256.empty() && !has_saved_model(journal, *saved)) return true;
        if (saved->status == status_ok) return false;
        const bool hit_a_limit = saved->status == "timeout" || saved->status == "memory";
        return retry_failed || saved->status == "killed" ||
               (hit_a_limit && saved->limits != wanted.limits);
    };
    std::erase_if(tasks, std::not_fn(is_pending));
    return tasks;
}

void run_tasks(const Plan& plan, std::span<const Task> tasks, Journal& journal,
               const CrewOptions& crew, const std::function<void(const RunRecord&)>& on_finished) {
    Execution execution(plan, tasks, journal);
    std::mutex mutex;
    share_work(tasks.size(), crew, [&](Runner& runner, std::size_t index) {
        const RunRecord record = execution.run(runner, tasks[index]);
        const std::lock_guard lock(mutex);
        on_finished(record);
    });
}

}  // namespace bni
