#include "study/crew.hpp"

#include <mutex>
#include <thread>

#include "support/system.hpp"

namespace bni {

void share_work(std::size_t count, const CrewOptions& options,
                const std::function<void(Runner&, std::size_t)>& work) {
    const auto runners = static_cast<unsigned>(std::min<std::size_t>(options.threads, count));
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::exception_ptr failure;
    std::size_t failed_at = count;
    const auto serve = [&](unsigned threads) {
        Runner runner;
        runner.threads = threads;
        runner.in_process = options.in_process;
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                if (interrupted()) throw RunFailure(RunFailure::Kind::interrupted, "interrupted");
                work(runner, index);
            } catch (...) {
                next = count;
                const std::lock_guard lock(mutex);
                if (index > failed_at) return;
                failed_at = index;
                failure = std::current_exception();
            }
        }
    };
    {
        // These threads mostly wait for their workers, so they are not from a computing pool.
        std::vector<std::jthread> threads;
        for (unsigned i = 0; i < runners; ++i)
            threads.emplace_back(serve, (options.threads + i) / runners);
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace bni
