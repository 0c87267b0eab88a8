#include "runtime/library.hpp"

#include <fmt/core.h>
#include <bni/boundary.hpp>
#include <boost/dll/shared_library.hpp>

#include <map>
#include <mutex>

#include "runtime/descriptor.hpp"
#include "support/files.hpp"
#include "support/hash.hpp"

namespace bni {
namespace {

using Entry = decltype(bni_plugin_entry);

Entry* entry_of(const std::string& library) {
    static std::mutex mutex;
    // Never destroyed: a plugin's code must outlive whatever it registered for the exit.
    static auto& loaded = *new std::map<std::string, boost::dll::shared_library>;
    const std::lock_guard lock(mutex);
    boost::dll::shared_library& handle = loaded[library];
    try {
        // With lazy binding a missing symbol would kill the process in the middle of a run.
        if (!handle.is_loaded()) handle.load(library, boost::dll::load_mode::rtld_now);
    } catch (const std::system_error& error) {
        // The loader's own text stands in brackets; the error code after it misleads.
        std::string_view text = error.what();
        text = text.substr(0, text.rfind(')'));
        text.remove_prefix(std::min(text.size(), text.find(": ", text.find('(')) + 2));
        throw std::runtime_error(fmt::format("it cannot be loaded: {}", text));
    }
    if (!handle.has("bni_plugin_entry"))
        throw std::runtime_error("it does not export bni_plugin_entry");
    return &handle.get<Entry>("bni_plugin_entry");
}

}  // namespace

std::vector<PluginInfo> describe_library(const std::string& library) {
    constexpr std::uint32_t most_plugins = 1000;
    Entry* entry = entry_of(library);
    const std::string hash = sha256(read_file(library));
    std::vector<PluginInfo> plugins;
    for (std::uint32_t index = 0; const bni_plugin* plugin = entry(BNI_ABI, index); ++index) {
        if (index == most_plugins) {
            throw std::runtime_error("bni_plugin_entry never returns NULL to end its list");
        }
        PluginInfo& info = plugins.emplace_back(read_descriptor(boundary::read_sized(plugin)));
        if (boundary::read_sized(plugin).run == nullptr) {
            throw std::runtime_error(
                "its descriptor has no run function; check run and struct_size");
        }
        info.library = library;
        info.index = index;
        info.sha256 = hash;
    }
    if (plugins.empty()) throw std::runtime_error("bni_plugin_entry offers no plugin to this host");
    return plugins;
}

bni_plugin load_plugin(const PluginInfo& plugin) {
    const bni_plugin* descriptor = entry_of(plugin.library)(BNI_ABI, plugin.index);
    if (descriptor == nullptr || descriptor->abi >> 16U != BNI_ABI_MAJOR) {
        throw std::runtime_error("the library has changed since it was scanned");
    }
    return boundary::read_sized(descriptor);
}

}  // namespace bni
