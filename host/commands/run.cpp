// bni run and bni merge, which end in the same results.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/workbench.hpp"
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

int write_results(const Manifest& manifest, const Journal& journal, const RunOptions& options) {
    ResultsTable results;
    Summariser summariser;
    for (const RunStamp& run : manifest.runs) {
        const RunRecord record = journal.latest(run).value();
        results.add(record);
        summariser.add(record);
    }
    const StudySummary summary = summariser.finish();
    const Path& folder = journal.folder();
    FileBatch files;
    files.add(folder / "results.tsv", results.text());
    files.add(folder / "summary.tsv", summary_table(summary));
    files.add(folder / "comparisons.tsv", comparison_table(summary));
    files.add(folder / "provenance.json", json_text(*manifest.provenance));
    if (!options.no_report)
        files.add(folder / "report.html", study_report(summary, *manifest.provenance));
    files.commit();
    if (options.no_report) remove(folder / "report.html");
    print(options.common.json ? json_text(summary_json(summary, folder)) : short_summary(summary));
    say("Results are in " + folder.string());
    return summary.failed == summary.runs ? 1 : 0;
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

void run_with_progress(const Plan& plan, std::span<const Task> tasks, Journal& journal,
                       const CrewOptions& crew) {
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
        say(fmt::format("{} of {} runs are saved. The same command goes on from there.", finished,
                        tasks.size()));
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
    const CrewOptions crew{options.common.thread_count(), study.limits, options.common.in_process};
    if (!options.dry_run) require_writable_folder(options.output);

    const Plan plan(std::move(study), bench.catalogue, crew);
    const std::vector<Task> tasks = tasks_of(plan, shard);
    Journal journal(options.output,
                    options.dry_run ? Journal::Access::read : Journal::Access::append);
    const std::vector<Task> pending =
        options.output.empty() ? tasks : pending_tasks(plan, tasks, journal, options.retry_failed);
    report_counts(plan, tasks.size(), pending.size(), options);
    if (options.dry_run) return 0;

    if (!pending.empty()) remove(shard_file(options.output));
    run_with_progress(plan, pending, journal, crew);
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
