// The stages that commands and studies share: check, binarise, infer and score.
#pragma once

#include "data/dataset.hpp"
#include "pipeline/runner.hpp"
#include "plugins/catalogue.hpp"

namespace bni {

inline constexpr const char* default_method = "bayes";
inline constexpr const char* default_binariser = "iterative-kmeans";
inline constexpr const char* default_simulator = "synchronous";
[[nodiscard]] inline std::vector<std::string> default_metrics() {
    return {"structure", "dynamics"};
}

/// What a data set offers a method, once it has been binarised.
[[nodiscard]] std::uint32_t offered_to_methods(const Dataset& dataset);

/// Refuses a method or its fitter before any work, with what is missing and which methods would
/// fit. Throws InputError.
void check_method(const Catalogue& catalogue, const Configured& method, std::uint32_t offered);

/// Fills in `bits` and `known`, with thresholds fitted on `training_mask` (empty: on all samples).
/// Data that has its bits already stays as it is, and has no splits.
std::vector<Split> binarise(Runner& runner, const Configured& binariser, Data& data,
                            BitColumn training_mask = {});

/// Labels data by the thresholds of an earlier fit, so that a model is tested on the scale that it
/// was trained on. False, with nothing changed, if a gene has no single threshold.
bool apply_thresholds(std::span<const Split> splits, Data& data);

/// The method and then its fitter, if any. Of `dataset` only the prior and the regulators are
/// passed on. The result is partial after Ctrl-C.
[[nodiscard]] Result infer(Runner& runner, const Configured& method, const Data& training,
                           const Dataset& dataset);

/// The items of all the metrics that the inputs suffice for.
[[nodiscard]] std::vector<Item> score(Runner& runner, std::span<const Configured> metrics,
                                      const Inputs& inputs);

}  // namespace bni
