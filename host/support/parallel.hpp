// The threads of this process.
#pragma once

#include <bni/model.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

namespace bni {

/// While it lasts, the process runs its loops on no more than this many threads.
using ThreadLimit = std::shared_ptr<const void>;
[[nodiscard]] ThreadLimit limit_threads(unsigned threads);

/// Gives the loops within `work` this many threads, even if there are fewer cores. For one thread
/// it starts no pool, and leaves it to the loops to stay whole.
void with_threads(unsigned threads, const std::function<void()>& work);

/// Calls body(first, end) on ranges of at most `grain` indices that cover those below `count`. It
/// nests, and passes on an exception.
void parallel_ranges(std::size_t count, std::size_t grain,
                     const std::function<void(std::size_t first, std::size_t end)>& body);

/// Sorts by ranks_before, on all the threads that with_threads() has given.
void parallel_sort_by_rank(std::vector<Edge>& edges);

/// Appends what write(part, index) appends to `part`, for each index below `count` in order. Each
/// index stands for about `cells` numbers or names; a long text is written on several threads.
void append_each(std::string& text, std::size_t count, std::size_t cells,
                 const std::function<void(std::string& part, std::size_t index)>& write);

}  // namespace bni
