/* Each gene copies, or opposes, the one regulator that predicts it best. */
#include <bni/plugin.h>
#include <stdlib.h>

typedef struct {
    const bni_host* host;
    bni_call* call;
    const bni_inputs* in;
    bni_result* out;
} context;

static int bit(const bni_data* data, const uint64_t* columns, uint32_t gene, uint32_t sample) {
    return (int)(columns[gene * data->word_stride + sample / 64] >> (sample % 64) & 1);
}

/* Agreements less disagreements, between a gene and the target one step later. */
static long lead_of(const bni_data* data, uint32_t gene, uint32_t target) {
    long lead = 0;
    for (const bni_series* series = data->series; series < data->series + data->series_count;
         ++series) {
        int perturbed = 0;
        for (uint32_t i = 0; i < series->perturbation_count; ++i) {
            perturbed |= data->perturbations[series->first_perturbation + i].gene == target;
        }
        for (uint32_t t = series->first_sample + 1;
             !perturbed && t < series->first_sample + series->sample_count; ++t) {
            if (!bit(data, data->known, gene, t - 1) || !bit(data, data->known, target, t))
                continue;
            lead += bit(data, data->bits, gene, t - 1) == bit(data, data->bits, target, t) ? 1 : -1;
        }
    }
    return lead;
}

static int32_t fit_gene(void* user, uint64_t index) {
    const context* run = user;
    const bni_inputs* in = run->in;
    if (run->host->progress(run->call, index, in->data->gene_count)) return BNI_CANCELLED;
    const uint32_t target = (uint32_t)index;
    uint32_t best = target;
    long best_lead = 0;
    for (uint32_t i = 0; i < (in->regulators ? in->regulator_count : in->data->gene_count); ++i) {
        const uint32_t gene = in->regulators ? in->regulators[i] : i;
        const long lead = gene == target ? 0 : lead_of(in->data, gene, target);
        if (labs(lead) <= labs(best_lead)) continue;
        best = gene;
        best_lead = lead;
    }
    /* Node 0 is the regulator; the root takes it plain (operand 0) or negated (operand 1). */
    const bni_node nodes[] = {{.operation = BNI_NODE_INPUT},
                              {.operation = BNI_NODE_AND, .operand_count = 1}};
    const uint32_t operand = best_lead < 0;
    const bni_rule rule = {.target = target,
                           .regulator_count = 1,
                           .node_count = 2,
                           .operand_count = 1,
                           .regulators = &best,
                           .nodes = nodes,
                           .operands = &operand};
    return run->host->add_rule(run->out, &rule);
}

static int32_t infer(const bni_host* host, bni_call* call, const bni_inputs* in, bni_result* out) {
    context run = {host, call, in, out};
    return host->parallel_for(call, in->data->gene_count, fit_gene, &run);
}

static const bni_plugin plugin = {
    .struct_size = sizeof(bni_plugin),
    .abi = BNI_ABI,
    .id = "my-plugin",
    .version = "1.0",
    .kind = BNI_KIND_INFERENCE,
    .summary = "The best single regulator of each gene",
    .needs = BNI_NEEDS_TIME_SERIES | BNI_NEEDS_BINARY,
    .yields = BNI_YIELDS_RULES,
    .run = infer,
};

const bni_plugin* bni_plugin_entry(uint32_t host_abi, uint32_t index) {
    (void)host_abi;
    return index == 0 ? &plugin : NULL;
}
