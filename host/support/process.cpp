#include "support/process.hpp"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

namespace bni {
namespace {

/// Unlike a pipe it never fills, so neither side can block the other.
class MemoryFile {
public:
    explicit MemoryFile(std::string_view content) {
        if (descriptor < 0 ||
            pwrite(descriptor, content.data(), content.size(), 0) != std::ssize(content)) {
            throw std::system_error(errno, std::generic_category(),
                                    "cannot buffer a program's input");
        }
    }
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile() { close(descriptor); }

    [[nodiscard]] std::string content() const {
        std::string text(static_cast<std::size_t>(lseek(descriptor, 0, SEEK_END)), '\0');
        text.resize(static_cast<std::size_t>(
            std::max<ssize_t>(0, pread(descriptor, text.data(), text.size(), 0))));
        return text;
    }

    const int descriptor = memfd_create("bni", MFD_CLOEXEC);
};

int wait_status(pid_t process, const std::atomic<bool>* stop) {
    int status = 0;
    while (stop != nullptr && !*stop) {
        if (waitpid(process, &status, WNOHANG) != 0) return status;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    if (stop != nullptr) kill(process, SIGTERM);
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) continue;
    return status;
}

}  // namespace

ProgramOutcome run_program(const std::vector<std::string>& command, std::string_view input,
                           const std::atomic<bool>* stop) {
    const std::array<MemoryFile, 3> streams{MemoryFile(input), MemoryFile(""), MemoryFile("")};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; ++stream)
        posix_spawn_file_actions_adddup2(&actions, streams[stream].descriptor, stream);
    std::vector<char*> arguments;
    for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);
    pid_t process = 0;
    const int error =
        posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) return {127, "", "cannot start " + command[0] + ": " + std::strerror(error)};
    const int status = wait_status(process, stop);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams[1].content(),
            streams[2].content()};
}

}  // namespace bni
