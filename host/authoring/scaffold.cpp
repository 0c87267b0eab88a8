#include "authoring/scaffold.hpp"

#include <fmt/core.h>
#include <boost/algorithm/string/replace.hpp>

#include "runtime/descriptor.hpp"
#include "support/files.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace bni {

std::string write_new_plugin(const Path& folder, const std::string& kind,
                             const std::string& language, const Catalogue& catalogue) {
    using boost::algorithm::replace_all;
    std::string id = (absolute(folder) / "").lexically_normal().parent_path().filename();
    if (!is_plain_name(id, "-")) {
        throw InputError(
            folder, "its name is the plugin's id, so it must be of letters, digits, '-' and '_'");
    }
    if (std::ranges::count(catalogue.plugins, id, &PluginInfo::id) != 0) {
        throw InputError(folder, fmt::format("its name is the plugin's id, and '{}' is taken", id));
    }
    require_writable_folder(folder);
    if (exists(folder) && !is_empty(folder)) throw InputError(folder, "it is not empty");

    const Path examples = installation::shared_files() / "examples/plugins";
    std::string source = read_file(examples / language / (kind + "." + language));
    replace_all(source, "my-plugin", id);
    std::string project = read_file(examples / "project.cmake");
    replace_all(project, "plugin.cpp", "plugin." + language);
    if (language == "c") replace_all(project, "LANGUAGES CXX", "LANGUAGES C");
    // CMake keeps these names for targets of its own.
    const bool is_reserved =
        std::ranges::count(split_words("all clean help install m package test"), id) != 0;
    replace_all(project, "my-plugin", is_reserved ? id + "-plugin" : id);

    FileBatch files;
    files.add(folder / ("plugin." + language), source);
    files.add(folder / "CMakeLists.txt", project);
    files.commit();
    return id;
}

}  // namespace bni
