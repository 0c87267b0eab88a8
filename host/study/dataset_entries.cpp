#include "study/dataset_entries.hpp"

#include <fmt/core.h>
#include <glob.h>

#include <cstring>
#include <map>
#include <set>

#include "catalogue/data_catalogue.hpp"
#include "data/data_options.hpp"
#include "study/sweep.hpp"
#include "support/installation.hpp"
#include "support/option_value.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

std::string escaped_for_glob(const Path& folder) {
    std::string escaped;
    for (const char letter : folder.string()) {
        if (std::string_view("*?[\\").find(letter) != std::string_view::npos) escaped += '\\';
        escaped += letter;
    }
    return escaped;
}

/// In the order that people count in: ecoli-2 before ecoli-10.
std::vector<Path> matches_below(const Path& base, const std::string& pattern) {
    std::error_code unreachable;
    if (exists(base / pattern, unreachable)) return {base / pattern};
    glob_t found{};
    glob((Path(escaped_for_glob(base)) / pattern).c_str(), GLOB_NOSORT, nullptr, &found);
    std::vector<Path> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
    // "review/*" means the data sets, and not the README that lies among them.
    const auto is_folder = [&](const Path& path) { return is_directory(path, unreachable); };
    if (pattern.ends_with('*') && std::ranges::any_of(paths, is_folder))
        std::erase_if(paths, std::not_fn(is_folder));
    std::ranges::sort(
        paths, [](const Path& a, const Path& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
    return paths;
}

class EntryReader {
public:
    EntryReader(const Path& folder, const Catalogue& catalogue)
        : bases_{folder}, catalogue_(catalogue) {
        if (!installation::data_folder().empty())
            bases_.push_back(absolute(installation::data_folder()));
    }

    void read(const JsonPlace& place) {
        if (place.value().is_string()) return add_files(place, place, {});
        if (place.value().is_object() && place.member("path")) {
            for (const JsonPlace& path : place.member("path")->elements()) {
                for (const SweepPoint& point : sweep(place, {"path"}))
                    add_files(place, path, point);
            }
            return;
        }
        if (!place.value().is_object() ||
            !(place.member("generator") || place.member("kinetics"))) {
            place.fail(
                R"(a path, or an object with the key "path" or "generator", is expected here)");
        }
        const auto networks = place.member("networks");
        const std::uint64_t count = networks ? networks->whole_number(1) : 1;
        const std::vector<SweepPoint> points = sweep(place, {"networks", "name"});
        require_room(place, std::min<std::uint64_t>(count, most_runs + 1) * points.size());
        for (const SweepPoint& point : points) add_generated(place, point, count);
    }

    std::vector<DatasetEntry> entries;

private:
    /// The first base that has a match, and its matches.
    [[nodiscard]] std::pair<Path, std::vector<Path>> find(const JsonPlace& place,
                                                          const std::string& pattern) const {
        if (pattern.empty()) place.fail("the path is empty");
        for (const Path& base : bases_) {
            std::vector<Path> paths = matches_below(base, pattern);
            if (!paths.empty()) return {base, std::move(paths)};
        }
        const std::string hint = fetch_hint(pattern);
        place.fail(fmt::format("nothing matches '{}' beside the study file or in {}{}", pattern,
                               bases_.back().string(),
                               hint.empty() ? "" : "; get it with: " + hint));
    }

    [[nodiscard]] Path find_one(const JsonPlace& place, const std::string& pattern) const {
        const std::vector<Path> paths = find(place, pattern).second;
        if (paths.size() > 1)
            place.fail(
                fmt::format("'{}' matches {} files, and one is needed", pattern, paths.size()));
        return paths[0];
    }

    /// The keys are the data options of the command line.
    void apply(const JsonPlace& place, const Setting& setting, DataRequest& request) const {
        std::vector<std::string> keys;
        for (const Option& option : data_options(request)) {
            std::ranges::replace(keys.emplace_back(option.names.substr(2)), '-', '_');
            if (keys.back() != setting.key) continue;
            std::string value = setting.value;
            if (std::holds_alternative<Path*>(option.target)) {
                std::error_code unreachable;
                const Path folder = is_directory(request.path, unreachable)
                                        ? request.path
                                        : request.path.parent_path();
                value =
                    exists(folder / value, unreachable) ? folder / value : find_one(place, value);
            }
            return place.blame([&] { set_option(option, value); });
        }
        place.fail("this key is unknown. " + suggestion(setting.key, keys));
    }

    void add_files(const JsonPlace& entry, const JsonPlace& pattern, const SweepPoint& point) {
        const auto [base, paths] = find(pattern, pattern.text());
        for (const Path& path : paths) {
            std::string name =
                Path(pattern.text()).is_absolute() ? path : path.lexically_relative(base);
            while (name.size() > 1 && name.ends_with('/')) name.pop_back();
            DatasetEntry dataset{
                label_of(name, point.swept), label_of("", point.swept), name, {.path = path}};
            for (const Setting& setting : point.settings)
                apply(*entry.member(setting.key), setting, dataset.request);
            add(entry, std::move(dataset));
        }
    }

    void add_generated(const JsonPlace& place, const SweepPoint& point, std::uint64_t networks) {
        GenerationRequest request;
        const std::map<std::string, Path*> files{{"source", &request.source},
                                                 {"kinetics", &request.kinetics},
                                                 {"perturbations", &request.perturbations}};
        for (const Setting& setting : point.settings) {
            if (setting.key == "generator" || setting.key == "simulator") {
                (setting.key == "generator" ? request.generator : request.simulator) =
                    setting.value;
            } else if (files.contains(setting.key)) {
                *files.at(setting.key) = find_one(*place.member(setting.key), setting.value);
            } else {
                request.settings.push_back(setting);
            }
        }
        const auto plan = std::make_shared<GenerationPlan>(
            place.blame([&] { return plan_generation(catalogue_, request); }));
        const auto named = place.member("name");
        const std::string stem = named             ? named->text()
                                 : plan->generator ? plan->generator->plugin.id
                                                   : request.kinetics.stem().string();
        std::vector<Setting> design = point.swept;
        std::erase_if(design, [](const Setting& setting) { return setting.key == "genes"; });
        // What the simulator is told does not change the network, so such data sets share theirs.
        std::string origin =
            request.source.filename().string() + request.kinetics.filename().string();
        if (plan->generator) {
            origin += plan->generator->plugin.id;
            for (const Argument& argument : plan->generator->arguments)
                origin += ' ' + argument.name + '=' + argument.text;
        }
        for (std::uint64_t number = 1; number <= networks; ++number) {
            const std::string suffix = fmt::format(" #{}", number);
            add(place, {label_of(stem, point.swept) + suffix,
                        label_of(named ? stem : "", design),
                        plan->generator ? origin + suffix : origin,
                        {},
                        plan,
                        number});
        }
    }

    void require_room(const JsonPlace& place, std::size_t more) const {
        if (entries.size() + more > most_runs)
            place.fail(fmt::format("the study passes the limit of {} runs", most_runs));
    }

    void add(const JsonPlace& place, DatasetEntry entry) {
        require_room(place, 1);
        if (!names_.insert(entry.name).second) {
            place.fail(fmt::format("the data set '{}' is listed twice; {}", entry.name,
                                   entry.generation
                                       ? R"(give each entry a "name")"
                                       : "to vary an option, give it a list of values"));
        }
        entries.push_back(std::move(entry));
    }

    std::vector<Path> bases_;
    const Catalogue& catalogue_;
    std::set<std::string> names_;
};

}  // namespace

std::vector<DatasetEntry> read_dataset_entries(const JsonPlace& list, const Path& folder,
                                               const Catalogue& catalogue) {
    EntryReader reader(folder, catalogue);
    for (const JsonPlace& place : list.elements()) reader.read(place);
    return std::move(reader.entries);
}

}  // namespace bni
