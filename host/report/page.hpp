// A report is one HTML file that holds its data as JSON, and the scripts that draw it.
#pragma once

#include <vector>

#include "support/json.hpp"

namespace bni {

/// `own_scripts` are the files in page/ that build this kind of report. Users' text is only ever in
/// the data, which no script writes as markup.
[[nodiscard]] std::string report_page(Json data, const std::vector<std::string>& own_scripts);

}  // namespace bni
