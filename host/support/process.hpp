// Runs another program to its end, without a shell.
#pragma once

#include <atomic>
#include <string>
#include <string_view>
#include <vector>

namespace bni {

struct ProgramOutcome {
    /// As a shell gives it: 127 if the program cannot start, and 128 plus the signal that ended it.
    int status = 0;
    std::string out;
    std::string err;
};

/// The program is looked for on PATH unless it is a path. It gets SIGTERM once `stop` is true.
[[nodiscard]] ProgramOutcome run_program(const std::vector<std::string>& command,
                                         std::string_view input = {},
                                         const std::atomic<bool>* stop = nullptr);

}  // namespace bni
