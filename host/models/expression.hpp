// Reads the right-hand side of a rule, as BoolNet and AEON write it.
#pragma once

#include "models/rule_lines.hpp"

namespace bni {

/// From tight to loose the operators are ! ^ & | => <=>; there are also BoolNet's all, any, maj,
/// sumgt, sumlt and sumis. A name that is no identifier must be a gene of `file` already, so that
/// "A+B" never passes for an input. `text` is a part of the file.
[[nodiscard]] Rule parse_rule(GeneIndex target, std::string_view text, RuleLines& file);

}  // namespace bni
