// Parameters and documents that hold lists.
#pragma once

#include <algorithm>
#include <bni/error.hpp>
#include <span>
#include <string_view>
#include <vector>

namespace bni {

/// The parts between any of the separators, without their padding and without empty ones.
[[nodiscard]] inline std::vector<std::string_view> words_of(std::string_view text,
                                                            std::string_view separators) {
    std::vector<std::string_view> words;
    while (!text.empty()) {
        const std::string_view part = text.substr(0, text.find_first_of(separators));
        const std::size_t first = part.find_first_not_of(' ');
        if (first != std::string_view::npos) {
            words.push_back(part.substr(first, part.find_last_not_of(' ') + 1 - first));
        }
        text.remove_prefix(std::min(text.size(), part.size() + 1));
    }
    return words;
}

/// Reads the value of a parameter that names some of `choices`, separated by commas, and tells for
/// each choice whether it is named. Throws BadParameter for none, or for any other word.
[[nodiscard]] inline std::vector<bool> chosen_words(const char* parameter, std::string_view value,
                                                    std::span<const std::string_view> choices) {
    const auto refusal = [&](std::string_view word) {
        std::string message = parameter;
        message.append(" cannot be '").append(word).append("'; choose from");
        for (const std::string_view choice : choices) message.append(" ").append(choice) += ",";
        return BadParameter(message + " separated by commas");
    };
    const std::vector<std::string_view> words = words_of(value, ", ");
    if (words.empty()) throw refusal(value);
    std::vector<bool> chosen(choices.size());
    for (const std::string_view word : words) {
        const auto found = std::find(choices.begin(), choices.end(), word);
        if (found == choices.end()) throw refusal(word);
        chosen[static_cast<std::size_t>(found - choices.begin())] = true;
    }
    return chosen;
}

}  // namespace bni
