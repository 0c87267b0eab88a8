#include "support/system.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <sstream>
#include <vector>

#include "support/installation.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

std::atomic<bool> interrupt_flag = false;

/// This process's control groups and those above them, any of which may set a limit. Version 2 has
/// one tree, and version 1 a tree for each controller.
std::vector<Path> control_groups(const Path& root, const std::string& controller) {
    std::vector<Path> groups;
    std::ifstream listing(root / "proc/self/cgroup");
    for (std::string line; std::getline(listing, line);) {
        std::istringstream fields(line);
        std::string controllers;
        std::string path;
        std::getline(fields.ignore(std::ssize(line), ':'), controllers, ':');
        std::getline(fields, path);
        const bool unified = controllers.empty();
        if (!unified && std::ranges::count(split_words(controllers, ","), controller) == 0)
            continue;
        groups.push_back(root / "sys/fs/cgroup" / (unified ? "" : controller));
        for (const Path& part : Path(path).relative_path()) groups.push_back(groups.back() / part);
    }
    return groups;
}

/// 0 where there is no number, as for "max".
std::int64_t number_in(const Path& file) {
    std::int64_t number = 0;
    std::ifstream(file) >> number;
    return number;
}

std::int64_t slurm_number(const char* variable) {
    return std::strtoll(installation::environment(variable).c_str(), nullptr, 10);
}

/// Slurm and control groups write 0 or -1 for no limit.
void lower_to(std::int64_t& least, std::int64_t limit) {
    if (limit > 0) least = std::min(least, limit);
}

}  // namespace

unsigned allotted_cores(const Path& root) {
    cpu_set_t mask;
    std::int64_t cores = sched_getaffinity(0, sizeof mask, &mask) == 0
                             ? CPU_COUNT(&mask)
                             : sysconf(_SC_NPROCESSORS_ONLN);
    for (const Path& group : control_groups(root, "cpu")) {
        std::int64_t quota = number_in(group / "cpu.cfs_quota_us");
        std::int64_t period = number_in(group / "cpu.cfs_period_us");
        std::ifstream(group / "cpu.max") >> quota >> period;
        if (period > 0) lower_to(cores, (quota + period - 1) / period);
    }
    // Slurm confines a job only where the site has set that up.
    lower_to(cores, slurm_number("SLURM_CPUS_PER_TASK"));
    lower_to(cores, slurm_number("SLURM_CPUS_ON_NODE"));
    return static_cast<unsigned>(std::max<std::int64_t>(cores, 1));
}

std::uint64_t allotted_mebibytes(const Path& root) {
    constexpr std::int64_t mebibyte = 1 << 20;
    std::int64_t least = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / mebibyte;
    for (const Path& group : control_groups(root, "memory")) {
        lower_to(least, number_in(group / "memory.max") / mebibyte);
        lower_to(least, number_in(group / "memory.limit_in_bytes") / mebibyte);
    }
    lower_to(least, slurm_number("SLURM_MEM_PER_NODE"));
    lower_to(least, slurm_number("SLURM_MEM_PER_CPU") * slurm_number("SLURM_CPUS_ON_NODE"));
    return static_cast<std::uint64_t>(least);
}

std::uint64_t allotted_mebibytes() {
    static const std::uint64_t allotted = allotted_mebibytes("/");
    return allotted;
}

std::uint64_t resident_mebibytes(pid_t process) {
    const Path folder = fmt::format("/proc/{}", process);
    std::uint64_t mapped = 0;
    std::uint64_t resident = 0;
    std::ifstream(folder / "statm") >> mapped >> resident;
    std::uint64_t total = resident * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)) >> 20U;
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
