// Genes for the binarisers' tests.
#pragma once

#include <bni/error.hpp>

#include "support/harness.hpp"

namespace bni::binariser_samples {

using Genes = std::vector<std::vector<double>>;

/// Small genes whose results come from BoolNet 2.1.7 and Binarize 1.3.2.
inline const Genes examples{{0.22, 0.29, 0.10, 0.13, 0.80, 0.90, 0.24, 0.85, 0.81, 0.50},
                            {1, 2, 4, 7, 11, 16, 22, 29, 37, 60},
                            {5.0, 0.1, 5.3, 2.0, 5.1, 9.0, 0.4, 5.6, 3.1, 5.2, 7.4, 4.9}};

inline Result binarise(const std::string& plugin, const Genes& genes,
                       test::RunOptions options = {}) {
    const Data data = test::level_series(genes);
    return test::run_plugin(plugin, {.data = &data}, options);
}

/// "01?0", with ? for a missing label.
inline std::string labels(const Result& result, GeneIndex gene = 0) {
    std::string text = test::bit_string(result.data.bits[gene], result.data.bits.length);
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!bit_at(result.data.known[gene], i)) text[i] = '?';
    }
    return text;
}

/// Standard normal levels, of which every `period`-th is raised by `distance`.
inline std::vector<double> two_groups(std::size_t size, double distance, Random& random,
                                      std::size_t period = 2) {
    std::vector<double> levels(size);
    for (std::size_t i = 0; i < size; ++i) {
        levels[i] = random.normal() + (i % period == 0 ? distance : 0);
    }
    return levels;
}

inline std::vector<double> sorted(std::vector<double> levels) {
    std::sort(levels.begin(), levels.end());
    return levels;
}

}  // namespace bni::binariser_samples
