#include "support/json_place.hpp"

#include <fmt/core.h>

#include <sstream>

#include "support/files.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

/// Counts the values that start before `wanted` in the text. False if it is not within `value`.
bool count_values_before(const Json& value, const Json* wanted, std::size_t& count) {
    if (&value == wanted) return true;
    ++count;
    return value.is_structured() && std::any_of(value.begin(), value.end(), [&](const Json& child) {
               return count_values_before(child, wanted, count);
           });
}

}  // namespace

JsonFile::JsonFile(Path file, std::size_t most_bytes)
    : path(std::move(file)), text(read_file(path, most_bytes)), root(parse_json(text, path)) {}

// The library keeps no positions, so parse again and see how far the stream is at this value.
std::size_t JsonPlace::line() const {
    std::size_t before = 0;
    count_values_before(file_->root, value_, before);
    std::istringstream stream(file_->text);
    std::streamoff end = 0;
    std::size_t seen = 0;
    std::ignore =
        Json::parse(stream, [&](int /*depth*/, Json::parse_event_t event, Json& /*value*/) {
            using Event = Json::parse_event_t;
            const bool starts = event == Event::value || event == Event::object_start ||
                                event == Event::array_start;
            if (starts && seen++ == before)
                end = stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
            return true;
        });
    // The last character read may be the line break after a number.
    return 1 + std::count(file_->text.begin(),
                          file_->text.begin() + std::max<std::streamoff>(end - 1, 0), '\n');
}

void JsonPlace::fail(const std::string& message) const {
    throw InputError(file_->path, line(), 0, path_.empty() ? message : path_ + ": " + message);
}

JsonPlace JsonPlace::below(const Json& value, const std::string& step) const {
    JsonPlace place = *this;
    place.value_ = &value;
    place.path_ += (path_.empty() || step.starts_with('[') ? "" : ".") + step;
    return place;
}

std::optional<JsonPlace> JsonPlace::member(const std::string& key) const {
    if (!value_->is_object()) fail("an object in braces is expected here");
    if (!value_->contains(key)) return std::nullopt;
    return below(value_->at(key), key);
}

JsonPlace JsonPlace::required(const std::string& key) const {
    const std::optional<JsonPlace> place = member(key);
    if (!place) fail(fmt::format("the key \"{}\" is missing", key));
    return *place;
}

std::vector<std::string> JsonPlace::keys() const {
    if (!value_->is_object()) fail("an object in braces is expected here");
    std::vector<std::string> names;
    for (const auto& entry : value_->items()) names.push_back(entry.key());
    return names;
}

void JsonPlace::allow_keys(const std::vector<std::string>& allowed) const {
    for (const std::string& key : keys()) {
        if (std::ranges::count(allowed, key) == 0)
            member(key)->fail("this key is unknown. " + suggestion(key, allowed));
    }
}

std::vector<JsonPlace> JsonPlace::elements() const {
    if (!value_->is_array()) return {*this};
    if (value_->empty()) fail("the list is empty");
    std::vector<JsonPlace> places;
    for (const Json& element : *value_)
        places.push_back(below(element, fmt::format("[{}]", places.size())));
    return places;
}

std::string JsonPlace::text() const {
    if (!value_->is_string()) fail("text in quotes is expected here");
    return value_->get<std::string>();
}

std::string JsonPlace::choice(const std::vector<std::string>& choices) const {
    std::string chosen = text();
    if (std::ranges::count(choices, chosen) == 0)
        fail(fmt::format("'{}' is not a choice. {}", chosen, suggestion(chosen, choices)));
    return chosen;
}

bool JsonPlace::truth() const {
    if (!value_->is_boolean()) fail("true or false is expected here");
    return value_->get<bool>();
}

double JsonPlace::non_negative_number() const {
    if (!value_->is_number() || value_->get<double>() < 0)
        fail("a number of at least 0 is expected here");
    return value_->get<double>();
}

std::uint64_t JsonPlace::whole_number(std::uint64_t least) const {
    if (!value_->is_number_unsigned() || value_->get<std::uint64_t>() < least) {
        fail(fmt::format("a whole number of at least {} is expected here", least));
    }
    return value_->get<std::uint64_t>();
}

}  // namespace bni
