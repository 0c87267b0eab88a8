// What the user sees: results on standard output, notes and progress on standard error.
#pragma once

#include <bni/result.hpp>

#include "support/json.hpp"
#include "support/system.hpp"

namespace bni {

/// A line on standard error. Any thread may call it.
void say(std::string_view line);
void say_each(std::span<const std::string> lines);

/// Text on standard output. Here and in say(), control characters in users' text are defused.
void print(std::string_view text);
void print_json(const Json& json);

/// The scores as a table, each beside its baselines.
[[nodiscard]] std::string score_table(std::span<const Item> items);

/// Shows how far long work is and how long the rest should take. Quick work shows nothing.
class ProgressLine {
public:
    /// `advice` is said once, if the rest looks like taking more than ten minutes.
    explicit ProgressLine(std::string subject = "", std::string advice = "")
        : subject_(std::move(subject)), advice_(std::move(advice)) {}

    void show(double share_done);

private:
    std::string subject_;
    std::string advice_;
    Stopwatch watch_;
    double last_shown_ = 0;
};

}  // namespace bni
