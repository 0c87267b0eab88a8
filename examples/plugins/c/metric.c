/* The mean number of regulators that a gene has in the model. */
#include <bni/plugin.h>
#include <stddef.h>

static int32_t score(const bni_host* host, bni_call* call, const bni_inputs* in, bni_result* out) {
    (void)call;
    double edges = 0;
    for (uint64_t i = 0; i < in->model->edge_count; ++i) {
        if (in->model->edges[i].flags & BNI_EDGE_SELECTED) edges += 1;
    }
    const double mean = edges / in->model->gene_count;
    const bni_item item = {
        .name = "in_degree", .type = BNI_ITEM_NUMBER, .count = 1, .content = &mean};
    return host->add_item(out, &item);
}

static const bni_plugin plugin = {
    .struct_size = sizeof(bni_plugin),
    .abi = BNI_ABI,
    .id = "my-plugin",
    .version = "1.0",
    .kind = BNI_KIND_METRIC,
    .summary = "Regulators per gene",
    .needs = BNI_NEEDS_STRUCTURE,
    .yields = BNI_YIELDS_VALUES,
    .run = score,
};

const bni_plugin* bni_plugin_entry(uint32_t host_abi, uint32_t index) {
    (void)host_abi;
    return index == 0 ? &plugin : NULL;
}
