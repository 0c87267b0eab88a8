#include "study/shards.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <charconv>
#include <map>

#include "study/sweep.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

/// Methods differ most in their run time, so each shard gets its share of every method.
bool belongs_to(const Task& task, Shard shard) {
    return (task.preparation + task.method) % shard.count == shard.number - 1;
}

Json read_shard_file(const Path& folder) {
    const Path path = shard_file(folder);
    if (!exists(path))
        throw InputError(folder,
                         "this is no finished shard; run its bni run --shard command again");
    return parse_json(read_file(path), path);
}

void require_all_shards(const std::map<std::size_t, Path>& present, std::size_t count) {
    std::vector<std::string> absent;
    for (std::size_t number = 1; number <= std::min(count, most_runs); ++number) {
        if (!present.contains(number)) absent.push_back(fmt::format("{}/{}", number, count));
    }
    if (!absent.empty())
        throw InputError(fmt::format("{} missing: {}",
                                     counted(absent.size(), "shard is", "shards are"),
                                     join(absent, ", ")));
}

/// A shard may come from anywhere, and its paths must stay within the results.
bool stays_below_models(const Path& folder) {
    return folder == folder.lexically_normal() && folder.string().starts_with("models/");
}

}  // namespace

Shard parse_shard(const std::string& text) {
    Shard shard{0, 0};
    const char* end = text.data() + text.size();
    const char* slash = std::from_chars(text.data(), end, shard.number).ptr;
    const bool well_formed =
        *slash == '/' && std::from_chars(slash + 1, end, shard.count).ptr == end;
    if (!well_formed || shard.number < 1 || shard.number > shard.count) {
        throw InputError(
            fmt::format("--shard needs I/N with I from 1 to N, such as 3/8, and got '{}'", text));
    }
    return shard;
}

std::vector<Task> tasks_of(const Plan& plan, Shard shard) {
    std::vector<Task> tasks;
    std::ranges::copy_if(plan.tasks(), std::back_inserter(tasks),
                         [&](const Task& task) { return belongs_to(task, shard); });
    return tasks;
}

Manifest manifest_of(const Plan& plan) {
    Manifest manifest{{}, std::make_shared<Json>(plan.provenance())};
    for (const Task& task : plan.tasks())
        manifest.runs.push_back(plan.blank_record(task).stamp.id());
    return manifest;
}

Path shard_file(const Path& folder) { return folder / "shard.json"; }

std::string shard_text(const Plan& plan, Shard shard) {
    std::string keys;
    Json runs = Json::array();
    for (std::size_t place = 0; place < plan.tasks().size(); ++place) {
        const RunStamp run = plan.blank_record(plan.tasks()[place]).stamp;
        keys += run.key;
        if (belongs_to(plan.tasks()[place], shard)) runs.push_back({place, run.folder, run.key});
    }
    return json_text({{"format_version", 1},
                      {"shard", shard.number},
                      {"shards", shard.count},
                      {"study_key", sha256(keys)},
                      {"provenance", plan.provenance()},
                      {"runs", std::move(runs)}},
                     -1);
}

ShardSet::ShardSet(std::span<const Path> folders) {
    Json first;
    std::map<std::size_t, Path> present;
    for (const Path& folder : folders) {
        const Json json = read_shard_file(folder);
        try {
            if (json.at("format_version") != 1)
                throw InputError(folder, "a newer bni wrote this shard");
            if (first.is_null()) first = json;
            if (json.at("study_key") != first.at("study_key")) {
                throw InputError(folder, fmt::format("this shard is of another study than {}: "
                                                     "their runs, data or plugins differ",
                                                     folders[0].string()));
            }
            if (json.at("shards") != first.at("shards")) {
                throw InputError(folder,
                                 fmt::format("this is one of {} shards, and {} is one of {}",
                                             json.at("shards").dump(), folders[0].string(),
                                             first.at("shards").dump()));
            }
            const auto [other, is_new] = present.emplace(stored_count(json.at("shard")), folder);
            if (!is_new)
                throw InputError(folder, "this is the same shard as " + other->second.string());
            Part& part = parts_.emplace_back(Part{folder});
            for (const Json& run : json.at("runs")) {
                part.runs.emplace_back(
                    stored_count(run.at(0)),
                    RunStamp{run.at(1).get<std::string>(), run.at(2).get<std::string>()});
                if (!stays_below_models(part.runs.back().second.folder))
                    throw InputError(shard_file(folder), "it names a run outside its models");
            }
            if (&folder == &folders.back()) {
                require_all_shards(present, stored_count(first.at("shards")));
                provenance_ = std::make_shared<Json>(first.at("provenance"));
            }
        } catch (const Json::exception& error) {
            throw InputError(shard_file(folder), fmt::format("it is damaged: {}", error.what()));
        }
    }
}

Manifest ShardSet::merge_into(Journal& merged) const {
    std::map<std::size_t, RunId> runs;
    for (const Part& part : parts_) {
        const Journal source(part.folder, Journal::Access::read);
        for (const auto& [place, run] : part.runs) {
            const std::optional<RunRecord> record = source.latest(run.id());
            if (!record || record->stamp.key != run.key)
                throw InputError(part.folder, "this shard lacks the run " + run.folder);
            if (!record->model_sha256.empty()) {
                const std::string model = read_file(source.model_path(run));
                if (sha256(model) != record->model_sha256)
                    throw InputError(source.model_path(run), "it changed after its run");
                write_file(merged.model_path(run), model);
            }
            const std::optional<RunRecord> held = merged.latest(run.id());
            if (!held || record_json(*held) != record_json(*record)) merged.append(*record);
            runs[place] = run.id();
        }
    }
    if (runs.empty()) throw InputError("the shards hold no runs");
    Manifest manifest{{}, provenance_};
    for (const auto& [place, run] : runs) manifest.runs.push_back(run);
    return manifest;
}

}  // namespace bni
