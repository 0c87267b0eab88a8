#include "data/dataset.hpp"
#include "models/model_file.hpp"
#include "targets.hpp"

namespace bni::fuzz {
namespace {

/// For a sound table beside `file`, of the genes A to C and the samples w to z.
DataRequest request_beside(const Path& file) {
    const Path table = file.parent_path() / "levels.tsv";
    if (!exists(table))
        write_file(table, "gene\tw\tx\ty\tz\nA\t1\t2\t3\t4\nB\t2\t0\t1\t5\nC\t3\t3\t0\t1\n");
    return {.path = table};
}

void read_as(Path DataRequest::*role, const Path& file) {
    DataRequest request = request_beside(file);
    request.*role = file;
    std::ignore = read_dataset(request);
}

}  // namespace

void levels(const Path& file) { std::ignore = read_dataset({.path = file}); }
void sample_sheet(const Path& file) { read_as(&DataRequest::samples, file); }
void gold_standard(const Path& file) { read_as(&DataRequest::gold, file); }
void prior(const Path& file) { read_as(&DataRequest::prior, file); }

void matrix_market(const Path& file) {
    levels(split_into(file, {"matrix.mtx", "features.tsv", "barcodes.tsv"})[0]);
}

void companion_files(const Path& file) {
    const std::vector<Path> parts =
        split_into(file, {"list.txt", "map.tsv", "order.csv", "duals.tsv", "pairs.tsv"});
    read_as(&DataRequest::regulators, parts[0]);
    read_as(&DataRequest::gene_map, parts[1]);
    read_as(&DataRequest::pseudotime, parts[2]);
    std::ignore = read_dataset({.path = parts[3].parent_path(),
                                .dual_knockouts = parts[3],
                                .dual_knockout_pairs = parts[4]});
}

void model(const Path& file) {
    std::vector<std::string> notes;
    std::ignore = model_text(read_model(file, notes), "model.json");
}

}  // namespace bni::fuzz
