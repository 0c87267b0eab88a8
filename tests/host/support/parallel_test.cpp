#include "support/parallel.hpp"

#include "support/harness.hpp"

namespace bni::parallel_test {

TEST(AppendEach, GivesTheTextOfAPlainLoop) {
    const auto write = [](std::string& part, std::size_t index) {
        part.append(std::to_string(index)) += ' ';
    };
    // With many cells to an index, few indices make several parts and rounds.
    for (const std::size_t cells : {0, 1, 20'000, 1'000'000}) {
        for (const std::size_t count : {0, 1, 32, 33, 300}) {
            std::string plain = "head ";
            std::string text = plain;
            for (std::size_t index = 0; index < count; ++index) write(plain, index);
            with_threads(3, [&] { append_each(text, count, cells, write); });
            EXPECT_EQ(text, plain);
        }
    }
}

}  // namespace bni::parallel_test
