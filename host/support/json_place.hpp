// A value in a JSON file that knows where it stands, so that a fault can be reported there.
#pragma once

#include <nlohmann/json.hpp>

#include <optional>

#include "support/json.hpp"

namespace bni {

struct JsonFile {
    /// Throws InputError.
    JsonFile(Path file, std::size_t most_bytes);

    Path path;
    std::string text;
    Json root;
};

/// Borrows its file.
class JsonPlace {
public:
    explicit JsonPlace(const JsonFile& file) : file_(&file), value_(&file.root) {}

    [[nodiscard]] const Json& value() const { return *value_; }

    /// Throws InputError with the file, the line, and a path such as methods[2].max_regulators.
    [[noreturn]] void fail(const std::string& message) const;

    /// Runs `work`, and gives any InputError from it this place.
    template <class Work>
    auto blame(Work&& work) const {
        try {
            return work();
        } catch (const InputError& error) {
            fail(error.what());
        }
    }

    /// Empty if the key is absent. Fails unless this is an object.
    [[nodiscard]] std::optional<JsonPlace> member(const std::string& key) const;
    [[nodiscard]] JsonPlace required(const std::string& key) const;
    [[nodiscard]] std::vector<std::string> keys() const;
    void allow_keys(const std::vector<std::string>& allowed) const;

    /// The elements of a list, which must not be empty; any other value stands for itself.
    [[nodiscard]] std::vector<JsonPlace> elements() const;

    [[nodiscard]] std::string text() const;
    /// Text that must be among `choices`.
    [[nodiscard]] std::string choice(const std::vector<std::string>& choices) const;
    [[nodiscard]] bool truth() const;
    [[nodiscard]] double non_negative_number() const;
    [[nodiscard]] std::uint64_t whole_number(std::uint64_t least = 0) const;

private:
    [[nodiscard]] JsonPlace below(const Json& value, const std::string& step) const;
    [[nodiscard]] std::size_t line() const;

    const JsonFile* file_;
    const Json* value_;
    std::string path_;
};

}  // namespace bni
