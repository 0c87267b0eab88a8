#include "support/option_value.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "support/text.hpp"

namespace bni {
namespace {

/// CLI11 would read "010" as 8, and "-1" as a huge number.
template <class Number>
Number option_number(const Option& option, const std::string& text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || text.starts_with('-') ||
        std::isnan(number)) {
        throw InputError(option.names + " needs a " + (std::is_integral_v<Number> ? "whole " : "") +
                         "number that is not negative, and got '" + text + "'");
    }
    return number;
}

template <class Value>
void store(const Option& option, const std::string& text, Value& target) {
    if constexpr (std::is_same_v<Value, bool>) {
        target = text != "false" && text != "0";
    } else if constexpr (std::is_arithmetic_v<Value>) {
        target = option_number<Value>(option, text);
    } else if constexpr (std::is_assignable_v<Value, std::string>) {
        target = text;
    } else {
        target.emplace_back(text);
    }
}

std::string shown_default(const Option& option) {
    if (const auto* text = std::get_if<std::string*>(&option.target)) return **text;
    const auto* number = std::get_if<std::uint64_t*>(&option.target);
    return number == nullptr || **number == 0 || **number == UINT64_MAX ? ""
                                                                        : std::to_string(**number);
}

}  // namespace

std::string option_help(const Option& option) {
    std::string help = option.help;
    if (!option.choices.empty()) help += ": " + join(option.choices, ", ");
    if (!shown_default(option).empty()) help += " (default: " + shown_default(option) + ")";
    return help;
}

void set_option(const Option& option, const std::string& text) {
    if (!option.choices.empty() && std::ranges::count(option.choices, text) == 0) {
        throw InputError(option.names + " cannot be '" + text + "'. " +
                         suggestion(text, option.choices));
    }
    std::visit([&](auto* target) { store(option, text, *target); }, option.target);
}

}  // namespace bni
