// bni run and bni merge, which end in the same results.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <ostream>

#include "cli/workbench.hpp"
#include "commands/own_files.hpp"
#include "report/reports.hpp"
#include "study/execution.hpp"
#include "study/shards.hpp"
#include "study/tables.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

/// Without --seed the study file decides.
constexpr std::uint64_t unset_seed = UINT64_MAX;

struct RunOptions {
    Path study;
    std::vector<Path> shards;
    Path output;
    std::string shard;
    bool dry_run = false;
    bool retry_failed = false;
    bool no_report = false;
    CommonOptions common;
};

Json summary_json(const StudySummary& summary, const Path& folder) {
    const Group& whole = summary.groups.back();
    Json methods = Json::array();
    for (const Standing& standing : whole.standings) {
        const Contender& contender = summary.contenders[standing.contender];
        methods.push_back({{"method", contender.method},
                           {"binariser", contender.binariser},
                           {"simulator", contender.simulator},
                           {"runs", standing.runs},
                           {"failed", standing.failed}});
    }
    for (const ScoreSummary& score : whole.scores) {
        for (const ScoreEstimate& entry : score.ranking)
            methods[entry.standing]["means"][score.name] = entry.estimate.mean;
    }
    Json json{{"output", folder.string()}, {"runs", summary.runs}, {"failed", summary.failed}};
    json.update(summary.labels);
    json["methods"] = methods;
    return json;
}

void protect_others_results(const Path& folder) {
    std::vector<std::string> names{"results.tsv", "summary.tsv", "comparisons.tsv"};
    // The folder of an inferred model may also take a study, whose report then replaces its own.
    if (!is_own_record(folder / "model.json")) names.emplace_back("report.html");
    protect_other_files(folder / "provenance.json", names);
}

int write_results(const Manifest& manifest, const Journal& journal, const RunOptions& options) {
    ResultsTable results;
    Summariser summariser;
    for (const RunId run : manifest.runs) {
        const RunRecord record = journal.latest(run).value();
        results.add_columns(record);
        summariser.add(record);
    }
    const StudySummary summary = summariser.finish();
    const Path& folder = journal.folder();
    FileBatch files;
    files.add(folder / "provenance.json", json_text(*manifest.provenance));
    files.add(folder / "summary.tsv", summary_table(summary));
    files.add(folder / "comparisons.tsv", comparison_table(summary));
    if (!options.no_report)
        files.add(folder / "report.html", study_report(summary, *manifest.provenance));
    files.add(folder / "results.tsv", [&](std::ostream& file) {
        file << results.header();
        for (const RunId run : manifest.runs) file << results.rows(journal.latest(run).value());
    });
    files.commit();
    if (options.no_report) remove(folder / "report.html");
    print(options.common.json ? json_text(summary_json(summary, folder)) : short_summary(summary));
    say("Results are in " + folder.string());
    return summary.failed == summary.runs ? 1 : 0;
}

void say_data_warnings(const Plan& plan) {
    constexpr std::size_t most_shown = 10;
    std::size_t count = 0;
    for (std::size_t i = 0; i < plan.datasets().size(); ++i) {
        for (const std::string& warning : plan.datasets()[i].warnings) {
            if (++count <= most_shown) say(plan.study().datasets[i].name + ": " + warning);
        }
    }
    if (count > most_shown) say("and " + counted(count - most_shown, "more warning"));
}

void report_counts(const Plan& plan, std::size_t tasks, std::size_t pending,
                   const RunOptions& options) {
    const Study& study = plan.study();
    const std::size_t runs = tasks * study.scorings.size();
    const std::size_t to_do = pending * study.scorings.size();
    const std::string line =
        fmt::format("{} ({}, {}): {} saved, {} to do", counted(runs, "run"),
                    counted(study.datasets.size(), "data set"),
                    counted(study.methods.size(), "method"), runs - to_do, to_do);
    if (!options.dry_run) return say(line);
    print(options.common.json
              ? json_text({{"runs", runs}, {"saved", runs - to_do}, {"to_do", to_do}})
              : line + '\n');
}

/// `saved` counts the tasks that were done before.
void run_with_progress(const Plan& plan, std::span<const Task> tasks, std::size_t saved,
                       Journal& journal, const CrewOptions& crew) {
    constexpr std::size_t most_failures_shown = 10;
    ProgressLine progress(plan.study().title);
    std::size_t finished = 0;
    std::size_t failed = 0;
    try {
        run_tasks(plan, tasks, journal, crew, [&](const RunRecord& record) {
            if (record.status != status_ok && ++failed <= most_failures_shown)
                say(record.dataset + ": " + record.message);
            progress.show(static_cast<double>(++finished) / static_cast<double>(tasks.size()));
        });
    } catch (const std::exception&) {
        const std::size_t runs_each = plan.study().scorings.size();
        say(fmt::format("{} of {} runs are saved. The same command goes on from there.",
                        (saved + finished) * runs_each, (saved + tasks.size()) * runs_each));
        throw;
    }
}

Study study_for(const RunOptions& options, const Catalogue& catalogue) {
    Study study = read_study(options.study, catalogue);
    if (options.common.seed != unset_seed) study.seeds = {options.common.seed};
    const Limits& given = options.common.limits;
    if (given.seconds > 0) study.limits.seconds = given.seconds;
    if (given.mebibytes > 0) study.limits.mebibytes = given.mebibytes;
    return study;
}

int run_study(const RunOptions& options) {
    if (options.output.empty() && !options.dry_run)
        throw InputError("--output is required. For example: bni run study.json -o out");
    const Shard shard = options.shard.empty() ? Shard{} : parse_shard(options.shard);
    const Workbench bench(options.common);
    Study study = study_for(options, bench.catalogue);
    const CrewOptions crew{options.common.thread_count(), options.common.in_process};
    if (!options.dry_run) require_writable_folder(options.output);
    if (!options.output.empty() && options.shard.empty()) protect_others_results(options.output);

    const Plan plan(std::move(study), bench.catalogue, crew);
    say_data_warnings(plan);
    std::vector<Task> pending = tasks_of(plan, shard);
    const std::size_t tasks = pending.size();
    Journal journal(options.output,
                    options.dry_run ? Journal::Access::read : Journal::Access::append);
    if (!options.output.empty())
        pending = pending_tasks(plan, std::move(pending), journal, options.retry_failed);
    report_counts(plan, tasks, pending.size(), options);
    if (options.dry_run) return 0;

    if (!pending.empty()) remove(shard_file(options.output));
    run_with_progress(plan, pending, tasks - pending.size(), journal, crew);
    if (options.shard.empty()) return write_results(manifest_of(plan), journal, options);
    write_file(shard_file(options.output), shard_text(plan, shard));
    say(fmt::format("Shard {} is complete. bni merge joins it with the others.", options.shard));
    if (options.common.json)
        print_json({{"output", options.output.string()}, {"shard", options.shard}});
    return 0;
}

int merge_shards(const RunOptions& options) {
    const ShardSet shards(options.shards);
    require_writable_folder(options.output);
    protect_others_results(options.output);
    Journal journal(options.output, Journal::Access::append);
    return write_results(shards.merge_into(journal), journal, options);
}

}  // namespace

Command run_command() {
    const auto options = std::make_shared<RunOptions>();
    options->common.seed = unset_seed;
    Command command{"run",
                    "Run a comparative study, or resume it",
                    "bni run study.json -o out\nbni run study.json --dry-run",
                    {{"STUDY", "", "The study's JSON file", &options->study, true},
                     {"-o,--output", "DIR", "The folder for the results", &options->output},
                     {"--dry-run", "", "Check the study and count its runs", &options->dry_run},
                     {"--shard", "I/N", "Do the I-th of N parts, for bni merge", &options->shard},
                     {"--retry-failed", "", "Do failed runs again", &options->retry_failed},
                     {"--no-report", "", "Write no report.html", &options->no_report}},
                    [options] { return run_study(*options); }};
    command.add(options->common.all());
    return command;
}

Command merge_command() {
    const auto options = std::make_shared<RunOptions>();
    return {"merge",
            "Join the shards of a study into its results",
            "bni merge shards/1 shards/2 shards/3 -o out",
            {{"SHARD", "", "The folder of each shard", &options->shards, true},
             {"-o,--output", "DIR", "The folder for the results", &options->output, true},
             {"--no-report", "", "Write no report.html", &options->no_report},
             options->common.json_option()},
            [options] { return merge_shards(*options); }};
}

}  // namespace bni
