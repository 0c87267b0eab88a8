// The machine and the process: cores, memory, time and Ctrl-C.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <filesystem>

namespace bni {

/// The least of what the affinity mask, the control group and a Slurm job allow. `root` holds the
/// folders proc and sys.
[[nodiscard]] unsigned allotted_cores(const std::filesystem::path& root = "/");
/// The least of what the machine, the control group and a Slurm job allow.
[[nodiscard]] std::uint64_t allotted_mebibytes(const std::filesystem::path& root);
/// The same for this machine, looked up once.
[[nodiscard]] std::uint64_t allotted_mebibytes();
/// Of a process and all its descendants.
[[nodiscard]] std::uint64_t resident_mebibytes(pid_t process);

/// From now on SIGINT or SIGTERM only sets the flag; the same signal again ends the program.
void catch_interrupts();
[[nodiscard]] const std::atomic<bool>& interrupted();

class Stopwatch {
public:
    [[nodiscard]] double seconds() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace bni
