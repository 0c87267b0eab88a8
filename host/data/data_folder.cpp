#include "data/data_folder.hpp"

#include <fmt/core.h>

#include "data/names.hpp"
#include "support/text.hpp"
#include "tables/text_table.hpp"

namespace bni::tables {
namespace {

std::vector<Path> files_in(const Path& folder) {
    std::error_code failure;
    std::vector<Path> files;
    for (const auto& entry :
         std::filesystem::directory_iterator(folder.empty() ? "." : folder, failure)) {
        if (!entry.is_directory(failure)) files.push_back(folder / entry.path().filename());
    }
    if (failure) throw InputError(folder, failure.message());
    std::ranges::sort(files);
    return files;
}

/// In lower case, and without ".gz".
Path plain_name(const Path& file) {
    const Path name = lower_case(file.filename().string());
    return name.extension() == ".gz" ? name.stem() : name;
}

Path find_among(std::span<const Path> files, std::span<const std::string> stems) {
    for (const std::string& stem : stems) {
        // A workbook is found last, so that its reader can say how to convert it.
        for (const std::string_view extensions : {".tsv", ".csv .txt .mtx", ".xlsx .xls .h5ad"}) {
            std::vector<Path> found;
            std::ranges::copy_if(files, std::back_inserter(found), [&](const Path& file) {
                const Path name = plain_name(file);
                return name.stem() == lower_case(stem) &&
                       is_one_of(name.extension().string(), extensions);
            });
            if (found.size() > 1) {
                throw InputError(
                    found[0],
                    fmt::format(
                        "{} could be meant as well. Remove one, or name one with its option",
                        found[1].filename().string()));
            }
            if (!found.empty()) return found[0];
        }
    }
    return {};
}

Path only_with_extension(std::span<const Path> files, const Path& extension) {
    const auto has_it = [&](const Path& file) { return plain_name(file).extension() == extension; };
    return std::ranges::count_if(files, has_it) == 1 ? *std::ranges::find_if(files, has_it)
                                                     : Path();
}

bool names_levels(const DataRequest& request) {
    return !request.timeseries.empty() || !request.knockouts.empty() ||
           !request.knockdowns.empty() || !request.wildtype.empty() ||
           !request.dual_knockouts.empty() || !request.expression.empty();
}

/// A table that is named alone is read alone, which may not be what was meant.
void note_unread_design(const DataRequest& request, std::vector<std::string>& notes) {
    if (!request.samples.empty() || !request.pseudotime.empty()) return;
    if (!is_one_of(plain_name(request.path).stem().string(), "expression expressiondata")) return;
    std::error_code ignored;
    for (const char* name : {"samples.tsv", "PseudoTime.csv"}) {
        if (!exists(request.path.parent_path() / name, ignored)) continue;
        notes.push_back(fmt::format(
            "{} lies beside the table and is not read. To use it, give the folder as DATA", name));
    }
}

void find_in_folder(DataRequest& request) {
    const std::vector<Path> files = files_in(request.path);
    const auto find = [&](Path& target, std::string_view stems) {
        if (target.empty()) target = find_among(files, split_words(stems));
    };
    find(request.timeseries, "timeseries");
    find(request.knockouts, "knockouts");
    find(request.knockdowns, "knockdowns");
    find(request.wildtype, "wildtype");
    find(request.dual_knockouts, "dualknockouts");
    find(request.dual_knockout_pairs, "dualknockouts_indexes");
    find(request.expression, "expression ExpressionData matrix");
    if (request.pseudotime.empty()) find(request.samples, "samples");
    if (request.samples.empty()) find(request.pseudotime, "PseudoTime");
    find(request.gold, "gold refNetwork GroundTruthNetwork");
    if (!request.binarised.empty() && exists(request.path / request.binarised)) {
        request.binarised = request.path / request.binarised;
    }
    if (names_levels(request)) return;
    // CellNOptR's layout, under any names: one MIDAS table and one prior.
    const Path midas = only_with_extension(files, ".csv");
    const Path sif = only_with_extension(files, ".sif");
    if (!midas.empty() && !sif.empty()) {
        request.expression = midas;
        if (request.prior.empty()) request.prior = sif;
        return;
    }
    std::vector<std::string> names;
    for (const Path& file : files) names.push_back(file.filename().string());
    throw InputError(
        request.path,
        fmt::format(
            "the folder has no timeseries.tsv, knockouts.tsv, knockdowns.tsv, wildtype.tsv or "
            "expression.tsv. Give the path of a table instead{}{}",
            names.empty() ? "" : "; it holds ", some_of(names)));
}

}  // namespace

Path find_table(const Path& folder, std::span<const std::string> stems) {
    return find_among(files_in(folder), stems);
}

DataRequest with_files_found(DataRequest request, std::vector<std::string>& notes) {
    std::error_code ignored;
    if (request.path.empty()) {
        if (!names_levels(request)) throw InputError("no data is given: name a table or a folder");
    } else if (is_directory(request.path, ignored)) {
        find_in_folder(request);
    } else if (!request.expression.empty()) {
        throw InputError(request.path,
                         "DATA is a table already, so --expression cannot name another");
    } else {
        request.expression = request.path;
        note_unread_design(request, notes);
    }
    if (!request.samples.empty() && !request.pseudotime.empty()) {
        throw InputError(
            "give --samples or --pseudotime, not both. A sample sheet can have a 'pseudotime' "
            "column");
    }
    return request;
}

}  // namespace bni::tables
