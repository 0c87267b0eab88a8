// Whether a model is denser or sparser than the true network.
#include <bni/plugin.hpp>

static double edge_count(const bni::Model& model) {
    return static_cast<double>(
        std::count_if(model.edges.begin(), model.edges.end(), bni::is_selected));
}

static void score(bni::Call& call) {
    const double true_edges = edge_count(*call.inputs().reference);
    call.add_number("edge_ratio",
                    true_edges > 0 ? edge_count(call.model()) / true_edges : bni::missing);
}

BNI_PLUGIN(.id = "my-plugin", .kind = BNI_KIND_METRIC, .summary = "Edges found for each true edge",
           .needs = BNI_NEEDS_STRUCTURE | BNI_NEEDS_REFERENCE, .yields = BNI_YIELDS_VALUES,
           .run = score)
