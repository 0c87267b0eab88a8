#include "study/sweep.hpp"

#include <fmt/core.h>

namespace bni {
namespace {

void limit_size(const JsonPlace& place, std::uint64_t size) {
    if (size > most_runs)
        place.fail(fmt::format("this sweep passes the limit of {} runs", most_runs));
}

}  // namespace

std::vector<std::string> swept_values(const JsonPlace& place) {
    std::vector<std::string> values;
    if (place.value().is_object()) {
        const auto from = place.member("from");
        const auto to = place.member("to");
        if (!from || !to) place.fail(R"(a value, a list or {"from": 1, "to": 9} is expected here)");
        place.allow_keys({"from", "to"});
        const std::uint64_t first = from->whole_number();
        const std::uint64_t further = to->whole_number(first) - first;
        limit_size(place, further);
        for (std::uint64_t i = 0; i <= further; ++i) values.push_back(std::to_string(first + i));
        return values;
    }
    for (const JsonPlace& element : place.elements()) {
        const Json& value = element.value();
        if (value.is_structured() || value.is_null())
            element.fail("a number, text, true or false is expected here");
        values.push_back(value.is_string() ? element.text() : value.dump());
    }
    return values;
}

std::vector<SweepPoint> sweep(const JsonPlace& object, const std::vector<std::string>& skipped) {
    std::vector<SweepPoint> points(1);
    for (const std::string& key : object.keys()) {
        if (std::ranges::count(skipped, key) != 0) continue;
        const JsonPlace place = *object.member(key);
        const std::vector<std::string> values = swept_values(place);
        limit_size(place, points.size() * values.size());
        std::vector<SweepPoint> extended;
        for (const SweepPoint& point : points) {
            for (const std::string& value : values) {
                SweepPoint& next = extended.emplace_back(point);
                next.settings.push_back({key, value});
                if (place.value().is_structured()) next.swept.push_back({key, value});
            }
        }
        points = std::move(extended);
    }
    return points;
}

std::string label_of(std::string name, std::span<const Setting> settings) {
    for (const Setting& setting : settings)
        name += (name.empty() ? "" : " ") + setting.key + "=" + setting.value;
    return name;
}

}  // namespace bni
