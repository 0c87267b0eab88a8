// Small text helpers for readers, writers and messages.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bni {

[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::string lower_case(std::string_view text);

/// The trimmed, non-empty parts between any of the separators.
[[nodiscard]] std::vector<std::string> split_words(std::string_view text,
                                                   std::string_view separators = " ");
[[nodiscard]] std::string join(std::span<const std::string> parts, std::string_view separator);

/// "a, b, c, d, e and 7 more".
[[nodiscard]] std::string some_of(std::span<const std::string> names);

/// "1 gene", "2 genes". `plural` defaults to the singular with an s.
[[nodiscard]] std::string counted(std::size_t count, std::string_view singular,
                                  std::string_view plural = {});

/// The end of a message about an unknown name: the nearest of `known`, or else a list of them.
[[nodiscard]] std::string suggestion(std::string_view name, std::span<const std::string> known);

/// Six significant digits, and NA for NaN.
[[nodiscard]] std::string format_number(double value);

/// "0.25 s", "3 min", "2.5 days".
[[nodiscard]] std::string format_duration(double seconds);

/// A user's text as a cell of a tab-separated file. It is quoted where it would break the row, and
/// gains a leading apostrophe where a spreadsheet would run it as a formula.
[[nodiscard]] std::string text_cell(std::string_view text);
[[nodiscard]] std::vector<std::string> text_cells(std::span<const std::string> texts);

/// An unquoted cell without the apostrophe that text_cell() may have added.
[[nodiscard]] std::string_view without_formula_guard(std::string_view cell);

/// Rows as aligned columns for the terminal.
[[nodiscard]] std::string aligned_table(const std::vector<std::vector<std::string>>& rows);

}  // namespace bni
