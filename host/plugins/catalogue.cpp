#include "plugins/catalogue.hpp"

#include <fmt/core.h>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace bni {

const PluginInfo& Catalogue::find(std::string_view id, std::string_view kind) const {
    const PluginInfo* found = nullptr;
    std::vector<std::string> of_kind;
    for (const PluginInfo& plugin : plugins) {
        if (kind.empty() || plugin.kind == kind) of_kind.push_back(plugin.id);
        if (plugin.id != id) continue;
        if (found != nullptr) {
            throw InputError(fmt::format("two plugins have the id '{}': {} and {}; remove one", id,
                                         found->title(), plugin.title()));
        }
        found = &plugin;
    }
    if (found == nullptr) {
        throw InputError(fmt::format("there is no {}{}plugin '{}'. {}", kind,
                                     kind.empty() ? "" : " ", id, suggestion(id, of_kind)));
    }
    if (!kind.empty() && found->kind != kind) {
        throw InputError(
            fmt::format("'{}' is of the kind {}, and {} is needed here", id, found->kind, kind));
    }
    return *found;
}

}  // namespace bni
