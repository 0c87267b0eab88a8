// Typed parameter declarations. Declare each as a constant, list it in the plugin's description,
// and read it with Call::get().
#pragma once

#include <bni/plugin.h>

#include <cstdint>
#include <string_view>

namespace bni {

template <class Value>
struct Parameter : bni_parameter {};

/// Names another plugin, for Call::invoke().
struct Slot : bni_parameter {};

struct Range {
    double minimum = 0;
    double maximum = 0;
};

constexpr Parameter<std::int64_t> integer_parameter(const char* name, std::int64_t preset,
                                                    Range range, const char* help) {
    return {{name, help, BNI_PARAMETER_INTEGER, 0, static_cast<double>(preset), range.minimum,
             range.maximum, nullptr, nullptr}};
}

/// An integer that is never negative and reads as a size.
constexpr Parameter<std::size_t> count_parameter(const char* name, std::int64_t preset, Range range,
                                                 const char* help) {
    return {integer_parameter(name, preset, range, help)};
}

constexpr Parameter<double> real_parameter(const char* name, double preset, Range range,
                                           const char* help) {
    return {{name, help, BNI_PARAMETER_REAL, 0, preset, range.minimum, range.maximum, nullptr,
             nullptr}};
}

constexpr Parameter<bool> boolean_parameter(const char* name, bool preset, const char* help) {
    return {{name, help, BNI_PARAMETER_BOOLEAN, 0, preset ? 1.0 : 0.0, 0, 1, nullptr, nullptr}};
}

constexpr Parameter<std::string_view> text_parameter(const char* name, const char* preset,
                                                     const char* help) {
    return {{name, help, BNI_PARAMETER_TEXT, 0, 0, 0, 0, preset, nullptr}};
}

/// `choices` are words separated by spaces.
constexpr Parameter<std::string_view> choice_parameter(const char* name, const char* preset,
                                                       const char* choices, const char* help) {
    return {{name, help, BNI_PARAMETER_CHOICE, 0, 0, 0, 0, preset, choices}};
}

/// `preset` is a plugin's id, then any settings: "best-fit max_regulators=5". Users change it
/// with NAME=ID and NAME.KEY=VALUE.
constexpr Slot plugin_parameter(const char* name, const char* preset, const char* kind,
                                const char* help) {
    return {{name, help, BNI_PARAMETER_PLUGIN, 0, 0, 0, 0, preset, kind}};
}

}  // namespace bni
