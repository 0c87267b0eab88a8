// Large buffers without a page fault for every 4 KiB.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>

namespace bni {

/// reserve() for a vector or string that is about to be filled. Page faults would otherwise take a
/// quarter of the time to load a large table.
template <class Buffer>
void reserve_huge(Buffer& buffer, std::size_t count) {
    constexpr std::size_t huge_page = std::size_t{2} << 20U;
    buffer.reserve(count);
    void* start = buffer.data();
    std::size_t bytes = buffer.capacity() * sizeof(typename Buffer::value_type);
    if (std::align(huge_page, huge_page, start, bytes) != nullptr) {
        madvise(start, bytes - bytes % huge_page, MADV_HUGEPAGE);
    }
}

}  // namespace bni
