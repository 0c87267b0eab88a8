// Runs a plugin in this process, and serves the host's side of the ABI to it.
#pragma once

#include <bni/result.hpp>

#include <atomic>
#include <functional>

#include "plugins/plugin_info.hpp"

namespace bni {

/// Hears from a run while it lasts, from one thread at a time. Either may be empty.
struct Listener {
    std::function<void(const std::string& message)> note;
    std::function<void(double share_done)> progress;
};

struct Job {
    const Configured* plugin = nullptr;
    Inputs inputs;
    std::uint64_t key = 0;  ///< of the random streams
    unsigned threads = 1;
    bool stopped = false;  ///< asked to stop from the start, to test that it does
};

/// A run that `stop` cut short returns a partial result. A failure is thrown as bni::Error, with a
/// message that names the plugin and its library.
[[nodiscard]] Result execute(const Job& job, const Listener& listener,
                             const std::atomic<bool>& stop);

/// Words of a Philox4x64-10 stream.
void random_words(std::uint64_t key, std::uint64_t stream, std::uint64_t position,
                  std::span<Word> words);

}  // namespace bni
