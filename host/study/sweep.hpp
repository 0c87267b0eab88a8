// A list of values in a study file is a sweep.
#pragma once

#include "plugins/configure.hpp"
#include "support/json_place.hpp"

namespace bni {

/// The most that one sweep, or a whole study, may expand to.
inline constexpr std::size_t most_runs = 1'000'000;

/// One value, a list, or a range {"from": 1, "to": 50}, as a user would type each.
[[nodiscard]] std::vector<std::string> swept_values(const JsonPlace& place);

struct SweepPoint {
    std::vector<Setting> settings;
    std::vector<Setting> swept;  ///< those that differ between the points
};

/// Every combination of the values of an object's keys, except those in `skipped`.
[[nodiscard]] std::vector<SweepPoint> sweep(const JsonPlace& object,
                                            const std::vector<std::string>& skipped);

/// "name key=value key=value".
[[nodiscard]] std::string label_of(std::string name, std::span<const Setting> settings);

}  // namespace bni
