/* The bni plugin interface, version 1.0. C11, no dependencies, nothing to link.
 *
 * A plugin is a shared library that exports bni_plugin_entry(). The host calls a plugin's run()
 * with inputs, and run() hands its results to the host's builders.
 *
 * Memory   Whatever one side passes is borrowed until that call returns. Builders copy. Nothing is
 *          freed across the boundary. Descriptors are static.
 * Threads  run() keeps no state and may be entered by several threads at once. It starts no
 *          threads: parallel_for() lends it the host's. Any thread may call any host function.
 * Errors   A function that can fail returns a status. No exception crosses the boundary.
 * Growth   A struct that starts with struct_size may gain fields at its end, and a field beyond
 *          struct_size reads as zero. Other structs are array elements and never change.
 * Bits     A bit column is an array of 64-bit words, lowest bit first, with zero padding.
 * Text     UTF-8, ended by NUL. */
#ifndef BNI_PLUGIN_H
#define BNI_PLUGIN_H

/* NOLINTBEGIN(modernize-*): this header is C. */
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BNI_ABI_VERSION(major, minor) (((major) << 16U) | (minor))
#define BNI_ABI_MAJOR 1U
#define BNI_ABI_MINOR 0U
#define BNI_ABI BNI_ABI_VERSION(BNI_ABI_MAJOR, BNI_ABI_MINOR)
#define BNI_EXPORT __attribute__((visibility("default")))
#define BNI_NONE UINT32_MAX /* an absent index */

/* ---- Statuses, kinds and capabilities ---- */

#define BNI_OK 0
#define BNI_UNSUPPORTED_INPUT 1
#define BNI_BAD_PARAMETER 2
#define BNI_CANCELLED 3
#define BNI_FAILED 4

#define BNI_KIND_INFERENCE "inference" /* data, and perhaps a prior or structure, to a model */
#define BNI_KIND_BINARISER "binariser" /* levels to 0/1 values */
#define BNI_KIND_SIMULATOR "simulator" /* a model and a design to data, or to attractors */
#define BNI_KIND_METRIC "metric"       /* a model, test data and the reference to numbers */
#define BNI_KIND_GENERATOR "generator" /* parameters, and perhaps a source, to a true network */

/* What a plugin needs. The host refuses a pipeline that lacks any of it before it runs. */
#define BNI_NEEDS_TIME_SERIES 0x001U   /* at least one transition */
#define BNI_NEEDS_STEADY_STATES 0x002U /* at least one steady state */
#define BNI_NEEDS_PERTURBATIONS 0x004U /* at least one perturbed series */
#define BNI_NEEDS_WILD_TYPES 0x008U    /* a base for every perturbed steady state */
#define BNI_NEEDS_CONTINUOUS 0x010U    /* measured levels: data that came as 0/1 will not do */
#define BNI_NEEDS_BINARY 0x020U        /* data->bits */
#define BNI_NEEDS_COMPLETE_DATA 0x040U /* no missing value */
#define BNI_NEEDS_PRIOR 0x080U         /* in->prior */
#define BNI_NEEDS_STRUCTURE 0x100U     /* in->model, with edges */
#define BNI_NEEDS_RULES 0x200U         /* in->model, with rules */
#define BNI_NEEDS_REFERENCE 0x400U     /* in->reference */

/* What a plugin gives. */
#define BNI_YIELDS_RULES 0x01U
#define BNI_YIELDS_EDGE_SCORES 0x02U
#define BNI_YIELDS_STRUCTURE 0x04U /* edges of which it marks some as selected */
#define BNI_YIELDS_ENSEMBLE 0x08U  /* alternative rules, or several networks */
#define BNI_YIELDS_DATA 0x10U
#define BNI_YIELDS_VALUES 0x20U
#define BNI_YIELDS_ATTRACTORS 0x40U

/* ---- Data ---- */

#define BNI_SERIES_TIME 0U       /* consecutive samples are steps */
#define BNI_SERIES_STEADY 1U     /* one sample: a steady state, or a cell without an order */
#define BNI_SERIES_PSEUDOTIME 2U /* different cells in order along a branch */

typedef struct bni_series {
    uint32_t first_sample; /* series follow one another and cover all samples */
    uint32_t sample_count;
    uint32_t kind;
    uint32_t base; /* the series that is this one's wild type, or BNI_NONE */
    uint32_t first_perturbation;
    uint32_t perturbation_count;
    uint32_t group; /* replicates share a group, and so a fold; else BNI_NONE */
    uint32_t reserved;
} bni_series;

#define BNI_KNOCKOUT 0U
#define BNI_KNOCKDOWN 1U /* level: the share of transcription that is left */
#define BNI_OVEREXPRESSION 2U
#define BNI_SHIFT 3U /* level: the change of basal activity */

typedef struct bni_perturbation {
    uint32_t gene;
    uint32_t kind;
    double level;
    double start; /* acts from this time up to, but not at, `end`; either may be infinite */
    double end;
} bni_perturbation;

#define BNI_DATA_WAS_BINARY 0x1U /* the values came as 0 and 1 */

/* Expression data, gene by gene. For a simulator it is the design. Absent parts are NULL. */
typedef struct bni_data {
    uint32_t struct_size;
    uint32_t flags;
    uint32_t gene_count;
    uint32_t sample_count;
    uint32_t series_count;
    uint32_t perturbation_count;
    const char* const* gene_names;
    const char* const* sample_names;
    const bni_series* series;
    const bni_perturbation* perturbations;
    const double* times;   /* per sample; they rise within a series */
    const double* weights; /* per sample; a transition has the weight of its later sample */
    const double* values;  /* values[gene * value_stride + sample]; missing is NaN */
    const uint64_t* bits;  /* the column of a gene starts at gene * word_stride, 64-byte aligned */
    const uint64_t* known; /* laid out as bits, and present with them; an unknown bit is 0 */
    uint64_t value_stride;
    uint64_t word_stride;
} bni_data;

#define BNI_SPLIT_CONSTANT 0x1U   /* the gene has one value, or none */
#define BNI_SPLIT_UNRELIABLE 0x2U /* its values do not fall into two groups */

/* How a binariser split one gene. */
typedef struct bni_split {
    uint32_t gene;
    uint32_t flags;
    double threshold; /* 1 lies above it; NaN where no single threshold exists */
    double quality;   /* from 0 (no split) to 1 (two clean groups) */
} bni_split;

/* ---- Models ---- */

#define BNI_SIGN_UNKNOWN 0
#define BNI_SIGN_POSITIVE 1
#define BNI_SIGN_NEGATIVE (-1)
#define BNI_SIGN_DUAL 2

#define BNI_NODE_CONSTANT 0U /* value: 0 or 1 */
#define BNI_NODE_INPUT 1U    /* value: a position in the rule's regulators */
#define BNI_NODE_AND 2U
#define BNI_NODE_OR 3U
#define BNI_NODE_XOR 4U
/* True if the true operands' weights sum to `value` or more. Words: a signed weight each. */
#define BNI_NODE_THRESHOLD 5U
/* Words: a bit column with the output for each pattern; operand 0 is its lowest bit. */
#define BNI_NODE_TABLE 6U
/* A partial table of `value` rows. The last operand is the fallback for patterns without a row,
 * and the k others form the key. Words: the keys, of (k + 63) / 64 words each, in rising
 * lexicographic order; then a bit column with the outputs. */
#define BNI_NODE_ROWS 7U
#define BNI_MAX_TABLE_INPUTS 16U

typedef struct bni_node {
    uint32_t operation;
    uint32_t first_operand;
    uint32_t operand_count;
    uint32_t first_word;
    int64_t value;
} bni_node;

/* A gene's update function. A gene without a rule is unresolved, which differs from a constant;
 * it simulates as 0. Several rules for one target and member are weighted alternatives. */
typedef struct bni_rule {
    uint32_t target;
    uint32_t member; /* the network of an ensemble that it belongs to; 0 is the model itself */
    uint32_t regulator_count;
    uint32_t node_count;
    uint32_t operand_count;
    uint32_t word_count;
    double weight;              /* among the alternatives; 0 reads as 1 */
    const uint32_t* regulators; /* distinct genes: the rule's edges */
    const int32_t* signs;       /* per regulator, or NULL to have them derived */
    const bni_node* nodes;      /* operands come before their users; the last node is the root */
    const uint32_t* operands;   /* a node's index times two, plus one if it is negated */
    const uint64_t* words;
} bni_rule;

#define BNI_EDGE_SELECTED 0x1U  /* an edge of the network, and not only of the ranking */
#define BNI_EDGE_REQUIRED 0x2U  /* in a prior */
#define BNI_EDGE_FORBIDDEN 0x4U /* in a prior */

typedef struct bni_edge {
    uint32_t regulator;
    uint32_t target;
    double score; /* higher is surer; in a prior, a weight from 0 to 1 */
    int32_t sign;
    uint32_t flags;
} bni_edge;

#define BNI_MODEL_RANKING_ONLY 0x1U /* no cut-off has been made, so no edge is selected */
#define BNI_MODEL_LISTED_PAIRS 0x2U /* a reference that is silent on the pairs it does not list */

/* Rules, edges, or both. It has the genes of the data that it comes with, in their order. */
typedef struct bni_model {
    uint32_t struct_size;
    uint32_t flags;
    uint32_t gene_count;
    uint32_t member_count; /* 0 unless the model is an ensemble of networks */
    uint64_t rule_count;
    uint64_t edge_count;
    const char* const* gene_names;
    const bni_rule* rules; /* by member, target and falling weight */
    const bni_edge* edges; /* best first; the selected ones are those of the rules, if any */
    const double* member_weights;
} bni_model;

/* ---- Inputs and results ---- */

#define BNI_ITEM_NUMBER 0U   /* one double; NaN where it does not apply */
#define BNI_ITEM_ARRAY 1U    /* `count` doubles */
#define BNI_ITEM_LABEL 2U    /* `count` bytes of text that qualify the numbers */
#define BNI_ITEM_DOCUMENT 3U /* `count` bytes that the host stores and passes on unread */

typedef struct bni_item {
    const char* name; /* letters, digits, '_', '-' and '.' */
    uint32_t type;
    uint32_t reserved;
    uint64_t count;
    const void* content;
} bni_item;

typedef struct bni_attractor {
    const uint64_t* states; /* one bit column over the genes per state, back to back */
    uint64_t state_count;   /* the states listed */
    double size;            /* the states that it has; NaN if unknown */
    double basin;           /* the share of starting states that reach it; NaN if unknown */
} bni_attractor;

/* What run() works on. Absent parts are NULL. */
typedef struct bni_inputs {
    uint32_t struct_size;
    uint32_t wanted; /* simulators: BNI_YIELDS_DATA or BNI_YIELDS_ATTRACTORS */
    uint32_t regulator_count;
    uint32_t item_count;
    const bni_data* data;
    const bni_data* training;      /* metrics: what the model was fitted on, for baselines */
    const uint64_t* training_mask; /* binarisers: the samples to fit on; NULL means all */
    const bni_model* model;        /* to simulate or score, to fit rules on, or to extract from */
    const bni_model* prior;
    const bni_model* reference; /* the gold standard; an inference method never gets it */
    const uint32_t* regulators; /* in rising order, the only genes that may regulate others */
    const bni_item* items;      /* the documents of earlier stages */
} bni_inputs;

/* The result of invoke(). */
typedef struct bni_output {
    uint32_t struct_size;
    uint32_t split_count;
    uint64_t item_count;
    uint64_t attractor_count;
    const bni_model* model;
    const bni_data* data;
    const bni_split* splits;
    const bni_item* items;
    const bni_attractor* attractors;
} bni_output;

/* ---- The host ---- */

typedef struct bni_call bni_call;     /* one run: its parameters, random key and threads */
typedef struct bni_result bni_result; /* where the run's results go */

typedef struct bni_host {
    uint32_t struct_size;
    uint32_t abi;
    /* NULL if the host does not know the id, which has the form "bni.name/1". */
    const void* (*get_extension)(const char* id);

    /* A declared parameter, checked and with its default filled in. A boolean is 0 or 1. */
    int32_t (*get_integer)(bni_call* call, const char* name, int64_t* value);
    int32_t (*get_real)(bni_call* call, const char* name, double* value);
    int32_t (*get_text)(bni_call* call, const char* name, const char** value);

    /* Gives the reason for the status that this thread is about to return. A host function that
     * fails has set its own, so passing its status on is enough. */
    void (*set_error)(bni_call* call, const char* message);
    /* Tells the user something now, and keeps it with the result. */
    void (*note)(bni_call* call, const char* message);
    /* Reports progress (none if total is 0) and answers 1 if the run should stop. The results so
     * far are then kept, marked partial. */
    int32_t (*progress)(bni_call* call, uint64_t done, uint64_t total);
    /* Calls body for each index below count and waits. It nests. The status and message are those
     * of the lowest index that fails. */
    int32_t (*parallel_for)(bni_call* call, uint64_t count,
                            int32_t (*body)(void* user, uint64_t index), void* user);
    /* Writes `count` words of a random stream, from word `position` on. Number streams by work
     * item, never by thread, and results will not depend on the threads. */
    void (*random)(bni_call* call, uint64_t stream, uint64_t position, uint64_t* words,
                   uint64_t count);
    /* Runs the plugin that the parameter `slot` names, with random streams of its own for each
     * `stream`. On success *output is valid until release(), or until run() returns. */
    int32_t (*invoke)(bni_call* call, const char* slot, const bni_inputs* in, uint64_t stream,
                      const bni_output** output);
    void (*release)(bni_call* call, const bni_output* output);

    /* Builders. They check and copy, and the host sorts, so the order of calls does not matter,
     * except among items and among alternatives of equal weight. */
    /* For a result whose genes are not those of the inputs. Call it first. */
    int32_t (*set_genes)(bni_result* out, const char* const* names, uint32_t count);
    int32_t (*add_rule)(bni_result* out, const bni_rule* rule);
    int32_t (*add_edges)(bni_result* out, const bni_edge* edges, uint64_t count);
    int32_t (*set_members)(bni_result* out, const double* weights, uint32_t count);
    /* A binariser labels every sample of every gene. `known` may be NULL; a missing value stays
     * missing in any case. */
    int32_t (*add_split)(bni_result* out, const bni_split* split, const uint64_t* bits,
                         const uint64_t* known);
    /* Values that are all 0, 1 or missing need no bits: the host derives them. */
    int32_t (*set_data)(bni_result* out, const bni_data* data);
    int32_t (*add_attractor)(bni_result* out, const bni_attractor* attractor);
    int32_t (*add_item)(bni_result* out, const bni_item* item);
} bni_host;

/* ---- The plugin ---- */

#define BNI_PARAMETER_INTEGER 0U
#define BNI_PARAMETER_REAL 1U
#define BNI_PARAMETER_BOOLEAN 2U
#define BNI_PARAMETER_TEXT 3U
#define BNI_PARAMETER_CHOICE 4U /* choices: the allowed words, separated by spaces */
/* A slot for invoke(). choices: the kind. default_text: an id, then any settings. */
#define BNI_PARAMETER_PLUGIN 5U

typedef struct bni_parameter {
    const char* name; /* lower-case letters, digits and '_' */
    const char* help;
    uint32_t type;
    uint32_t reserved;
    double default_number;
    double minimum;
    double maximum;
    const char* default_text;
    const char* choices;
} bni_parameter;

/* Named settings, which users choose with preset=NAME. */
typedef struct bni_preset {
    const char* name;
    const char* help;
    const char* settings; /* "key=value key=value" */
} bni_preset;

typedef struct bni_plugin {
    uint32_t struct_size;
    uint32_t abi;   /* the major version, and the lowest minor version that it needs */
    const char* id; /* letters, digits, '-' and '_' */
    const char* version;
    const char* kind;
    const char* summary;  /* one line */
    const char* citation; /* the paper to cite, or NULL */
    uint32_t needs;
    uint32_t uses; /* BNI_NEEDS_PRIOR or BNI_NEEDS_STRUCTURE, if it honours one that is given */
    uint32_t yields;
    uint32_t parameter_count;
    uint32_t preset_count;
    uint32_t reserved;
    const bni_parameter* parameters;
    const bni_preset* presets;
    const void* (*get_extension)(const char* id); /* may be NULL */
    int32_t (*run)(const bni_host* host, bni_call* call, const bni_inputs* in, bni_result* out);
} bni_plugin;

/* The library's only export: its plugins for index 0, 1, ..., and then NULL. */
BNI_EXPORT const bni_plugin* bni_plugin_entry(uint32_t host_abi, uint32_t index);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */
#endif
