#include "support/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_sort.h>
#include <oneapi/tbb/task_arena.h>

#include <future>
#include <vector>

#include "support/huge_pages.hpp"

namespace bni {
namespace {

/// The thread sanitiser cannot see how a packaged oneTBB orders its tasks, and would report them
/// all. Under it, loops run on two plain threads.
#ifdef __SANITIZE_THREAD__
constexpr bool on_plain_threads = true;
#else
constexpr bool on_plain_threads = false;
#endif

}  // namespace

ThreadLimit limit_threads(unsigned threads) {
    return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                                 threads);
}

void with_threads(unsigned threads, const std::function<void()>& work) {
    if (threads == 1 || on_plain_threads) return work();
    // The arena alone would get no more threads than there are cores.
    const ThreadLimit limit = limit_threads(threads);
    tbb::task_arena(static_cast<int>(threads)).execute(work);
}

void parallel_ranges(std::size_t count, std::size_t grain,
                     const std::function<void(std::size_t, std::size_t)>& body) {
    if (count <= grain) return body(0, count);
    if (on_plain_threads) {
        const auto every_other = [&](std::size_t first) {
            for (; first < count; first += 2 * grain) body(first, std::min(count, first + grain));
        };
        std::future<void> odd = std::async(std::launch::async, every_other, grain);
        every_other(0);
        return odd.get();
    }
    // Without isolation a thread that waits for an inner loop would enter an outer body.
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_for(
            tbb::blocked_range<std::size_t>(0, count, grain),
            [&](const tbb::blocked_range<std::size_t>& range) { body(range.begin(), range.end()); },
            tbb::simple_partitioner());
    });
}

void parallel_sort_by_rank(std::vector<Edge>& edges) {
    if (on_plain_threads) return sort_by_rank(edges);
    tbb::this_task_arena::isolate([&] { tbb::parallel_sort(edges, ranks_before); });
}

void append_each(std::string& text, std::size_t count, std::size_t cells,
                 const std::function<void(std::string&, std::size_t)>& write) {
    constexpr std::size_t cells_per_part = 1U << 16U;
    // The parts are used again round after round, so they stay in the cache and the text is held
    // once.
    constexpr std::size_t parts_per_round = 32;
    const std::size_t per_part = 1 + cells_per_part / std::max<std::size_t>(cells, 1);
    std::vector<std::string> parts(parts_per_round);
    for (std::size_t done = 0; done < count;) {
        const std::size_t round = std::min(count - done, per_part * parts_per_round);
        const std::size_t used = (round + per_part - 1) / per_part;
        parallel_ranges(used, 1, [&](std::size_t number, std::size_t /*end*/) {
            // A local string, since neighbours in `parts` share a cache line.
            std::string part = std::move(parts[number]);
            part.clear();
            for (std::size_t i = number * per_part; i < std::min(round, (number + 1) * per_part);
                 ++i)
                write(part, done + i);
            parts[number] = std::move(part);
        });
        std::size_t bytes = 0;
        for (std::size_t number = 0; number < used; ++number) bytes += parts[number].size();
        if (done == 0 && used > 1) reserve_huge(text, text.size() + (bytes / round + 2) * count);
        for (std::size_t number = 0; number < used; ++number) text += parts[number];
        done += round;
    }
}

}  // namespace bni
