// What the host knows about a plugin without having it loaded, and a plugin ready to run.
#pragma once

#include <bni/plugin.h>

#include <string>
#include <string_view>
#include <vector>

namespace bni {

/// Parameters that the host adds: the first to plugins with presets, the second to inference
/// methods that yield no rules.
inline constexpr std::string_view preset_parameter = "preset";
inline constexpr std::string_view fitter_parameter = "fitter";
/// The value that leaves either of them out.
inline constexpr std::string_view no_choice = "none";

struct ParameterInfo {
    std::string name;
    std::string help;
    std::uint32_t type = BNI_PARAMETER_TEXT;
    std::string default_value;  ///< as a user would type it
    double minimum = 0;
    double maximum = 0;
    std::vector<std::string> choices;  ///< for a slot, the one kind that fits
};

struct PresetInfo {
    std::string name;
    std::string help;
    std::string settings;
};

struct PluginInfo {
    std::string id;
    std::string version;
    std::string kind;
    std::string summary;
    std::string citation;
    std::uint32_t needs = 0;
    std::uint32_t uses = 0;
    std::uint32_t yields = 0;
    std::vector<ParameterInfo> parameters;
    std::vector<PresetInfo> presets;
    std::string library;      ///< an absolute path
    std::uint32_t index = 0;  ///< among the library's plugins
    std::string sha256;       ///< of the library
    /// For a program that a manifest describes: that file, and the command as a JSON list.
    std::string manifest;
    std::string command;

    [[nodiscard]] bool honours(std::uint32_t need) const { return ((needs | uses) & need) != 0; }
    [[nodiscard]] bool gives(std::uint32_t yield) const { return (yields & yield) != 0; }
    [[nodiscard]] bool needs_fitter() const {
        return kind == BNI_KIND_INFERENCE && !gives(BNI_YIELDS_RULES);
    }
    /// "'id' (library)", which is how every message names a plugin that failed.
    [[nodiscard]] std::string title() const {
        return "'" + id + "' (" + (manifest.empty() ? library : manifest) + ")";
    }
};

/// A parameter's checked value.
struct Argument {
    std::string name;
    std::uint32_t type = BNI_PARAMETER_TEXT;
    std::string text;   ///< canonical; for a slot, the plugin's id
    double number = 0;  ///< for an integer, a real or a boolean
};

/// A plugin with a value for every parameter, and the same for each plugin in its slots.
struct Configured {
    PluginInfo plugin;
    std::vector<Argument> arguments;
    std::vector<Configured> slots;
    std::string slot_name;  ///< the parameter that this fills in its parent

    /// Null if the slot is empty or unknown.
    [[nodiscard]] const Configured* slot(std::string_view name) const {
        for (const Configured& child : slots) {
            if (child.slot_name == name) return &child;
        }
        return nullptr;
    }
};

}  // namespace bni
