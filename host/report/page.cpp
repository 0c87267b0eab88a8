#include "report/page.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "support/baselines.hpp"
#include "support/files.hpp"
#include "support/installation.hpp"

namespace bni {

std::string report_page(Json data, const std::vector<std::string>& own_scripts) {
    for (const Baseline& baseline : baselines)
        data["baselines"][std::string(baseline.suffix)] = baseline.label;
    std::string json;
    // In JSON a '<' can only stand inside a string, where it could end the script element.
    for (const char letter : json_text(data, -1)) {
        if (letter == '<') {
            json += "\\u003c";
        } else {
            json += letter;
        }
    }
    const Path parts = installation::shared_files() / "report";
    std::string scripts;
    for (const char* shared : {"vega.js", "elements.js", "charts.js"})
        scripts += read_file(parts / shared);
    for (const std::string& own : own_scripts) scripts += read_file(parts / own);
    return fmt::format(fmt::runtime(read_file(parts / "frame.html")),
                       fmt::arg("style", read_file(parts / "style.css")), fmt::arg("data", json),
                       fmt::arg("scripts", scripts));
}

}  // namespace bni
