// Each gene copies, or opposes, the one regulator that predicts it best.
#include <bni/candidates.hpp>
#include <bni/plugin.hpp>
#include <bni/transitions.hpp>

constexpr auto self = bni::boolean_parameter("self", false, "Let a gene regulate itself");

static void infer(bni::Call& call) {
    const bni::Transitions steps(call.data());
    const bni::Candidates candidates(call.inputs());
    call.for_each(call.data().gene_count(), [&](bni::GeneIndex target) {
        bni::Rule best = bni::constant_rule(target, false);
        long best_lead = 0;
        for (const bni::GeneIndex gene : candidates.of(target, call.get(self))) {
            long lead = 0;  // agreements less disagreements, counted 64 steps at a time
            for (std::size_t w = 0; w < bni::words_for(steps.count()); ++w) {
                const bni::Word known = steps.usable[target][w] & steps.before_known[gene][w];
                const bni::Word differ = steps.before[gene][w] ^ steps.after[target][w];
                lead += std::popcount(known & ~differ) - std::popcount(known & differ);
            }
            if (std::abs(lead) > best_lead) best = bni::copy_rule(target, gene, lead > 0);
            best_lead = std::max(best_lead, std::abs(lead));
        }
        call.add_rule(best);
    });
}

BNI_PLUGIN(.id = "my-plugin", .summary = "The best single regulator of each gene",
           .needs = BNI_NEEDS_TIME_SERIES | BNI_NEEDS_BINARY, .yields = BNI_YIELDS_RULES,
           .parameters = {self}, .run = infer)
