#include "support/system.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <vector>

#include "support/installation.hpp"

namespace bni {
namespace {

std::atomic<bool> interrupt_flag = false;

std::uint64_t pages_to_mebibytes(std::uint64_t pages) {
    return pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)) >> 20U;
}

/// This process's control group and those above it, any of which may set a limit.
std::vector<Path> control_groups() {
    std::vector<Path> groups{"/sys/fs/cgroup"};
    std::ifstream listing("/proc/self/cgroup");
    for (std::string line; std::getline(listing, line);) {
        if (!line.starts_with("0::/")) continue;
        for (const Path& part : Path(line.substr(4))) groups.push_back(groups.back() / part);
    }
    return groups;
}

}  // namespace

unsigned allotted_cores() {
    cpu_set_t mask;
    long cores = sched_getaffinity(0, sizeof mask, &mask) == 0 ? CPU_COUNT(&mask)
                                                               : sysconf(_SC_NPROCESSORS_ONLN);
    for (const Path& group : control_groups()) {
        long quota = 0;
        long period = 0;
        std::ifstream(group / "cpu.max") >> quota >> period;
        if (quota > 0 && period > 0) cores = std::min(cores, (quota + period - 1) / period);
    }
    // Slurm confines a job only where the site has set that up.
    for (const char* variable : {"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"}) {
        const long granted = std::strtol(installation::environment(variable).c_str(), nullptr, 10);
        if (granted > 0) cores = std::min(cores, granted);
    }
    return static_cast<unsigned>(std::max(cores, 1L));
}

std::uint64_t allotted_mebibytes() {
    static const std::uint64_t allotted = [] {
        std::uint64_t least =
            pages_to_mebibytes(static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)));
        for (const Path& group : control_groups()) {
            std::uint64_t bytes = 0;
            std::ifstream(group / "memory.max") >> bytes;
            if (bytes > 0) least = std::min(least, bytes >> 20U);
        }
        return least;
    }();
    return allotted;
}

std::uint64_t resident_mebibytes(pid_t process) {
    const Path folder = fmt::format("/proc/{}", process);
    std::uint64_t mapped = 0;
    std::uint64_t resident = 0;
    std::ifstream(folder / "statm") >> mapped >> resident;
    std::uint64_t total = pages_to_mebibytes(resident);
    // Threads and processes may end while they are being listed.
    std::error_code gone;
    for (std::filesystem::directory_iterator task(folder / "task", gone), end; !gone && task != end;
         task.increment(gone)) {
        std::ifstream children(task->path() / "children");
        for (pid_t child = 0; children >> child;) total += resident_mebibytes(child);
    }
    return total;
}

void catch_interrupts() {
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { interrupt_flag = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

const std::atomic<bool>& interrupted() { return interrupt_flag; }

}  // namespace bni
