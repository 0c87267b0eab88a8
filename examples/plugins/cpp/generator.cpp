// A ring in which each gene activates or represses the next.
#include <bni/plugin.hpp>

constexpr auto genes = bni::count_parameter("genes", 10, {2, 100000}, "The size of the network");

static void generate(bni::Call& call) {
    std::vector<std::string> names;
    while (names.size() < call.get(genes)) names.push_back("G" + std::to_string(names.size() + 1));
    call.set_genes(names);
    bni::Random random = call.random(0);
    for (bni::GeneIndex gene = 0; gene < names.size(); ++gene) {
        call.add_rule(bni::copy_rule((gene + 1) % names.size(), gene, random.coin()));
    }
}

BNI_PLUGIN(.id = "my-plugin", .kind = BNI_KIND_GENERATOR, .summary = "A ring with random signs",
           .yields = BNI_YIELDS_RULES, .parameters = {genes}, .run = generate)
