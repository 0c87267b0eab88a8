// The host's handle on a worker process.
#pragma once

#include <sys/types.h>

#include <stdexcept>

#include "runtime/execute.hpp"

namespace bni {

struct Message;

/// A run that gave no result.
class RunFailure : public std::runtime_error {
public:
    /// `killed` is by SIGKILL or SIGTERM, which come from outside the run.
    enum class Kind { failed, unsupported, crashed, killed, timeout, memory, interrupted };

    RunFailure(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

    [[nodiscard]] Kind kind() const { return kind_; }
    /// The kind as the `status` of a result row.
    [[nodiscard]] const char* status() const;

private:
    Kind kind_;
};

struct Limits {
    double seconds = 0;           ///< of one plugin's run; 0 for none
    std::uint64_t mebibytes = 0;  ///< resident, with child processes; 0 for most of the machine's
};

/// Runs one thing at a time. The process starts on first use, and again after a crash or a breach.
class Worker {
public:
    Worker() = default;
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker() { end(); }

    /// After Ctrl-C the plugin has a moment to return a partial result. Throws RunFailure.
    [[nodiscard]] Result run(const Job& job, const Limits& limits, const Listener& listener);

    /// Throws RunFailure.
    [[nodiscard]] std::vector<PluginInfo> scan(const std::string& library);

private:
    void start();
    /// Ends the process and all that it started, and returns its wait status.
    int end();
    /// `subject` opens the message of a crash or a breach.
    std::string request(Message message, const std::string& subject, const Limits& limits,
                        const Listener& listener);
    [[noreturn]] void fail(RunFailure::Kind kind, const std::string& message);
    [[noreturn]] void report_crash(const std::string& subject);

    pid_t process_ = 0;
    int socket_ = -1;
    std::string scratch_;
};

}  // namespace bni
