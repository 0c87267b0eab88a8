// A gene is on above a point between its lowest and its highest training value.
#include <bni/plugin.hpp>

constexpr auto height =
    bni::real_parameter("height", 0.5, {0, 1}, "The threshold within the range");

static void binarise(bni::Call& call) {
    const bni::BitColumn training = call.inputs().training_mask;
    call.for_each(call.data().gene_count(), [&](bni::GeneIndex gene) {
        const std::span<const double> levels = call.data().levels(gene);
        double low = bni::infinity;
        double high = -bni::infinity;
        for (std::size_t i = 0; i < levels.size(); ++i) {
            if (std::isnan(levels[i]) || !(training.empty() || bni::bit_at(training, i))) continue;
            low = std::min(low, levels[i]);
            high = std::max(high, levels[i]);
        }
        const double threshold = low + call.get(height) * (high - low);
        std::vector<bni::Word> bits(bni::words_for(levels.size()));
        for (std::size_t i = 0; i < levels.size(); ++i)
            bni::set_bit(bits, i, levels[i] > threshold);
        call.add_split({gene, low < high ? 0 : BNI_SPLIT_CONSTANT, threshold, bni::missing}, bits);
    });
}

BNI_PLUGIN(.id = "my-plugin", .kind = BNI_KIND_BINARISER, .summary = "Splits each gene's range",
           .yields = BNI_YIELDS_DATA, .parameters = {height}, .run = binarise)
