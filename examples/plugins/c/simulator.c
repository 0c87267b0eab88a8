/* Threshold dynamics from the signs alone: a gene turns on if more activators than repressors are
 * on, turns off if fewer, and else keeps its value. A steady state is where as many steps as there
 * are genes lead. */
#include <bni/plugin.h>
#include <stdlib.h>

/* Knockouts and over-expressions that act at the sample override the state. */
static void clamp(const bni_data* design, const bni_series* series, uint32_t sample, int* state) {
    for (uint32_t i = 0; i < series->perturbation_count; ++i) {
        const bni_perturbation* applied = &design->perturbations[series->first_perturbation + i];
        if (design->times[sample] < applied->start || design->times[sample] >= applied->end)
            continue;
        if (applied->kind == BNI_KNOCKOUT) state[applied->gene] = 0;
        if (applied->kind == BNI_OVEREXPRESSION) state[applied->gene] = 1;
    }
}

static void step(const bni_model* model, int* state, int* votes) {
    for (const bni_edge* edge = model->edges; edge < model->edges + model->edge_count; ++edge) {
        if ((edge->flags & BNI_EDGE_SELECTED) && edge->sign != BNI_SIGN_DUAL)
            votes[edge->target] += edge->sign * state[edge->regulator];
    }
    for (uint32_t gene = 0; gene < model->gene_count; ++gene) {
        if (votes[gene] != 0) state[gene] = votes[gene] > 0;
        votes[gene] = 0;
    }
}

/* `state` has room for the votes after the genes. */
static void run_series(const bni_inputs* in, const bni_series* series, int* state, double* values) {
    const bni_data* design = in->data;
    const int steady = series->kind == BNI_SERIES_STEADY;
    const uint32_t start =
        (steady && series->base != BNI_NONE ? &design->series[series->base] : series)->first_sample;
    for (uint32_t gene = 0; gene < design->gene_count; ++gene) {
        state[gene] =
            (int)(design->bits[gene * design->word_stride + start / 64] >> (start % 64) & 1);
    }
    for (uint32_t t = 0; t < series->sample_count; ++t) {
        const uint32_t sample = series->first_sample + t;
        if (t == 0) clamp(design, series, sample, state);
        for (uint32_t steps = steady ? design->gene_count : t > 0; steps > 0; --steps) {
            step(in->model, state, state + design->gene_count);
            clamp(design, series, sample, state);
        }
        for (size_t gene = 0; gene < design->gene_count; ++gene)
            values[gene * design->sample_count + sample] = state[gene];
    }
}

static int32_t simulate(const bni_host* host, bni_call* call, const bni_inputs* in,
                        bni_result* out) {
    bni_data run = *in->data;
    int* state = calloc(2 * (size_t)run.gene_count, sizeof(int));
    double* values = calloc((size_t)run.gene_count * run.sample_count, sizeof(double));
    int32_t status = state && values ? BNI_OK : BNI_FAILED;
    for (uint32_t i = 0; i < run.series_count && status == BNI_OK; ++i) {
        run_series(in, &run.series[i], state, values);
        if (host->progress(call, i, run.series_count)) status = BNI_CANCELLED;
    }
    run.struct_size = sizeof run;
    run.values = values;
    run.value_stride = run.sample_count;
    run.bits = run.known = NULL; /* the host derives them from the values */
    if (status == BNI_OK) status = host->set_data(out, &run);
    free(state);
    free(values);
    return status;
}

static const bni_plugin plugin = {
    .struct_size = sizeof(bni_plugin),
    .abi = BNI_ABI,
    .id = "my-plugin",
    .version = "1.0",
    .kind = BNI_KIND_SIMULATOR,
    .summary = "Threshold dynamics from the edges' signs",
    .needs = BNI_NEEDS_STRUCTURE | BNI_NEEDS_BINARY,
    .yields = BNI_YIELDS_DATA,
    .run = simulate,
};

const bni_plugin* bni_plugin_entry(uint32_t host_abi, uint32_t index) {
    (void)host_abi;
    return index == 0 ? &plugin : NULL;
}
