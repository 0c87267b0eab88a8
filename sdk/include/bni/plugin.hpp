// Makes a C++ function a plugin. Include this in the one file that says BNI_PLUGIN.
#pragma once

#include <bni/call.hpp>

namespace bni {

/// bni_plugin documents the fields.
struct Description {
    const char* id = nullptr;
    const char* version = "1.0";
    const char* kind = BNI_KIND_INFERENCE;
    const char* summary = nullptr;
    const char* citation = nullptr;
    std::uint32_t needs = 0;
    std::uint32_t uses = 0;
    std::uint32_t yields = 0;
    std::vector<bni_parameter> parameters = {};
    std::vector<bni_preset> presets = {};
    void (*run)(Call& call) = nullptr;
};

namespace boundary {

template <const Description& (*Describe)()>
std::int32_t run(const bni_host* host, bni_call* handle, const bni_inputs* in, bni_result* out) {
    return status_of(
        [&] {
            Call call(*host, handle, *in, out);
            Describe().run(call);
        },
        [&](const char* message) { host->set_error(handle, message); });
}

template <const Description& (*Describe)()>
const bni_plugin* entry(std::uint32_t index) {
    const Description& about = Describe();
    static const bni_plugin plugin{sizeof(bni_plugin),
                                   BNI_ABI,
                                   about.id,
                                   about.version,
                                   about.kind,
                                   about.summary,
                                   about.citation,
                                   about.needs,
                                   about.uses,
                                   about.yields,
                                   count_of(about.parameters),
                                   count_of(about.presets),
                                   0,
                                   about.parameters.data(),
                                   about.presets.data(),
                                   nullptr,
                                   run<Describe>};
    return index == 0 ? &plugin : nullptr;
}

}  // namespace boundary
}  // namespace bni

/// Exports the plugin. Its arguments are the designated initialisers of a bni::Description. It may
/// stand inside the plugin's own named namespace.
#define BNI_PLUGIN(...)                                                                  \
    static const ::bni::Description& bni_description() {                                 \
        static const ::bni::Description description{__VA_ARGS__};                        \
        return description;                                                              \
    }                                                                                    \
    extern "C" BNI_EXPORT const bni_plugin* bni_plugin_entry(uint32_t, uint32_t index) { \
        return ::bni::boundary::entry<bni_description>(index);                           \
    }
