// Data sets from text, and data as text, so that a test shows its input and its result.
#pragma once

#include <fmt/core.h>

#include <map>

#include "data/dataset.hpp"
#include "support/harness.hpp"
#include "support/text.hpp"

namespace bni::data_test {

using Files = std::map<std::string, std::string>;
using testing::ElementsAre;
using testing::HasSubstr;

/// Writes the files to a folder and reads it. The request's paths are relative to that folder.
inline Dataset read_files(const Files& files, DataRequest request = {}) {
    const test::Scratch folder;
    for (const auto& [name, content] : files) folder.write(name, content);
    for (Path* path : {&request.samples, &request.gold, &request.prior, &request.regulators,
                       &request.gene_map, &request.gene_list}) {
        if (!path->empty()) *path = folder / *path;
    }
    request.path = folder / request.path;
    return read_dataset(request);
}

inline Dataset read_table(const std::string& content, DataRequest request = {}) {
    request.path = "table.txt";
    return read_files({{"table.txt", content}}, request);
}

template <class Read>
std::string refusal_of(Read read) {
    try {
        read();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

inline std::string refusal(const Files& files, const DataRequest& request = {}) {
    return refusal_of([&] { read_files(files, request); });
}

inline std::string table_refusal(const std::string& content, const DataRequest& request = {}) {
    return refusal_of([&] { read_table(content, request); });
}

inline std::string notes_of(const Dataset& dataset) { return join(dataset.notes, "\n"); }

/// "A: 1 2; B: 3 NA", with genes by name.
inline std::string levels_of(const Data& data) {
    std::vector<std::string> rows;
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        rows.push_back(data.genes[gene] + ":");
        for (const double level : data.levels(gene)) rows.back() += " " + format_number(level);
    }
    std::ranges::sort(rows);
    return join(rows, "; ");
}

/// "time 0 10 | steady | steady ko:A base:1": the series with all that describes them.
inline std::string design_of(const Data& data) {
    constexpr std::array<const char*, 3> series_kinds{"time", "steady", "pseudotime"};
    constexpr std::array<const char*, 4> kinds{"ko", "kd", "oe", "shift"};
    std::vector<std::string> all;
    for (const Series& series : data.series) {
        std::string text = series_kinds.at(series.kind);
        for (SampleIndex i = 0; !is_steady(series) && i < series.sample_count; ++i) {
            text += " " + format_number(data.times[series.first_sample + i]);
        }
        for (const Perturbation& one : data.perturbations_of(series)) {
            text += fmt::format(" {}:{}", kinds.at(one.kind), data.genes[one.gene]);
            if (one.start > -infinity || one.end < infinity)
                text += fmt::format("[{},{})", one.start, one.end);
        }
        if (series.base != BNI_NONE) text += fmt::format(" base:{}", series.base);
        if (series.group != BNI_NONE) text += fmt::format(" group:{}", series.group);
        all.push_back(text);
    }
    return join(all, " | ");
}

/// "A>B+ B>C?(0.5)": an edge that is not selected is in brackets.
inline std::string edges_of(const Model& model) {
    std::vector<std::string> all;
    for (const Edge& edge : model.edges) {
        std::string text = fmt::format("{}>{}{}", model.genes[edge.regulator],
                                       model.genes[edge.target], "-?+*"[edge.sign + 1]);
        if (edge.score != 1) text += fmt::format("({})", edge.score);
        if ((edge.flags & BNI_EDGE_REQUIRED) != 0) text += "required";
        if ((edge.flags & BNI_EDGE_FORBIDDEN) != 0) text += "forbidden";
        all.push_back(is_selected(edge) ? text : "[" + text + "]");
    }
    return join(all, " ");
}

}  // namespace bni::data_test
