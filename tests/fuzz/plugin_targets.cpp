#include "plugins/inference/external/external.hpp"
#include "plugins/simulators/kinetic/perturbations.hpp"
#include "plugins/simulators/kinetic/sbml.hpp"
#include "runtime/result_builder.hpp"
#include "targets.hpp"

namespace bni::fuzz {
namespace {

template <auto Method, class... Arguments>
std::int32_t to_builder(bni_result* out, Arguments... arguments) {
    (reinterpret_cast<ResultBuilder*>(out)->*Method)(arguments...);
    return BNI_OK;
}

}  // namespace

void kinetic_model(const Path& file) {
    const std::string text = read_file(file);
    const kinetic::KineticModel read = kinetic::read_sbml({file, text});
    std::ignore = kinetic::signed_edges(read);
    std::ignore = kinetic::sbml_text(read);
}

void kinetic_perturbations(const Path& file) {
    const std::string text = read_file(file);
    std::ignore = kinetic::read_row_table({.gene_names = {"A", "B", "-C"}}, {file, text});
}

void external_answers(const Path& file) {
    split_into(file, {"edges.tsv", "rules.tsv", "thresholds.tsv"});
    Data data{.genes = {"A", "B", "C"}, .values = {0, 1, 2, 3, 4, 4}};
    data.add_series(BNI_SERIES_TIME, std::array{0.0, 1.0});
    const Inputs inputs{.data = &data};
    const bni_host host{.add_rule = to_builder<&ResultBuilder::add_rule>,
                        .add_edges = to_builder<&ResultBuilder::add_edges>,
                        .add_split = to_builder<&ResultBuilder::add_split>};
    ResultBuilder builder(inputs);
    boundary::Views views;
    Call call(host, nullptr, *views.of(inputs), reinterpret_cast<bni_result*>(&builder));
    try {
        external::read_network(call, file.parent_path());
        external::read_thresholds(call, file.parent_path());
    } catch (const std::runtime_error& error) {
        // A faulty answer fails its run.
        throw InputError(error.what());
    }
}

}  // namespace bni::fuzz
