// The failure that is the user's to mend. It ends the program with status 2; any other with 1.
#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>

namespace bni {

using Path = std::filesystem::path;

/// Bad usage or bad input.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& message) : std::runtime_error(message) {}

    /// "file:line:column: message". Lines and columns count from 1; a 0 is left out.
    InputError(const Path& file, std::size_t line, std::size_t column, const std::string& message)
        : InputError(file.string() + place(line) + place(column) + ": " + message) {}
    InputError(const Path& file, const std::string& message) : InputError(file, 0, 0, message) {}

private:
    static std::string place(std::size_t number) {
        return number == 0 ? "" : ":" + std::to_string(number);
    }
};

}  // namespace bni
