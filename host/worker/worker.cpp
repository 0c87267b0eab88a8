#include "worker/worker.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "support/installation.hpp"
#include "support/system.hpp"
#include "support/text.hpp"
#include "worker/protocol.hpp"

namespace bni {
namespace {

/// Unless the user tunes glibc, large blocks get huge pages: page faults would otherwise take up to
/// a quarter of a run on large data.
std::vector<char*> worker_environment() {
    static std::string tuning = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1";
    std::vector<char*> entries;
    for (char** entry = environ; *entry != nullptr; ++entry) entries.push_back(*entry);
    if (installation::environment("GLIBC_TUNABLES").empty()) entries.push_back(tuning.data());
    entries.push_back(nullptr);
    return entries;
}

}  // namespace

const char* RunFailure::status() const {
    constexpr std::array names{"failed",  "unsupported", "crashed",    "killed",
                               "timeout", "memory",      "interrupted"};
    return names[static_cast<std::size_t>(kind_)];
}

// Spawned and not forked: a fork of a process that has used its thread pool runs on one thread.
void Worker::start() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot connect to a worker");
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], worker_socket);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    // What a plugin prints must not get into the host's JSON.
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    // In a group of its own it misses the terminal's Ctrl-C, and can be ended with its children.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    std::string program = installation::worker_program();
    // A killed plugin cannot tidy up, so its temporary files go into a folder that ends with it.
    std::error_code none;
    scratch_ = std::filesystem::temp_directory_path(none) / "bni-worker-XXXXXX";
    if (none || mkdtemp(scratch_.data()) == nullptr) scratch_.clear();
    const std::array<char*, 3> arguments{program.data(), scratch_.data(), nullptr};
    pid_t process = 0;
    const int error = posix_spawn(&process, program.c_str(), &actions, &attributes,
                                  arguments.data(), worker_environment().data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        rmdir(scratch_.c_str());
        throw std::system_error(error, std::generic_category(), "cannot start " + program);
    }
    process_ = process;
    socket_ = ends[0];
}

int Worker::end() {
    int status = 0;
    if (process_ == 0) return status;
    kill(-process_, SIGKILL);
    while (waitpid(process_, &status, 0) < 0 && errno == EINTR) continue;
    close(socket_);
    std::error_code ignored;
    std::filesystem::remove_all(scratch_, ignored);
    process_ = 0;
    return status;
}

void Worker::fail(RunFailure::Kind kind, const std::string& message) {
    end();
    throw RunFailure(kind, message);
}

void Worker::report_crash(const std::string& subject) {
    const int status = end();
    if (!WIFSIGNALED(status)) {
        fail(RunFailure::Kind::crashed,
             fmt::format("{} ended its process with status {}", subject, WEXITSTATUS(status)));
    }
    const int signal = WTERMSIG(status);
    if (signal == SIGKILL) {
        fail(RunFailure::Kind::killed,
             subject + " was killed; the machine may have run out of memory");
    }
    // A scheduler signals every process of a job, and a worker that is starting cannot answer yet.
    if (signal == SIGTERM) fail(RunFailure::Kind::killed, subject + " was ended from outside");
    fail(RunFailure::Kind::crashed,
         fmt::format("{} crashed ({}{})", subject, strsignal(signal),
                     signal == SIGBUS ? "; the file may be cut short" : ""));
}

std::string Worker::request(Message message, const std::string& subject, const Limits& limits,
                            const Listener& listener) {
    using Kind = RunFailure::Kind;
    constexpr int watch_milliseconds = 20;
    constexpr double seconds_to_stop = 2;
    if (interrupted()) throw RunFailure(Kind::interrupted, "interrupted");
    if (process_ == 0) start();
    if (!send_message(socket_, message)) report_crash(subject);
    // It holds a copy of the data, which the worker now needs the room for.
    std::string().swap(message.body);

    const Stopwatch running;
    std::optional<Stopwatch> stopping;
    while (true) {
        pollfd input{socket_, POLLIN, 0};
        if (poll(&input, 1, watch_milliseconds) > 0) {
            std::optional<Message> reply = receive_message(socket_);
            if (!reply) report_crash(subject);
            switch (reply->type) {
                case MessageType::note:
                    if (listener.note) listener.note(reply->body);
                    break;
                case MessageType::progress:
                    if (listener.progress) listener.progress(std::stod(reply->body));
                    continue;
                case MessageType::refusal: throw RunFailure(Kind::unsupported, reply->body);
                // A plugin that failed may have left the process in any state.
                case MessageType::failure: fail(Kind::failed, reply->body);
                default: return std::move(reply->body);
            }
        }
        if (limits.seconds > 0 && running.seconds() > limits.seconds) {
            fail(Kind::timeout, fmt::format("{} did not finish within {}", subject,
                                            format_duration(limits.seconds)));
        }
        const std::uint64_t most =
            limits.mebibytes != 0 ? limits.mebibytes : allotted_mebibytes() * 9 / 10;
        if (resident_mebibytes(process_) > most) {
            fail(Kind::memory, fmt::format("{} took more than {} MiB of memory", subject, most));
        }
        if (interrupted() && !stopping) {
            kill(process_, SIGTERM);
            stopping.emplace();
        }
        if (stopping && stopping->seconds() > seconds_to_stop)
            fail(Kind::interrupted, "interrupted");
    }
}

Result Worker::run(const Job& job, const Limits& limits, const Listener& listener) {
    Result result = decode_result(
        request({MessageType::job, encode(job)}, job.plugin->plugin.title(), limits, listener));
    // A worker that was told to stop stays so.
    if (result.partial) end();
    return result;
}

std::vector<PluginInfo> Worker::scan(const std::string& library) {
    constexpr Limits scan_limits{.seconds = 5};
    return decode_libraries(request({MessageType::scan, library}, "loading it", scan_limits, {}))
        .at(0)
        .plugins;
}

}  // namespace bni
