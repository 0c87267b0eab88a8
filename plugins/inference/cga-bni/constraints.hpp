// The edges and paths that mutants demand of a network.
#pragma once

#include <bni/candidates.hpp>

namespace bni::cga {

/// Pearson's correlation of two genes' 0/1 values, over the steady states where both are known.
class Correlation {
public:
    explicit Correlation(const Data& data);

    /// 0 if either gene is constant.
    [[nodiscard]] double operator()(GeneIndex a, GeneIndex b) const;

private:
    BitMatrix bits_;
    BitMatrix known_;
    std::vector<double> ones_;  ///< per gene; empty if any value is unknown
};

struct Constraint {
    GeneIndex source = 0;
    GeneIndex target = 0;
    bool positive = true;
    double strength = 0;  ///< the size of the correlation
};

/// Both are in order of source and target.
struct Constraints {
    std::vector<Constraint> direct;    ///< each demands an edge
    std::vector<Constraint> indirect;  ///< each demands a path
    double beta = 0;
};

struct ConstraintRules {
    double alpha = 0.1;
    double beta = 0.5;  ///< 0 has it chosen from the data
    /// Whether a mutant counts even if the perturbed gene has the wild type's value.
    bool unchanged_mutants = false;
    /// Whether a direct constraint needs a correlation of its own sign.
    bool direct_must_agree = true;
};

/// Whether a series is a steady state with a wild type and a single perturbed gene.
[[nodiscard]] bool is_single_mutant(const Series& series);

[[nodiscard]] Constraints find_constraints(const Data& data, const Correlation& correlation,
                                           const Candidates& candidates, ConstraintRules rules);

}  // namespace bni::cga
