#include "steady_states.hpp"

namespace bni::btr_test {

using namespace test;
using testing::HasSubstr;

/// The states that asynchronous updates reach.
std::set<std::string> reachable(const Model& model, const std::string& initial) {
    SynchronousUpdate update(model);
    std::set<std::string> seen{initial};
    for (std::vector<std::string> open{initial}; !open.empty();) {
        const std::string state = open.back();
        open.pop_back();
        std::vector<Word> now;
        for (const char value : state) now.push_back(broadcast(value == '1'));
        std::vector<Word> next = now;
        update(now, next);
        for (std::size_t gene = 0; gene < state.size(); ++gene) {
            std::string successor = state;
            successor[gene] = next[gene] != 0 ? '1' : '0';
            if (seen.insert(successor).second) open.push_back(successor);
        }
    }
    return seen;
}

TEST(Btr, RecoversARingFromItsUnorderedStates) {
    // G0 = !G4, and each other gene follows the one before it. The reverse ring has the same ten
    // states, so one edge is forbidden to tell them apart.
    const std::vector<std::string> states{"10000", "01111", "11100", "00001", "11111",
                                          "00000", "11000", "00111", "11110", "00011"};
    const Data data = steady_states(states);
    Model prior{data.genes};
    prior.edges = {{1, 0, 0, BNI_SIGN_UNKNOWN, BNI_EDGE_FORBIDDEN}};
    const Model model = run_plugin("btr", {.data = &data, .prior = &prior}).model;
    EXPECT_THAT(reachable(model, states[0]), testing::UnorderedElementsAreArray(states));
    EXPECT_THAT(signed_edges(model),
                testing::UnorderedElementsAre("G4-G0", "G0+G1", "G1+G2", "G2+G3", "G3+G4"));
}

TEST(Btr, RecoversAnAndGate) {
    // G0 and G1 switch on, in any order, behind G4. Then G2 = G0 & G1, and G3 = G2.
    const std::vector<std::string> states{"00001", "10001", "01001", "11001", "11101", "11111"};
    std::vector<std::string> samples = states;
    samples.emplace_back("00000");
    const Data data = steady_states(samples);
    const Model model = run_plugin("btr self_loops=true", {.data = &data}).model;
    EXPECT_THAT(reachable(model, states[0]), testing::IsSupersetOf(states));
    EXPECT_THAT(signed_edges(model), testing::IsSupersetOf({"G0+G2", "G1+G2", "G2+G3"}));
}

TEST(Btr, ScoresAsWorkedOutOnPaper) {
    // G1 must follow G0, and G0 follows nothing, so 10 leads to 00, 11 and 01. State 10 takes its
    // own sample; of the three others 11 takes its own, and 00 and 01 return to their nearest, at a
    // distance of 1. So y = 2 / 4 / 2, and equal shares of zeros and ones add 1.
    const Data data = steady_states({"10", "11"});
    Model prior{data.genes};
    prior.edges = {{0, 1, 1, BNI_SIGN_POSITIVE, BNI_EDGE_REQUIRED},
                   {1, 0, 0, BNI_SIGN_UNKNOWN, BNI_EDGE_FORBIDDEN}};
    const Result result =
        run_plugin("btr preset=reference initial=first", {.data = &data, .prior = &prior});
    EXPECT_DOUBLE_EQ(result.number("score"), 1.25);
}

TEST(Btr, GivesTheSameModelOnAnyThreads) {
    Random random = seeded_random(1);
    const Data data = random_knockouts(7, 20, random);
    const std::string plugin = "btr effort=0.001";
    EXPECT_EQ(signed_edges(run_plugin(plugin, {.data = &data}).model),
              signed_edges(run_plugin(plugin, {.data = &data}, {.threads = 2}).model));
}

TEST(Btr, RefusesAStateSpaceThatItCannotHold) {
    const Data data = steady_states({std::string(50, '0'), std::string(50, '1')});
    EXPECT_THAT([&] { run_plugin("btr", {.data = &data}); },
                testing::ThrowsMessage<Error>(HasSubstr("2^50 states")));
}

}  // namespace bni::btr_test
