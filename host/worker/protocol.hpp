// The messages between the host and a worker. Both come from one build, so there are no versions.
#pragma once

#include <bni/boundary.hpp>

#include "runtime/execute.hpp"

namespace bni {

/// The descriptor on which a worker finds its socket.
inline constexpr int worker_socket = 3;

enum class MessageType : std::uint64_t {
    scan,      ///< to the worker: a library's path
    job,       ///< to the worker
    note,      ///< from here on, to the host: text
    progress,  ///< a share, as text
    plugins,   ///< ends a scan
    result,    ///< ends a job
    refusal,   ///< ends a job whose input or parameters do not fit: text
    failure,   ///< ends either: text
};

struct Message {
    MessageType type = MessageType::failure;
    std::string body;
};

/// False if the other side has gone.
bool send_message(int socket, const Message& message);
/// Blocks. Empty if the other side has gone.
[[nodiscard]] std::optional<Message> receive_message(int socket);

struct ReceivedJob {
    Configured plugin;
    boundary::OwnedInputs inputs;
    std::uint64_t key = 0;
    unsigned threads = 1;
    bool stopped = false;
};

/// The scan of one library, as it is cached.
struct ScannedLibrary {
    std::string stamp;  ///< changes whenever the file does
    std::vector<PluginInfo> plugins;
    std::string fault;
};

[[nodiscard]] std::string encode(const Job& job);
[[nodiscard]] std::string encode(const Result& result);
[[nodiscard]] std::string encode(const std::vector<ScannedLibrary>& libraries);
[[nodiscard]] ReceivedJob decode_job(std::string bytes);
[[nodiscard]] Result decode_result(std::string bytes);
[[nodiscard]] std::vector<ScannedLibrary> decode_libraries(std::string bytes);

}  // namespace bni
