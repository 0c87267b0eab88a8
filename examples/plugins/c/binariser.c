/* A gene is on above the mean of its training values. */
#include <bni/plugin.h>
#include <math.h>
#include <stdlib.h>

static int32_t split_gene(const bni_host* host, const bni_inputs* in, bni_result* out,
                          uint32_t gene) {
    const uint32_t samples = in->data->sample_count;
    const double* levels = in->data->values + gene * in->data->value_stride;
    bni_split split = {gene, BNI_SPLIT_CONSTANT, 0, NAN};
    uint32_t count = 0;
    for (uint32_t i = 0; i < samples; ++i) {
        if (isnan(levels[i]) || (in->training_mask && !(in->training_mask[i / 64] >> (i % 64) & 1)))
            continue;
        if (count > 0 && levels[i] != split.threshold) split.flags = 0;
        split.threshold += (levels[i] - split.threshold) / ++count;
    }
    uint64_t* bits = calloc(samples / 64 + 1, sizeof(uint64_t));
    if (bits == NULL) return BNI_FAILED;
    for (uint32_t i = 0; i < samples; ++i)
        bits[i / 64] |= (uint64_t)(levels[i] > split.threshold) << (i % 64);
    const int32_t status = host->add_split(out, &split, bits, NULL);
    free(bits);
    return status;
}

static int32_t binarise(const bni_host* host, bni_call* call, const bni_inputs* in,
                        bni_result* out) {
    int32_t status = BNI_OK;
    for (uint32_t gene = 0; gene < in->data->gene_count && status == BNI_OK; ++gene) {
        status = host->progress(call, gene, in->data->gene_count) ? BNI_CANCELLED
                                                                  : split_gene(host, in, out, gene);
    }
    return status;
}

static const bni_plugin plugin = {
    .struct_size = sizeof(bni_plugin),
    .abi = BNI_ABI,
    .id = "my-plugin",
    .version = "1.0",
    .kind = BNI_KIND_BINARISER,
    .summary = "Splits each gene at its mean",
    .yields = BNI_YIELDS_DATA,
    .run = binarise,
};

const bni_plugin* bni_plugin_entry(uint32_t host_abi, uint32_t index) {
    (void)host_abi;
    return index == 0 ? &plugin : NULL;
}
