// bni-worker: the process in which plugins are scanned and run, so that their faults stay there.
#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>
#include <bni/error.hpp>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <thread>

#include "runtime/library.hpp"
#include "worker/protocol.hpp"

namespace bni {
namespace {

std::atomic<bool> stop_requested = false;

/// Ends this process and any that it started once the host has gone, even by SIGKILL.
void follow_host(const std::string& scratch) {
    pollfd hangup{worker_socket, POLLRDHUP, 0};
    while (poll(&hangup, 1, -1) < 0) continue;
    std::error_code ignored;
    std::filesystem::remove_all(scratch, ignored);
    kill(-getpid(), SIGKILL);
}

Message answer(Message request) {
    if (request.type == MessageType::scan) {
        return {MessageType::plugins,
                encode({ScannedLibrary{"", describe_library(request.body), ""}})};
    }
    const ReceivedJob job = decode_job(std::move(request.body));
    const Listener listener{
        [](const std::string& note) {
            send_message(worker_socket, {MessageType::note, note});
        },
        [](double share) {
            send_message(worker_socket, {MessageType::progress, fmt::format("{:.9f}", share)});
        }};
    const Result result =
        execute({&job.plugin, job.inputs.borrow(), job.key, job.threads, job.stopped}, listener,
                stop_requested);
    return {MessageType::result, encode(result)};
}

int serve(const std::string& scratch) {
    if (isfdtype(worker_socket, S_IFSOCK) != 1 || fcntl(worker_socket, F_SETFD, FD_CLOEXEC) != 0) {
        fmt::print(stderr, "bni-worker is started by bni, and has no use of its own\n");
        return 2;
    }
    // When the machine runs out of memory, the kernel should end a worker and not the host.
    std::ofstream("/proc/self/oom_score_adj") << 1000;
    std::signal(SIGTERM, [](int /*signal*/) { stop_requested = true; });
    if (!scratch.empty()) setenv("TMPDIR", scratch.c_str(), 1);
    std::thread follower(follow_host, scratch);
    while (std::optional<Message> request = receive_message(worker_socket)) {
        Message reply;
        const std::int32_t status = status_of([&] { reply = answer(std::move(*request)); },
                                              [&](const char* message) { reply.body = message; });
        if (status == BNI_UNSUPPORTED_INPUT || status == BNI_BAD_PARAMETER)
            reply.type = MessageType::refusal;
        std::fflush(stdout);
        send_message(worker_socket, reply);
    }
    follower.join();
    return 0;
}

}  // namespace
}  // namespace bni

int main(int argc, char** argv) { return bni::serve(argc == 2 ? argv[1] : ""); }
