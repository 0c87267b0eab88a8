/* A tree in which each gene is activated or repressed by a random earlier one. */
#include <bni/plugin.h>
#include <stdio.h>

enum { most_genes = 1000 };

static const bni_parameter genes = {.name = "genes",
                                    .help = "The size of the network",
                                    .type = BNI_PARAMETER_INTEGER,
                                    .default_number = 10,
                                    .minimum = 2,
                                    .maximum = most_genes};

static int32_t generate(const bni_host* host, bni_call* call, const bni_inputs* in,
                        bni_result* out) {
    (void)in;
    int64_t count = 0;
    int32_t status = host->get_integer(call, genes.name, &count);
    char text[most_genes][16];
    const char* names[most_genes] = {NULL};
    for (uint32_t gene = 0; gene < count; ++gene) {
        snprintf(text[gene], sizeof text[gene], "G%u", gene + 1);
        names[gene] = text[gene];
    }
    if (status == BNI_OK) status = host->set_genes(out, names, (uint32_t)count);
    for (uint32_t gene = 1; gene < count && status == BNI_OK; ++gene) {
        uint64_t words[2];
        host->random(call, gene, 0, words, 2);
        const bni_edge edge = {(uint32_t)(words[0] % gene), gene, 1,
                               words[1] % 2 ? BNI_SIGN_POSITIVE : BNI_SIGN_NEGATIVE,
                               BNI_EDGE_SELECTED};
        status = host->add_edges(out, &edge, 1);
    }
    return status;
}

static const bni_plugin plugin = {
    .struct_size = sizeof(bni_plugin),
    .abi = BNI_ABI,
    .id = "my-plugin",
    .version = "1.0",
    .kind = BNI_KIND_GENERATOR,
    .summary = "A random tree with random signs",
    .yields = BNI_YIELDS_STRUCTURE,
    .parameter_count = 1,
    .parameters = &genes,
    .run = generate,
};

const bni_plugin* bni_plugin_entry(uint32_t host_abi, uint32_t index) {
    (void)host_abi;
    return index == 0 ? &plugin : NULL;
}
