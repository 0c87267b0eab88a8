#include "commands/own_files.hpp"

#include <fstream>

namespace bni {

void refuse_to_replace(std::span<const InputFile> inputs, const Path& output) {
    for (const InputFile& input : inputs) {
        std::error_code absent;
        if (equivalent(input.path, output, absent))
            throw InputError(output,
                             "this is an input, and would be replaced; choose another --output");
    }
}

bool is_own_record(const Path& file) {
    // Both start with these keys, and a genome's model is too large to read for this.
    constexpr std::size_t start_size = 128;
    std::string start(start_size, '\0');
    if (is_regular_file(file)) std::ifstream(file).read(start.data(), start_size);
    return start.find("\"format_version\"") != std::string::npos &&
           start.find("\"bni\"") != std::string::npos;
}

void protect_other_files(const Path& record, std::vector<std::string> names) {
    if (is_own_record(record)) return;
    names.push_back(record.filename());
    for (const std::string& name : names) {
        if (exists(record.parent_path() / name)) {
            throw InputError(record.parent_path() / name,
                             "this command did not write the file, and would replace it; choose "
                             "another --output");
        }
    }
}

}  // namespace bni
