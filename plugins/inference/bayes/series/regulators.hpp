// What is known about each regulator from its own course and from its targets so far.
#pragma once

#include "explanation.hpp"

namespace bni::bayes::series {

/// A target never hears its own testimony back: whatever it is told about a regulator comes from
/// that regulator's course and from its other targets.
class Regulators {
public:
    /// Borrows the courses.
    Regulators(const Call& call, const Courses& courses, const Kinetics& kinetics);

    /// Of each gene, for a target that has not testified about it.
    [[nodiscard]] std::span<const Responses> responses() const { return responses_; }

    /// Corrects the proteins by what the explanations leave unexplained, and counts the signs.
    void hear(const Call& call, std::span<const Explanation> explanations);

    /// The candidates' inputs for one target, in the order of a CandidateLayout.
    struct Offer {
        std::vector<const float*> inputs;
        std::vector<float> activator_bias;
        std::vector<Responses> private_responses;
    };
    [[nodiscard]] Offer offer(Gene target, Genes candidates) const;

    /// gains[c] += the gain in log evidence from adding a candidate to the target's links. It needs
    /// no products among the candidates, so they may be many.
    void add_gains(Gene target, const Filter& filter, std::span<const Link> links, Genes candidates,
                   std::span<float> gains) const;

private:
    struct Witness {
        Link link;
        float sign = 0;
        Testimony testimony;
    };
    struct Record {
        Testimony testimony;
        float targets = 0;
        float signs = 0;

        void add(const Witness& witness, float direction);
    };

    [[nodiscard]] std::vector<Witness> question(Gene target, const Explanation& explanation) const;
    [[nodiscard]] Responses responses_given(Gene gene, const Record& record) const;

    const Courses* courses_;
    Kinetics kinetics_;
    std::vector<Protein> proteins_;
    std::vector<Responses> responses_;
    std::vector<Record> records_;
    std::vector<std::vector<Witness>> witnesses_;  ///< per target
};

}  // namespace bni::bayes::series
