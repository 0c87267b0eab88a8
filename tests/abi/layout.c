/* The layout of ABI version 1 on 64-bit Linux. This file only has to compile: a line may be added
 * for a new field, and none may change. */
#include <bni/plugin.h>
#include <stddef.h>

#define AT(type, field, offset) _Static_assert(offsetof(type, field) == (offset), #field " moved")
#define HAS_SIZE(type, size) _Static_assert(sizeof(type) == (size), #type " is an array element")
#define GROWS_FROM(type, size) _Static_assert(sizeof(type) >= (size), #type " shrank")

HAS_SIZE(bni_series, 32);
AT(bni_series, first_sample, 0);
AT(bni_series, sample_count, 4);
AT(bni_series, kind, 8);
AT(bni_series, base, 12);
AT(bni_series, first_perturbation, 16);
AT(bni_series, perturbation_count, 20);
AT(bni_series, group, 24);
AT(bni_series, reserved, 28);

HAS_SIZE(bni_perturbation, 32);
AT(bni_perturbation, gene, 0);
AT(bni_perturbation, kind, 4);
AT(bni_perturbation, level, 8);
AT(bni_perturbation, start, 16);
AT(bni_perturbation, end, 24);

GROWS_FROM(bni_data, 112);
AT(bni_data, struct_size, 0);
AT(bni_data, flags, 4);
AT(bni_data, gene_count, 8);
AT(bni_data, sample_count, 12);
AT(bni_data, series_count, 16);
AT(bni_data, perturbation_count, 20);
AT(bni_data, gene_names, 24);
AT(bni_data, sample_names, 32);
AT(bni_data, series, 40);
AT(bni_data, perturbations, 48);
AT(bni_data, times, 56);
AT(bni_data, weights, 64);
AT(bni_data, values, 72);
AT(bni_data, bits, 80);
AT(bni_data, known, 88);
AT(bni_data, value_stride, 96);
AT(bni_data, word_stride, 104);

HAS_SIZE(bni_split, 24);
AT(bni_split, gene, 0);
AT(bni_split, flags, 4);
AT(bni_split, threshold, 8);
AT(bni_split, quality, 16);

HAS_SIZE(bni_node, 24);
AT(bni_node, operation, 0);
AT(bni_node, first_operand, 4);
AT(bni_node, operand_count, 8);
AT(bni_node, first_word, 12);
AT(bni_node, value, 16);

HAS_SIZE(bni_rule, 72);
AT(bni_rule, target, 0);
AT(bni_rule, member, 4);
AT(bni_rule, regulator_count, 8);
AT(bni_rule, node_count, 12);
AT(bni_rule, operand_count, 16);
AT(bni_rule, word_count, 20);
AT(bni_rule, weight, 24);
AT(bni_rule, regulators, 32);
AT(bni_rule, signs, 40);
AT(bni_rule, nodes, 48);
AT(bni_rule, operands, 56);
AT(bni_rule, words, 64);

HAS_SIZE(bni_edge, 24);
AT(bni_edge, regulator, 0);
AT(bni_edge, target, 4);
AT(bni_edge, score, 8);
AT(bni_edge, sign, 16);
AT(bni_edge, flags, 20);

GROWS_FROM(bni_model, 64);
AT(bni_model, struct_size, 0);
AT(bni_model, flags, 4);
AT(bni_model, gene_count, 8);
AT(bni_model, member_count, 12);
AT(bni_model, rule_count, 16);
AT(bni_model, edge_count, 24);
AT(bni_model, gene_names, 32);
AT(bni_model, rules, 40);
AT(bni_model, edges, 48);
AT(bni_model, member_weights, 56);

HAS_SIZE(bni_item, 32);
AT(bni_item, name, 0);
AT(bni_item, type, 8);
AT(bni_item, reserved, 12);
AT(bni_item, count, 16);
AT(bni_item, content, 24);

HAS_SIZE(bni_attractor, 32);
AT(bni_attractor, states, 0);
AT(bni_attractor, state_count, 8);
AT(bni_attractor, size, 16);
AT(bni_attractor, basin, 24);

GROWS_FROM(bni_inputs, 80);
AT(bni_inputs, struct_size, 0);
AT(bni_inputs, wanted, 4);
AT(bni_inputs, regulator_count, 8);
AT(bni_inputs, item_count, 12);
AT(bni_inputs, data, 16);
AT(bni_inputs, training, 24);
AT(bni_inputs, training_mask, 32);
AT(bni_inputs, model, 40);
AT(bni_inputs, prior, 48);
AT(bni_inputs, reference, 56);
AT(bni_inputs, regulators, 64);
AT(bni_inputs, items, 72);

GROWS_FROM(bni_output, 64);
AT(bni_output, struct_size, 0);
AT(bni_output, split_count, 4);
AT(bni_output, item_count, 8);
AT(bni_output, attractor_count, 16);
AT(bni_output, model, 24);
AT(bni_output, data, 32);
AT(bni_output, splits, 40);
AT(bni_output, items, 48);
AT(bni_output, attractors, 56);

GROWS_FROM(bni_host, 160);
AT(bni_host, struct_size, 0);
AT(bni_host, abi, 4);
AT(bni_host, get_extension, 8);
AT(bni_host, get_integer, 16);
AT(bni_host, get_real, 24);
AT(bni_host, get_text, 32);
AT(bni_host, set_error, 40);
AT(bni_host, note, 48);
AT(bni_host, progress, 56);
AT(bni_host, parallel_for, 64);
AT(bni_host, random, 72);
AT(bni_host, invoke, 80);
AT(bni_host, release, 88);
AT(bni_host, set_genes, 96);
AT(bni_host, add_rule, 104);
AT(bni_host, add_edges, 112);
AT(bni_host, set_members, 120);
AT(bni_host, add_split, 128);
AT(bni_host, set_data, 136);
AT(bni_host, add_attractor, 144);
AT(bni_host, add_item, 152);

HAS_SIZE(bni_parameter, 64);
AT(bni_parameter, name, 0);
AT(bni_parameter, help, 8);
AT(bni_parameter, type, 16);
AT(bni_parameter, reserved, 20);
AT(bni_parameter, default_number, 24);
AT(bni_parameter, minimum, 32);
AT(bni_parameter, maximum, 40);
AT(bni_parameter, default_text, 48);
AT(bni_parameter, choices, 56);

HAS_SIZE(bni_preset, 24);
AT(bni_preset, name, 0);
AT(bni_preset, help, 8);
AT(bni_preset, settings, 16);

GROWS_FROM(bni_plugin, 104);
AT(bni_plugin, struct_size, 0);
AT(bni_plugin, abi, 4);
AT(bni_plugin, id, 8);
AT(bni_plugin, version, 16);
AT(bni_plugin, kind, 24);
AT(bni_plugin, summary, 32);
AT(bni_plugin, citation, 40);
AT(bni_plugin, needs, 48);
AT(bni_plugin, uses, 52);
AT(bni_plugin, yields, 56);
AT(bni_plugin, parameter_count, 60);
AT(bni_plugin, preset_count, 64);
AT(bni_plugin, reserved, 68);
AT(bni_plugin, parameters, 72);
AT(bni_plugin, presets, 80);
AT(bni_plugin, get_extension, 88);
AT(bni_plugin, run, 96);
